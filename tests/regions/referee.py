"""A slow referee in rational arithmetic: no rounding, no tolerance, one cell at a time.

An affine function is a tuple of its slopes and then its constant. A cell is a list of corners.
"""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

import bhaj


class Network(NamedTuple):
    weights: list  # Object arrays of Fractions, (in, out)
    biases: list
    leak: Fraction = Fraction(0)

    @classmethod
    def exactly(cls, net):
        exact = np.vectorize(Fraction, otypes=[object])
        leak = Fraction(net.activations[0].alpha)
        return cls([exact(W) for W in net.weights], [exact(b) for b in net.biases], leak)

    def rounded(self):
        """The network as someone would type it in: 1/10 becomes 0.1."""
        f = bhaj.activation("leaky_relu", float(self.leak)) if self.leak else "relu"
        return bhaj.MLP(self.weights, self.biases, f)


class Region(NamedTuple):
    corners: list
    pattern: tuple
    maps: np.ndarray  # (d + 1, units)
    layers: tuple  # The layer of each entry of the pattern


def regions(network, window):
    inputs = len(window)
    if inputs == 1:
        corners = [(Fraction(x),) for x in window[0]]
    else:
        (x0, x1), (y0, y1) = ([Fraction(end) for end in ends] for ends in window)
        corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    found = [Region(corners, (), np.eye(inputs + 1, inputs, dtype=int).astype(object), ())]
    for depth, (W, b) in enumerate(zip(network.weights, network.biases, strict=True), 1):
        before, found = found, []
        for region in before:
            z = region.maps @ W
            z[-1] += b
            if depth == len(network.weights):
                found.append(region._replace(maps=z))
                continue
            for part, on in cut(region.corners, z.T):
                h = z * [1 if is_on else network.leak for is_on in on]
                found.append(
                    Region(part, region.pattern + on, h, region.layers + (depth,) * len(on))
                )
    return found


def cut(corners, functions):
    parts = [(corners, ())]
    for function in functions:
        before, parts = parts, []
        for part, on in before:
            z = [value(function, corner) for corner in part]
            if min(z) < 0 < max(z):
                parts.append((clipped(part, z), (*on, True)))
                parts.append((clipped(part, [-each for each in z]), (*on, False)))
            else:
                parts.append((part, (*on, max(z) > 0)))
    return parts


def value(function, point):
    return sum(a * x for a, x in zip(function, (*point, 1), strict=True))


def clipped(corners, z):
    """The part where z ≥ 0."""
    kept = []
    for (p, zp), (q, zq) in around(list(zip(corners, z, strict=True))):
        if zp >= 0:
            kept.append(p)
        if zp * zq < 0:
            kept.append(tuple(a + (b - a) * zp / (zp - zq) for a, b in zip(p, q, strict=True)))
    return list(dict.fromkeys(kept))


def around(items):
    return pairwise([*items, items[0]])


def size(corners):
    """Length or area."""
    if len(corners[0]) == 1:
        return abs(corners[1][0] - corners[0][0])
    return sum(p[0] * q[1] - p[1] * q[0] for p, q in around(corners)) / 2


def shared_edges(cells):
    """{edge: (i, j)} for the cells that meet in it. An edge is one point in 1-D, two in 2-D."""
    users = defaultdict(list)
    for i, corners in enumerate(cells):
        for edge in zip(corners) if len(corners[0]) == 1 else around(corners):
            users[tuple(sorted(edge))].append(i)
    return {edge: pair for edge, pair in users.items() if len(pair) == 2}


def edge_layers(found):
    """{edge: the first layer in which its two regions differ}."""
    layers = {}
    for edge, (i, j) in shared_edges([region.corners for region in found]).items():
        unit = np.not_equal(found[i].pattern, found[j].pattern).argmax()
        layers[edge] = found[i].layers[unit]
    return layers


def linear_count(found):
    group = list(range(len(found)))
    for i, j in shared_edges([region.corners for region in found]).values():
        if (found[i].maps == found[j].maps).all():
            group = [group[i] if each == group[j] else each for each in group]
    return len(set(group))


def decision(found):
    """The size of each class's share of the window, and the edges between different classes."""
    cells, classes, sizes = [], [], defaultdict(Fraction)
    for region in found:
        scores = list(region.maps.T)
        if len(scores) == 1:
            scores.insert(0, 0 * scores[0])
        for part, _ in cut(region.corners, [a - b for a, b in combinations(scores, 2)]):
            centre = [sum(axis) / len(part) for axis in zip(*part, strict=True)]
            logits = [value(score, centre) for score in scores]
            cells.append(part)
            classes.append(logits.index(max(logits)))
            sizes[classes[-1]] += size(part)
    return sizes, [edge for edge, (i, j) in shared_edges(cells).items() if classes[i] != classes[j]]
