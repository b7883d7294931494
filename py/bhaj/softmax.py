"""From logits to probabilities and a loss, without overflow.

Everything here rests on one fact: subtracting a constant from all the logits of a row changes no
probability. Subtract the largest, and no exponential exceeds 1 while their sum is at least 1.
"""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from bhaj.arguments import Floats, as_floats, as_number, shown
from bhaj.messages import InputError

# z − max may overflow to −inf, which is the right answer: a probability of 0.
_quietly = np.errstate(all="ignore")


@_quietly
def softmax(z: ArrayLike, temperature: float = 1.0, axis: int = -1) -> Floats:
    """exp(z / T) / Σ exp(z / T) along `axis`. (..., k) -> (..., k). A logit of −inf gets 0."""
    z = _as_logits(z, axis)
    shifted = _shifted(z, temperature, axis)
    powers = np.exp(shifted, out=shifted)
    powers /= powers.sum(axis, keepdims=True)
    return powers.astype(z.dtype, copy=False)


@_quietly
def log_softmax(z: ArrayLike, temperature: float = 1.0, axis: int = -1) -> Floats:
    """log(softmax(z)), finite even where the probability rounds to 0. (..., k) -> (..., k)."""
    z = _as_logits(z, axis)
    shifted = _shifted(z, temperature, axis)
    shifted -= _log_total(shifted, axis)
    return shifted.astype(z.dtype, copy=False)


@_quietly
def logsumexp(z: ArrayLike, axis: int = -1, keepdims: bool = False) -> Floats:
    """log Σ exp(z) along `axis`, a smooth maximum. (..., k) -> (...)."""
    z = _as_logits(z, axis)
    wide = _widened(z)
    top = wide.max(axis, keepdims=True)
    total = np.where(np.isinf(top), top, top + _log_total(wide - top, axis)).astype(z.dtype)
    return total if keepdims else total.squeeze(axis)[()]


@_quietly
def cross_entropy(logits: ArrayLike, labels: ArrayLike) -> np.floating:
    """The mean over rows of logsumexp(z) − z[label]. (B, k) and (B,) -> one number."""
    z = _as_logits(logits, -1, "logits")
    columns = _as_labels(labels, z.shape)
    shifted = _shifted(z.reshape(-1, z.shape[-1]), 1.0, -1)  # (B, k)
    losses = _log_total(shifted, -1)[:, 0] - shifted[np.arange(len(shifted)), columns]  # (B,)
    return z.dtype.type((losses / len(losses)).sum())  # Divided first: the sum could overflow.


def _shifted(z: Floats, temperature: float, axis: int) -> Floats:
    """(z − max z) / T, as a new array."""
    if type(temperature) is float and temperature == 1:
        z = _widened(z)
        return z - z.max(axis, keepdims=True)
    temperature = as_number(temperature, "temperature")
    if temperature <= 0:
        raise InputError("softmax.temperature", field="temperature", got=shown(temperature))
    z = z.astype(np.promote_types(z.dtype, np.float64))  # A tiny T would be 0 in float32.
    if temperature > 1:  # A gap too wide for a float may fit once divided, so halve both first.
        z, temperature = z / 2, temperature / 2
    return (z - z.max(axis, keepdims=True)) / temperature


def _log_total(shifted: Floats, axis: int) -> Floats:
    """log Σ exp(shifted), where the largest entry is 0. (..., k) -> (..., 1)."""
    # The sum is 1 + rest. Adding that 1 would round a tiny rest away, so log1p takes the rest.
    is_top = shifted == 0
    rest = np.exp(shifted)
    rest -= is_top
    return np.log1p(rest.sum(axis, keepdims=True) + (is_top.sum(axis, rest.dtype, None, True) - 1))


def _widened(z: Floats) -> Floats:
    """float16 holds no sum above 65,504, so it is worked in float32 and rounded at the end."""
    return z if z.itemsize > 2 else z.astype(np.float32)


def _as_logits(values: ArrayLike, axis: int, name: str = "z") -> Floats:
    z = as_floats(values, name)
    if not z.ndim:
        raise InputError("softmax.empty", field=name, name=name, got=z.shape)
    if not isinstance(axis, int | Integral) or not -z.ndim <= axis < z.ndim:
        allowed = ", ".join(map(str, range(-z.ndim, z.ndim)))
        raise InputError(
            "softmax.axis", field="axis", shape=z.shape, allowed=allowed, got=shown(axis)
        )
    if not z.shape[axis]:
        raise InputError("softmax.empty", field=name, name=name, got=z.shape)
    return z


def _as_labels(values: ArrayLike, logits_shape: tuple[int, ...]) -> np.ndarray:
    """One class number for each row of the logits, flat."""
    labels = as_floats(values, "labels")
    rows, classes = logits_shape[:-1], logits_shape[-1]
    if labels.shape != rows:
        raise InputError(
            "softmax.label_shape", field="labels", logits=logits_shape, want=rows, got=labels.shape
        )
    if not labels.size:
        raise InputError("softmax.no_rows", field="logits", got=logits_shape)
    columns = labels.ravel().astype(np.intp)
    wrong = (columns != labels.ravel()) | (columns < 0) | (columns >= classes)
    if wrong.any():
        row = int(wrong.argmax())
        got = f"labels[{row}] = {labels.flat[row]:.15g}"
        raise InputError("softmax.label", field="labels", last=str(classes - 1), got=got)
    return columns
