"""The figures that the lessons teach, as the library gives them.

These run twice: on the host, and inside Pyodide, where integers have 32 bits, there is no BLAS and
nothing warns of an overflow. So they are plain functions that need no pytest.
"""

import math

import numpy as np
from scipy import special

import bhaj
from bhaj.regions import TooManyRegions

SQUARE = (-3, 3), (-3, 3)
PLANE = (-1e7, 1e7), (-1e7, 1e7)


def assert_rounds_to(actual, expected, decimals):
    assert np.shape(actual) == np.shape(expected), (actual, expected)
    assert np.abs(np.subtract(actual, expected)).max() <= 0.5 * 10.0**-decimals, (actual, expected)


def lesson_network(inputs, widths, seed=0, activation="relu"):
    """The random networks of the section on depth."""
    return bhaj.MLP.random([inputs, *widths, 1], seed, activation, bias_scale=0.5, output_gain=1)


def folded(creases):
    """|…||x − c₁| − c₂| …|, with the two units relu(z) and relu(−z) for each fold."""
    weights = [[[1, -1]], *[[[1, -1], [1, -1]]] * (len(creases) - 1), [[1], [1]]]
    return bhaj.MLP(weights, [*([-crease, crease] for crease in creases), [0]])


def halving_folds(count):
    """Folds (−2, 2) in half `count` times."""
    return folded([0, *(2.0**-i for i in range(count - 1))])


def side_by_side(net):
    """f(x) + f(y), for a network f with one input."""
    weights = [np.kron(np.eye(2), W) for W in net.weights[:-1]]
    biases = [np.tile(b, 2) for b in net.biases[:-1]]
    return bhaj.MLP([*weights, np.vstack([net.weights[-1]] * 2)], [*biases, None])


