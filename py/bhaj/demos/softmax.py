"""Softmax of three logits, worked the stable way and the naive way in a chosen float type."""

from typing import Any

import numpy as np

import bhaj
from bhaj.arguments import Floats
from bhaj.demos import inputs
from bhaj.demos.rounding import readable, rounded
from bhaj.messages import InputError

TAG = "softmax-stepper"
STEPS = 6

PRESETS = [[3.2, 1.3, 0.2], [12, 11, 10], [100, 99, 98], [1000, 999, 998], [-1000, -1001, -1002]]
TEMPERATURES = [0.1, 0.25, 0.5, 1, 2, 4, 10]
FLOAT_TYPES = ["float64", "float32", "float16"]
LARGEST_LOGIT = 1e9

DEFAULTS = {"logits": PRESETS[0], "temperature": 1, "dtype": "float64"}
PREBUILT = [
    {"logits": logits, "temperature": temperature, "dtype": dtype}
    for logits in PRESETS
    for temperature in TEMPERATURES
    for dtype in FLOAT_TYPES
]


def constants() -> dict[str, object]:
    return {
        "presets": PRESETS,
        "temperatures": TEMPERATURES,
        "largest_logit": LARGEST_LOGIT,
        "types": {name: _limits(name) for name in FLOAT_TYPES},
    }


def _limits(dtype: str) -> dict[str, float]:
    info = np.finfo(dtype)
    return {
        "largest": float(info.max),
        "overflow": rounded(np.log(float(info.max)), 2),
        # What is under half of the smallest float rounds to 0.
        "underflow": rounded(np.log(float(info.smallest_subnormal)) - np.log(2), 2),
    }


@np.errstate(all="ignore")  # Overflow is the subject here.
def frames(logits: object, temperature: object, dtype: object) -> dict[str, object]:
    float_type = inputs.choice(dtype, "dtype", FLOAT_TYPES)
    divisor = inputs.number(temperature, "temperature", 0.001, 1000)
    fields = inputs.items(logits, "logits", 3, 3)
    z = np.array([_scaled(*field, divisor, float_type) for field in fields], float_type)  # (3,)
    stable, naive = _stable(z), _naive(z)
    return {
        "z": readable(z, 5),
        "stable": _written(stable),
        "naive": _written(naive),
        "verdict": _verdict(stable, naive),
    }


def _scaled(logit: object, field: str, temperature: float, dtype: str) -> float:
    value = inputs.number(logit, field, -LARGEST_LOGIT, LARGEST_LOGIT) / temperature
    if abs(value) > (largest := float(np.finfo(dtype).max)):
        raise InputError("demo.does_not_fit", field=field, dtype=dtype, largest=largest, got=value)
    return value


def _stable(z: Floats) -> dict[str, Any]:
    shifted = z - z.max()
    powers = np.exp(shifted)
    return {
        "max": z.max(),
        "shifted": shifted,
        "powers": powers,
        "sum": powers.sum(),
        "P": bhaj.softmax(z),
        "lse": bhaj.logsumexp(z),
        "losses": -bhaj.log_softmax(z),  # (3,): the loss if that class is the true one
    }


def _naive(z: Floats) -> dict[str, Any]:
    """The formula just as it is printed, which is why the library cannot stand in for it."""
    powers = np.exp(z)
    total = powers.sum()
    P = powers / total
    return {"powers": powers, "sum": total, "P": P, "lse": np.log(total), "losses": -np.log(P)}


def _written(way: dict[str, Any]) -> dict[str, Any]:
    return {name: readable(values, 5) for name, values in (way | {"P_sum": way["P"].sum()}).items()}


def _verdict(stable: dict[str, Any], naive: dict[str, Any]) -> str:
    """What became of the naive way."""
    if np.isinf(naive["sum"]):
        return "overflow"
    if naive["sum"] == 0:
        return "underflow"
    if np.isinf(naive["losses"]).any():
        return "log_of_zero"
    rounding = max(5e-5, 4 * float(np.finfo(naive["P"].dtype).eps))
    agree = np.allclose(naive["losses"], stable["losses"], rtol=rounding, atol=rounding)
    return "fine" if agree else "inexact"
