import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

from bhaj import InputError
from bhaj.demos import softmax


def frame(logits=(3.2, 1.3, 0.2), temperature=1, dtype="float64"):
    return softmax.frames(logits, temperature, dtype)


def test_the_six_steps():
    assert frame()["stable"] == {
        "max": 3.2,
        "shifted": [0, -1.9, -3],
        "powers": [1, 0.1496, 0.0498],
        "sum": 1.1994,
        "P": [0.8338, 0.1247, 0.0415],
        "P_sum": 1,
        "lse": 3.3818,
        "losses": [0.1818, 2.0818, 3.1818],
    }


def test_temperature():
    assert frame(temperature=2)["stable"]["P"] == [0.6212, 0.2402, 0.1386]
    assert frame(temperature=0.5)["stable"]["P"] == [0.9758, 0.0218, 0.0024]


@pytest.mark.parametrize(
    ("top", "lse", "naive_lse"), [(1000, 1000.4076, np.inf), (-1000, -999.5924, -np.inf)]
)
def test_only_the_naive_way_breaks(top, lse, naive_lse):
    result = frame([top, top - 1, top - 2])
    assert (result["stable"]["P"], result["stable"]["lse"]) == ([0.6652, 0.2447, 0.09], lse)
    assert np.isnan(result["naive"]["P"]).all()
    assert result["naive"]["lse"] == naive_lse


@pytest.mark.parametrize(
    ("logits", "dtype", "verdict"),
    [
        ([709.78, 0, 0], "float64", "fine"),
        ([709.79, 0, 0], "float64", "overflow"),
        ([88, 80, 80], "float32", "fine"),
        ([89, 80, 80], "float32", "overflow"),
        ([11, 9, 9], "float16", "overflow"),  # Each exponential fits, but their sum does not.
        ([11, 5, 5], "float16", "fine"),
        ([-746, -747, -748], "float64", "underflow"),
        ([0, -800, 0], "float64", "log_of_zero"),
        ([-14, -15, -16], "float16", "inexact"),
    ],
)
def test_the_verdict_on_the_naive_way(logits, dtype, verdict):
    assert frame(logits, dtype=dtype)["verdict"] == verdict


def test_the_limits_of_each_float_type():
    limits = softmax.constants()["types"]
    assert [limits[name]["overflow"] for name in softmax.FLOAT_TYPES] == [709.78, 88.72, 11.09]
    assert limits["float64"]["underflow"] == -745.13
    assert frame([88, 0, 0], dtype="float32")["naive"]["powers"][0] == 1.6516e38


def test_a_logit_that_the_type_cannot_hold_is_named():
    with pytest.raises(InputError, match="65,504") as raised:
        frame([1, 7000, 3], temperature=0.1, dtype="float16")
    assert raised.value.field == "logits.1"


@given(st.lists(st.floats(-1e4, 1e4), min_size=3, max_size=3), st.floats(0.1, 10))
def test_the_stable_way_agrees_with_scipy(logits, temperature):
    stable = frame(logits, temperature)["stable"]
    z = np.array(logits) / temperature
    assert stable["P"] == pytest.approx(special.softmax(z), abs=6e-5)
    assert stable["lse"] == pytest.approx(special.logsumexp(z), abs=6e-5, rel=6e-5)
