import pytest

from bhaj.demos import activations

Z = [-6, -3, -1, -0.5, 0.5, 1, 3, 6]
SLOPES = {
    "sigmoid": [0.002, 0.045, 0.197, 0.235, 0.235, 0.197, 0.045, 0.002],
    "tanh": [0, 0.010, 0.420, 0.786, 0.786, 0.420, 0.010, 0],
    "relu": [0, 0, 0, 0, 1, 1, 1, 1],
    "leaky_relu": [0.1, 0.1, 0.1, 0.1, 1, 1, 1, 1],
    "gelu": [0, -0.012, -0.083, 0.133, 0.867, 1.083, 1.012, 1],
    "silu": [-0.012, -0.088, 0.072, 0.260, 0.740, 0.928, 1.088, 1.012],
}


@pytest.mark.parametrize("name", SLOPES)
def test_the_table_of_slopes(name):
    slopes = [activations.frames(z)[name]["slopes"][0] for z in Z]
    assert slopes == pytest.approx(SLOPES[name], abs=0.00056)


def test_ten_sigmoid_layers_at_their_steepest():
    slopes = activations.frames(0)["sigmoid"]["slopes"]
    assert (slopes[0], slopes[1], slopes[9]) == (0.25, 0.0625, 9.5e-7)


def test_the_slope_of_relu_is_drawn_with_its_jump():
    below, above = activations.constants()["curves"]["relu"]["slope"]
    assert (set(below), set(above)) == ({0}, {1})
