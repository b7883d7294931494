"""Frames travel in the page, so they carry only the digits that are drawn."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def rounded(values: ArrayLike, decimals: int) -> Any:
    """A number or nested lists, to `decimals` places."""
    return (np.round(np.asarray(values, dtype=float), decimals) + 0.0).tolist()  # -0.0 + 0.0 is 0.0


def significant(values: ArrayLike, digits: int) -> Any:
    """A number or nested lists, to `digits` significant digits: for values of any size."""
    array = np.asarray(values, dtype=float)
    short = [float(f"{value:.{digits}g}") + 0.0 for value in array.flat]
    return np.reshape(short, array.shape).tolist()


def readable(values: ArrayLike, digits: int) -> Any:
    """Four decimal places; but `digits` significant digits where the page writes an exponent."""
    array = np.asarray(values, dtype=float)
    plain = (np.abs(array) >= 5e-4) & (np.abs(array) < 1e5)
    short = np.where(plain, rounded(np.where(plain, array, 0), 4), significant(array, digits))
    return np.where(np.isinf(short), array, short).tolist()  # The largest floats round up to inf.