def test_xor_by_hand():
    net = bhaj.MLP([[[1, 1], [1, 1]], [[1], [-1]]], [[-0.5, -1.5], [-0.5]], "step")
    passed = net.forward([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert passed.H[0].tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert (passed.logits[:, 0] > 0).tolist() == [False, True, True, False]


def test_parameters_and_operations():
    assert bhaj.layer_parameters([4, 16, 8, 3]) == [80, 136, 27]
    assert bhaj.count_parameters([4, 16, 8, 3]) == 243
    assert bhaj.count_parameters([4, 16, 8, 3], bias=False) == 216
    assert bhaj.count_flops([4, 16, 8, 3], batch=6) == 2592
    assert bhaj.layer_parameters([784, 256, 128, 10]) == [200_960, 32_896, 1_290]
    assert bhaj.count_parameters([784, 256, 128, 10]) == 235_146
    assert bhaj.count_flops([784, 256, 128, 10], batch=32) == 15_024_128
    assert bhaj.count_parameters([10, 32, 5]) == 517


def test_counts_do_not_overflow_32_bits():
    sizes, batch = np.array([100_000, 100_000], np.int32), np.int32(100_000)
    counts = [
        bhaj.count_parameters(sizes),
        bhaj.count_flops(sizes, batch),
        bhaj.activation_memory(sizes, batch),
        bhaj.product_bound(np.full(7, 24, np.int32)),
        bhaj.serra_bound(np.full(7, 24, np.int32), np.int32(1)),
        bhaj.zaslavsky_bound(batch, np.int32(2)),
    ]
    assert counts == [10_000_100_000, 2 * 10**15, 4 * 10**10, 25**7, 25**7, 5_000_050_001]
    assert {type(count) for count in counts} == {int}


def test_table_of_slopes():
    z = np.array([-6, -3, -1, -0.5, 0.5, 1, 3, 6])
    table = {
        "sigmoid": [0.002, 0.045, 0.197, 0.235, 0.235, 0.197, 0.045, 0.002],
        "tanh": [0, 0.010, 0.420, 0.786, 0.786, 0.420, 0.010, 0],
        "relu": [0, 0, 0, 0, 1, 1, 1, 1],
        "leaky_relu": [0.1, 0.1, 0.1, 0.1, 1, 1, 1, 1],
        "gelu": [0, -0.012, -0.083, 0.133, 0.867, 1.083, 1.012, 1],
        "silu": [-0.012, -0.088, 0.072, 0.260, 0.740, 0.928, 1.088, 1.012],
    }
    for name, slopes in table.items():
        f = bhaj.activation(name, alpha=0.1 if name == "leaky_relu" else None)
        assert_rounds_to(f.derivative(z), slopes, 3)
        assert np.abs((f(z + 1e-5) - f(z - 1e-5)) / 2e-5 - f.derivative(z)).max() < 1e-10


def test_landmarks_of_the_activations():
    f = bhaj.ACTIVATIONS
    at_zero = [f[name].derivative(0) for name in ("sigmoid", "tanh", "relu", "gelu", "silu")]
    assert at_zero == [0.25, 1, 0, 0.5, 0.5]
    assert f["leaky_relu"](-1) == -0.01
    assert_rounds_to(f["sigmoid"].derivative(6), 0.0025, 4)
    assert_rounds_to(f["tanh"].derivative([3, 4]), [0.0099, 0.0013], 4)
    z = np.linspace(-4, 4, 80_001)
    for curve, pick, where, value in [
        (f["gelu"](z), np.argmin, -0.752, -0.170),
        (f["gelu"].derivative(z), np.argmax, math.sqrt(2), 1.129),
        (f["silu"](z), np.argmin, -1.2782, -0.278),
    ]:
        assert_rounds_to([z[pick(curve)], curve[pick(curve)]], [where, value], 3)
    assert_rounds_to(np.abs(f["gelu"](z) - f["gelu_tanh"](z)).max(), 0.000473, 6)


def test_agreement_with_scipy():
    z = np.linspace(-37, 37, 20_001)
    rows = np.random.default_rng(0).normal(0, 30, (2000, 7))
    for ours, theirs in [
        (bhaj.activation("sigmoid")(z), special.expit(z)),
        (bhaj.activation("silu")(z), z * special.expit(z)),
        (bhaj.activation("gelu")(z), z * special.ndtr(z)),
        (bhaj.softmax(rows), special.softmax(rows, axis=1)),
        (bhaj.logsumexp(rows), special.logsumexp(rows, axis=1)),
    ]:
        np.testing.assert_allclose(ours, theirs, rtol=1e-12, atol=0)
    np.testing.assert_allclose(bhaj.log_softmax(rows), special.log_softmax(rows, 1), atol=1e-12)


def delivery_orders(rng):
    columns = [
        rng.uniform(1, 25, 6),
        rng.uniform(200, 5000, 6),
        rng.integers(0, 30, 6),
        rng.integers(0, 2, 6),
    ]
    return np.column_stack(columns), rng.integers(0, 3, 6)


def test_the_whole_forward_pass():
    rng = np.random.default_rng(42)
    orders, labels = delivery_orders(rng)
    net = bhaj.MLP.random([4, 16, 8, 3], rng)
    passed = net.forward(bhaj.standardise(orders))
    assert [Z.shape for Z in passed.Z] == [(6, 16), (6, 8), (6, 3)]
    expected = [
        [0.215, 0.554, 0.231],
        [0.291, 0.370, 0.339],
        [0.361, 0.383, 0.257],
        [0.087, 0.698, 0.214],
        [0.294, 0.359, 0.347],
        [0.323, 0.386, 0.291],
    ]
    assert_rounds_to(passed.P, expected, 3)
    assert_rounds_to(bhaj.cross_entropy(passed.logits, labels), 1.064, 3)
    assert_rounds_to((passed.H[0] == 0).mean(), 0.5, 1)
    assert_rounds_to(net.logits(passed.X[2:3]), passed.logits[2:3], 12)


def test_a_constant_column_becomes_zeros():
    orders, _ = delivery_orders(np.random.default_rng(7))
    assert np.ptp(orders[:, 3]) == 0
    assert bhaj.standardise(orders)[:, 3].tolist() == [0] * 6


def test_softmax_step_by_step():
    z = [3.2, 1.3, 0.2]
    assert_rounds_to(bhaj.softmax(z), [0.8338, 0.1247, 0.0415], 4)
    assert_rounds_to(bhaj.logsumexp(z), 3.3818, 4)
    assert_rounds_to(bhaj.cross_entropy([z], [0]), 0.1818, 4)
    assert_rounds_to(bhaj.softmax(z, temperature=2), [0.6212, 0.2402, 0.1386], 4)
    assert_rounds_to(bhaj.softmax(z, temperature=0.5), [0.9758, 0.0218, 0.0024], 4)


def test_softmax_where_the_naive_way_breaks():
    rows = [[1000, 999, 998], [-1000, -1001, -1002]]
    assert_rounds_to(bhaj.softmax(rows), [[0.6652, 0.2447, 0.0900]] * 2, 4)
    assert_rounds_to(bhaj.logsumexp(rows), [1000.4076, -999.5924], 4)
    assert_rounds_to(bhaj.softmax([1000, 999]), [0.731, 0.269], 3)
    assert bhaj.softmax([1000, 1000]).tolist() == [0.5, 0.5]
    assert bhaj.log_softmax([0, -800]).tolist() == [0, -800]
    assert bhaj.softmax([1e308, -1e308, -np.inf]).tolist() == [1, 0, 0]
    for dtype in np.float16, np.float32, np.float64:
        P = bhaj.softmax(np.array([89, 88, -np.inf], dtype), temperature=1e-300)
        assert (P.dtype, P.tolist()) == (dtype, [1, 0, 0])


def test_two_folds_make_four_pieces():
    regions = bhaj.regions_1d(folded([0, 1]), (-2, 2))
    assert regions.edges.tolist() == [-1, 0, 1]
    assert regions.edge_layers.tolist() == [2, 1, 2]
    assert regions.slopes.ravel().tolist() == [-1, 1, -1, 1]


def test_six_units_make_eight_pieces():
    regions = bhaj.regions_1d(folded([0, 1.5, 0.75]), (-3, 3))
    assert (regions.count, regions.linear_count, regions.counts_by_layer) == (8, 8, [2, 4, 8])


def test_each_fold_doubles_the_pieces():
    for count in range(1, 17):
        regions = bhaj.regions_1d(halving_folds(count), (-2, 2))
        assert regions.count == regions.linear_count == 2**count


def test_bounds():
    assert [bhaj.product_bound(widths) for widths in ([6], [10], [5, 5])] == [7, 11, 36]
    assert bhaj.zaslavsky_bound(8, 2) == bhaj.serra_bound([8], 2) == 37


def test_exact_pieces_of_random_networks():
    for widths, bound, mean in [
        ([8], 9, 8.5),
        ([24], 25, 23.3),
        ([8] * 3, 729, 20.1),
        ([96], 97, 88.9),
        ([24] * 4, 390_625, 84.0),
    ]:
        nets = [lesson_network(1, widths, seed) for seed in range(10)]
        assert sum(bhaj.regions_1d(net, (-3, 3)).count for net in nets) == round(10 * mean)
        assert bhaj.product_bound(widths) == bound


def test_regions_of_random_networks_in_the_plane():
    for widths, in_square, in_plane in [
        ([8], 25, 37),
        ([8] * 2, 61, 101),
        ([8] * 3, 84, 141),
        ([16] * 3, 752, 1031),
    ]:
        net = lesson_network(2, widths)
        regions = bhaj.regions_2d(net, *SQUARE)
        assert regions.count == regions.linear_count == in_square
        assert_rounds_to(regions.areas.sum(), 36, 10)
        assert bhaj.regions_2d(net, *PLANE).count == in_plane
    assert bhaj.regions_2d(lesson_network(2, [32] * 4), *SQUARE).count == 6069


def test_the_boundary_of_xor_is_a_band():
    net = bhaj.MLP([[[1, 1], [1, 1]], [[1], [-2]]], [[0, -1], [-0.5]])
    boundary = bhaj.regions_2d(net, (0, 1), (0, 1)).boundary
    assert sorted(boundary.sum(axis=2).tolist()) == [[0.5, 0.5], [1.5, 1.5]]


def test_the_search_stops_at_its_limit():
    try:
        bhaj.regions_1d(halving_folds(40), (-2, 2), max_regions=100_000)
    except TooManyRegions as error:
        assert error.field == "max_regions"
    else:
        raise AssertionError("2**40 regions were accepted")
