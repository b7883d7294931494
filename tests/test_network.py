import pickle

import numpy as np
import pytest
from scipy import special, stats

import bhaj

pytestmark = pytest.mark.filterwarnings("error")


def test_forward_against_one_neuron_at_a_time():
    net = bhaj.MLP.random([3, 5, 4, 2], 1, ["tanh", "sigmoid"], bias_scale=1)
    X = np.random.default_rng(0).normal(size=(4, 3))
    passed = net.forward(X)
    for row, h in enumerate(X):
        for i, f in enumerate([np.tanh, special.expit, None]):
            W, b = net.weights[i], net.biases[i]
            z = [sum(h * W[:, unit]) + b[unit] for unit in range(len(b))]
            assert passed.Z[i][row] == pytest.approx(z, rel=1e-12)
            if f:
                h = f(z)
                assert passed.H[i][row] == pytest.approx(h, rel=1e-12)
        assert passed.P[row] == pytest.approx(special.softmax(z), rel=1e-12)
    assert len(passed.H) == 2
    assert (passed.logits == net.logits(X)).all()


def test_the_last_layer_is_linear_and_biases_may_be_left_out():
    assert bhaj.MLP([[[-1, 2]]]).logits([[3]]).tolist() == [[-3, 6]]
    assert bhaj.MLP([[[1]], [[-1]]], [None, [0.5]]).logits([[3], [-3]]).tolist() == [[-2.5], [0.5]]


def test_an_empty_batch():
    assert bhaj.MLP.random([3, 4, 2]).forward(np.empty((0, 3))).P.shape == (0, 2)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
def test_float_types_are_kept(dtype):
    net = bhaj.MLP.random([3, 4, 4, 2], 0, ["gelu", "relu"], bias_scale=1, dtype=dtype)
    passed = net.forward(bhaj.standardise(np.eye(3, dtype=dtype)))
    assert {each.dtype for each in [*passed.Z, *passed.H, passed.P]} == {np.dtype(dtype)}


def test_random_weights_are_he_and_follow_the_seed():
    net = bhaj.MLP.random([200, 800, 50], seed=3)
    assert net.sizes == [200, 800, 50]
    assert [W.std() for W in net.weights] == pytest.approx([0.1, 0.05], rel=0.02)
    assert not any(b.any() for b in net.biases)
    assert (bhaj.MLP.random([200, 800, 50], seed=3).weights[1] == net.weights[1]).all()
    assert (bhaj.MLP.random([200, 800, 50], seed=4).weights[1] != net.weights[1]).all()


def test_the_lessons_networks_are_drawn_in_the_lessons_order():
    rng = np.random.default_rng(5)
    W, b, out = rng.normal(0, 1, (2, 4)), rng.normal(0, 0.5, 4), rng.normal(0, 0.5, (4, 1))
    net = bhaj.MLP.random([2, 4, 1], 5, bias_scale=0.5, output_gain=1)
    np.testing.assert_equal([net.weights, net.biases], [[W, out], [b, [0]]])


@pytest.mark.parametrize("scale", [1, 1e-300, 1e307])
def test_standardise_agrees_with_scipy_at_any_scale(scale):
    X = np.random.default_rng(0).normal(3, 2, (20, 3))
    np.testing.assert_allclose(bhaj.standardise(X * scale), stats.zscore(X), atol=1e-12)


def test_a_constant_column_whose_mean_rounds_is_still_zeros():
    assert not bhaj.standardise([[0.1, 0]] * 3).any()


@pytest.mark.parametrize("f", [*bhaj.ACTIVATIONS.values(), bhaj.activation("leaky_relu", 0.3)])
def test_a_network_survives_pickling(f):
    net, X = bhaj.MLP.random([2, 5, 1], activation=f), np.array([[1.0, -2.0], [-0.5, 3.0]])
    copy = pickle.loads(pickle.dumps(net))
    assert (copy.logits(X) == net.logits(X)).all()
    assert (copy.activations[0].derivative(X) == f.derivative(X)).all()
