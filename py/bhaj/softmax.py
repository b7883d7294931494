"""From logits to probabilities and a loss, without overflow.

Everything here rests on one fact: subtracting a constant from all the logits of a row changes no
probability. Subtract the largest, and no exponential exceeds 1 while their sum is at least 1.
"""

from collections.abc import Callable
from numbers import Integral
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bhaj.arguments import Floats, as_floats, as_number, shown
from bhaj.messages import InputError

# z − max may overflow to −inf, which is the right answer: a probability of 0.
_quietly = np.errstate(all="ignore")
_max, _sum = np.maximum.reduce, np.add.reduce

_BLOCK = 2**15  # This many logits, and their temporaries, fit in the processor's cache.
_SHORT_ROW = 32


def softmax(z: ArrayLike, temperature: float = 1.0, axis: int = -1) -> Floats:
    """exp(z / T) / Σ exp(z / T) along `axis`. (..., k) -> (..., k). A logit of −inf gets 0."""

    def formula(z: Floats, axis: int) -> Floats:
        shifted = _shifted(z, temperature, axis)
        powers = np.exp(shifted, out=shifted)
        powers /= _sum(powers, axis, keepdims=True)
        return powers

    return _apply(formula, _as_logits(z, axis), axis)


def log_softmax(z: ArrayLike, temperature: float = 1.0, axis: int = -1) -> Floats:
    """log(softmax(z)), finite even where the probability rounds to 0. (..., k) -> (..., k)."""

    def formula(z: Floats, axis: int) -> Floats:
        shifted = _shifted(z, temperature, axis)
        shifted -= _log_total(shifted, axis)
        return shifted

    return _apply(formula, _as_logits(z, axis), axis)


def logsumexp(z: ArrayLike, axis: int = -1, keepdims: bool = False) -> Floats:
    """log Σ exp(z) along `axis`, a smooth maximum. (..., k) -> (...)."""

    def formula(z: Floats, axis: int) -> Floats:
        top = _max(z, axis, keepdims=True)
        return np.where(np.isinf(top), top, top + _log_total(z - top, axis))

    total = _apply(formula, _as_logits(z, axis), axis)
    return total if keepdims else total.squeeze(axis)[()]


@_quietly
def cross_entropy(logits: ArrayLike, labels: ArrayLike) -> np.floating:
    """The mean over rows of logsumexp(z) − z[label]. (B, k) and (B,) -> one number."""
    z = _as_logits(logits, -1, "logits")
    columns = _as_labels(labels, z.shape)  # (B,)
    log_P = log_softmax(_widened(z)).reshape(len(columns), -1)  # (B, k)
    shares = log_P[np.arange(len(columns)), columns] / len(columns)  # Their sum cannot overflow.
    return z.dtype.type(0 - _sum(shares))


def _shifted(z: Floats, temperature: float, axis: int) -> Floats:
    """(z − max z) / T, as a new array."""
    if type(temperature) is float and temperature == 1:
        return z - _max(z, axis, keepdims=True)
    temperature = as_number(temperature, "temperature")
    if temperature <= 0:
        raise InputError("softmax.temperature", field="temperature", got=shown(temperature))
    z = z.astype(np.promote_types(z.dtype, np.float64))  # A tiny T would be 0 in float32.
    if temperature > 1:  # A gap too wide for a float may fit once divided, so halve both first.
        z, temperature = z / 2, temperature / 2
    return (z - _max(z, axis, keepdims=True)) / temperature


def _log_total(shifted: Floats, axis: int) -> Floats:
    """log Σ exp(shifted), where the largest entry is 0. (..., k) -> (..., 1)."""
    powers = np.exp(shifted)
    total = _sum(powers, axis, keepdims=True)
    if not np.count_nonzero(total < 1.01):
        return np.log(total)
    # A total of 1 + tiny has lost the digits of tiny, so add the others up without that 1.
    rest = _sum(powers * (shifted < 0), axis, keepdims=True)
    return np.where(total < 2, np.log1p(rest), np.log(total))


@_quietly
def _apply(formula: Callable[[Floats, int], Floats], z: Floats, axis: int) -> Floats:
    """formula(z, axis) in z's float type, with the work laid out as NumPy does it fastest."""
    classes = z.shape[axis]
    if z.size < 32 * classes or z.ndim - 1 != axis % z.ndim:
        return formula(_widened(z), axis).astype(z.dtype, copy=False)
    rows, step = z.reshape(-1, classes), max(_BLOCK // classes, 1)
    # NumPy is slow along a short row, so a block of those is stored column by column.
    order: Literal["F", "C"] = "F" if classes <= _SHORT_ROW else "C"
    result = None
    for start in range(0, len(rows), step):
        block = formula(np.asarray(_widened(rows[start : start + step]), order=order), -1)
        if result is None:
            result = np.empty((len(rows), block.shape[1]), z.dtype)
        result[start : start + step] = block
    assert result is not None
    return result.reshape(*z.shape[:-1], -1)


def _widened(z: Floats) -> Floats:
    """float16 holds no sum above 65,504, so it is worked in float32 and rounded at the end."""
    return z if z.itemsize > 2 else z.astype(np.float32)


def _as_logits(values: ArrayLike, axis: int, name: str = "z") -> Floats:
    z = as_floats(values, name)
    if not z.ndim:
        raise InputError("softmax.empty", field=name, name=name, got=z.shape)
    if not isinstance(axis, (int, Integral)) or not -z.ndim <= axis < z.ndim:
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
