"""Every part of the answer, against exact arithmetic, on the networks that people build by hand."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.figures import lesson_network
from tests.regions import referee

import bhaj

MILLION = Fraction(10**6)


def find(net, window):
    window = np.array(window, float)
    return (bhaj.regions_1d if len(window) == 1 else bhaj.regions_2d)(net, *window)


def assert_same_regions(network, window, precision=1e-9):
    ours, exact = find(network.rounded(), window), referee.regions(network, window)
    assert (ours.count, ours.linear_count) == (len(exact), referee.linear_count(exact))
    is_line = len(window) == 1
    sizes = np.diff(ours.points) if is_line else ours.areas
    whole = float(np.prod([high - low for low, high in window]))

    number_of = {tuple(pattern): i for i, pattern in enumerate(ours.patterns.tolist())}
    order = [number_of[region.pattern] for region in exact]
    exact_sizes = [float(referee.size(region.corners)) for region in exact]
    np.testing.assert_allclose(sizes[order], exact_sizes, rtol=0, atol=precision * whole)
    assert (sizes > 0).all()
    maps = np.array([region.maps for region in exact], float)
    our_maps = np.concatenate([ours.slopes, ours.intercepts[:, None]], axis=1)
    np.testing.assert_allclose(our_maps[order], maps, rtol=0, atol=precision * abs(maps).max())
    assert Counter(ours.edge_layers.tolist()) == Counter(referee.edge_layers(exact).values())

    shares, edges = referee.decision(exact)
    widths = np.array([float(high - low) for low, high in window])
    edges = np.array(edges, float).reshape(-1, len(window), len(window)) / widths
    if is_line:
        np.testing.assert_allclose(ours.boundary / widths, np.sort(edges.ravel()), atol=precision)
        return
    np.testing.assert_allclose(moments(ours.boundary / widths), moments(edges), atol=precision)
    corners, starts, classes = ours.decision
    for label, share in shares.items():
        parts = [
            corners[a:b] for a, b in np.column_stack([starts[:-1], starts[1:]])[classes == label]
        ]
        area = sum(referee.size(part.tolist()) for part in parts)
        assert area == pytest.approx(float(share), abs=precision * whole)


def moments(segments):
    """Total length and its first moments, which do not depend on how a curve is divided."""
    lengths = np.hypot(*(segments[:, 1] - segments[:, 0]).T)
    return [lengths.sum(), *(lengths @ segments.mean(axis=1))]


@st.composite
def hand_built(draw, inputs):
    """Few distinct numbers, so units repeat, oppose, die, meet in a point and lie on the edge."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    widths = rng.integers(1, 6, rng.integers(1, 4))
    unit = Fraction(1, int(rng.choice([1, 3, 10])))
    reach, has_bias = rng.integers(1, 4), rng.random() < 0.8

    def numbers(*shape):
        return rng.integers(-reach, reach + 1, shape).astype(object) * unit

    sizes = [inputs, *widths, rng.integers(1, 5)]
    weights = [numbers(*shape) for shape in pairwise(sizes)]
    biases = [numbers(n) * int(has_bias) * unit**depth for depth, n in enumerate(sizes[1:])]
    leak = [0, 0, 0, Fraction(1, 10), -1][rng.integers(5)]
    window = [
        [(-1, 1), (0, 2), (-3, 3), (Fraction(-1, 3), 1)][i] for i in rng.integers(0, 4, inputs)
    ]
    return referee.Network(weights, biases, Fraction(leak)), window


@pytest.mark.parametrize("inputs", [1, 2])
@given(data=st.data())
def test_hand_built_networks(inputs, data):
    assert_same_regions(*data.draw(hand_built(inputs)))


@pytest.mark.parametrize("inputs", [1, 2])
@given(data=st.data())
def test_units_and_inputs_scaled_by_a_million_either_way(inputs, data):
    (weights, biases, leak), window = data.draw(hand_built(inputs))
    rng = np.random.default_rng(data.draw(st.integers(0, 2**32)))
    scales = [np.array([MILLION ** int(n) for n in rng.integers(-1, 2, len(W))]) for W in weights]
    scales.append(MILLION ** int(rng.integers(-1, 2)))
    weights = [W / a[:, None] * b for W, (a, b) in zip(weights, pairwise(scales), strict=True)]
    biases = [b * scale for b, scale in zip(biases, scales[1:], strict=True)]
    window = [
        (low * scale, high * scale) for (low, high), scale in zip(window, scales[0], strict=True)
    ]
    assert_same_regions(referee.Network(weights, biases, leak), window)


@pytest.mark.parametrize("inputs", [1, 2])
@given(data=st.data())
def test_hand_built_networks_in_a_huge_window(inputs, data):
    network, _ = data.draw(hand_built(inputs))
    assert_same_regions(network, [(-(10**7), 10**7)] * inputs)


@pytest.mark.parametrize("inputs", [1, 2])
@pytest.mark.parametrize("activation", ["relu", "leaky_relu"])
@pytest.mark.parametrize("outputs", [1, 5])
def test_random_networks(inputs, activation, outputs):
    net = bhaj.MLP.random([inputs, 5, 4, 4, outputs], outputs, activation, bias_scale=0.5)
    assert_same_regions(referee.Network.exactly(net), [(-3, 3)] * inputs)


@pytest.mark.parametrize("inputs", [1, 2])
@pytest.mark.parametrize("scale", [1e-6, 1e6])
@pytest.mark.parametrize("seed", range(3))
def test_weights_scaled_without_their_biases(inputs, scale, seed):
    net = lesson_network(inputs, [5, 5], seed)
    net = bhaj.MLP([W * scale for W in net.weights], net.biases)
    assert_same_regions(referee.Network.exactly(net), [(-3, 3)] * inputs)


@pytest.mark.parametrize("angle", [1e-3, 1e-6, 1e-9, 1e-12])
def test_lines_that_are_almost_parallel(angle):
    rng = np.random.default_rng(0)
    lines = np.array([[0.6], [0.8], [0.3]]) + angle * rng.normal(size=(3, 5))
    net = bhaj.MLP([lines[:2], rng.normal(size=(5, 1))], [lines[2], [100]])
    assert_same_regions(referee.Network.exactly(net), [(-3, 3)] * 2)


@pytest.mark.parametrize("seed", range(3))
def test_a_hand_built_layer_with_more_lines_than_one_round_takes(seed):
    rng = np.random.default_rng(seed)
    first, last = (rng.integers(-2, 3, shape) * Fraction(1, 10) for shape in [(3, 60), (60, 1)])
    network = referee.Network([first[:2], last], [first[2], np.array([100], object)], Fraction(0))
    assert_same_regions(network, [(-2, 2)] * 2)


def test_a_vague_crossing_does_not_join_the_sharp_ones_on_either_side():
    # Two lines meet at so fine an angle that rounding may put it anywhere between the other two.
    W = np.array([[0, 1e-12, 1, 1], [1, 1, 0, 0]])
    net = bhaj.MLP([W, np.ones((4, 1))], [[-1, -1, -1e-3, 1e-3], None])
    regions = find(net, [(-3, 3)] * 2)
    assert regions.areas.sum() == pytest.approx(36, rel=1e-12)
    strip = regions.areas[regions.region_at(0, 2)], regions.areas[regions.region_at(0, 0)]
    assert strip == pytest.approx((2 * 2e-3, 4 * 2e-3))
