"""Edge subdivision (Berzins 2023) for two inputs, in NumPy: the method that ours is timed against.

It keeps only vertices and edges. For each unit in turn, an edge whose ends differ in sign gets a
new vertex, and two new vertices on the same face get a new edge. Faces are never stored: flipping
the one zero in an edge's sign vector names the two beside it. It assumes general position.
Both versions here only count: they give no polygons.
"""

import numpy as np

WINDOW_SIDES = 4


def _window(x_range, y_range):
    (x0, x1), (y0, y1) = x_range, y_range
    vertices = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]], float)
    return vertices, np.array([[0, 1], [1, 2], [2, 3], [3, 0]])


def as_published(net, x_range, y_range):
    """A byte for each sign, and a forward pass for each new vertex."""
    vertices, edges = _window(x_range, y_range)
    signs = np.array([[0, 1, 1, 0], [0, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 0]], np.int8)
    z = np.hstack(net.forward(vertices).Z[:-1])  # (V, hidden units)
    for unit in range(z.shape[1]):
        sign = np.where(z[:, unit] > 0, 1, -1).astype(np.int8)
        is_split = sign[edges[:, 0]] != sign[edges[:, 1]]
        tails, heads = edges[is_split].T
        share = z[tails, unit] / (z[tails, unit] - z[heads, unit])
        points = vertices[tails] + share[:, None] * (vertices[heads] - vertices[tails])
        new = len(vertices) + np.arange(len(points))

        edge_signs = np.sign(signs[tails] + signs[heads])
        faces = np.vstack([edge_signs + (edge_signs == 0), edge_signs - (edge_signs == 0)])
        order = np.lexsort(faces.T)
        twins = np.flatnonzero((faces[order[1:]] == faces[order[:-1]]).all(axis=1))
        across = np.tile(new, 2)[np.column_stack([order[twins], order[twins + 1]])]

        halves = np.column_stack([np.concatenate([tails, heads]), np.tile(new, 2)])
        edges = np.vstack([edges[~is_split], halves, across])
        signs = np.block([[signs, sign[:, None]], [edge_signs, np.zeros((len(new), 1), np.int8)]])
        vertices = np.vstack([vertices, points])
        z = np.vstack([z, np.hstack(net.forward(points).Z[:-1])])
    return len(edges) - len(vertices) + 1  # Euler's formula


def tuned(net, x_range, y_range):
    """As fast as we could make it: signs are packed bits, and z is interpolated along the edge."""
    h, edges = _window(x_range, y_range)
    zero_of = np.arange(WINDOW_SIDES)  # For each edge, the side or unit that is 0 along it.
    words = (WINDOW_SIDES + sum(net.sizes[1:-1]) + 63) // 64
    positive = np.zeros((4, words), np.uint64)  # For each vertex, a bit for each side and unit.
    positive[:, 0] = [0b0110, 0b1100, 0b1001, 0b0011]
    unit = WINDOW_SIDES
    for W, b in zip(net.weights[:-1], net.biases[:-1], strict=True):
        z = h @ W + b
        count = len(z)
        for column in range(len(b)):
            values = z[:count, column].copy()
            is_positive = values > 0
            split = np.flatnonzero(is_positive[edges[:, 0]] != is_positive[edges[:, 1]])
            tails, heads = edges[split].T
            new = count + np.arange(len(split))
            if count + len(split) > len(z):
                z = np.concatenate([z, np.empty((len(z) + len(split), len(b)))])
            share = values[tails] / (values[tails] - values[heads])
            z[new] = z[tails] + share[:, None] * (z[heads] - z[tails])
            z[new, column] = 0
            signs = positive[tails] | positive[heads]
            positive[:, unit // 64] |= is_positive.astype(np.uint64) << np.uint64(unit % 64)
            positive = np.concatenate([positive, signs])

            across = new[_sharing_a_face(signs, zero_of[split])]
            edges[split, 1] = new
            edges = np.concatenate([edges, np.column_stack([new, heads]), across])
            zero_of = np.concatenate([zero_of, zero_of[split], np.full(len(across), unit)])
            count, unit = count + len(split), unit + 1
        h = np.maximum(z[:count], 0)
    return len(edges) - len(h) + 1


def _sharing_a_face(signs, zero_of):
    """Pairs of split edges that lie on one face. A side of the window has a face only inside."""
    numbers, inner = np.arange(len(signs)), np.flatnonzero(zero_of >= WINDOW_SIDES)
    flipped = signs.copy()
    flipped[numbers, zero_of // 64] |= np.uint64(1) << (zero_of % 64).astype(np.uint64)
    faces = np.concatenate([flipped, signs[inner]])
    return np.concatenate([numbers, inner])[np.lexsort(faces.T)].reshape(-1, 2)
