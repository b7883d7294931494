"""Describes the arrays that a run leaves behind, and points out nan and inf."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bhaj.kernel.output import Output

MAX_ARRAYS = 60
MAX_MEMBERS = 12  # looked at in each list, tuple or dict
MAX_NAMED = 8
HEAT_SIDE = 24
CHUNK = 1 << 16


def describe_arrays(namespace: dict[str, Any], output: Output) -> list[dict[str, Any]]:
    described: list[dict[str, Any]] = []
    broken = []
    for name, value in _variables(namespace):
        if isinstance(value, np.ndarray):
            array = np.asarray(value)
            if len(described) < MAX_ARRAYS:
                described.append(_describe(name, array))
            kinds = _non_finite_kinds(array)
        else:
            kinds = _non_finite_kinds(np.asarray(value))
        if kinds:
            broken.append(f"{name} ({kinds})")
    if broken:
        more = ["…"] * (len(broken) > MAX_NAMED)
        output.note("non_finite", names=", ".join(broken[:MAX_NAMED] + more))
    return described


def _variables(namespace: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Arrays and computed floats by name, with the arrays that sit directly in a container."""
    for name, value in list(namespace.items()):
        if not isinstance(name, str) or name.startswith("_"):
            continue
        if isinstance(value, np.ndarray | np.floating | float):
            if value is not np.inf and value is not np.nan and value is not math.inf:
                yield name, value
        elif type(value) in (list, tuple, dict):
            members = value.items() if isinstance(value, dict) else enumerate(value)
            for key, member in islice(members, MAX_MEMBERS):
                if isinstance(member, np.ndarray) and isinstance(key, int | str | tuple):
                    yield f"{name}[{key!r:.40}]", member


def _non_finite_kinds(array: NDArray[Any]) -> str:
    if array.dtype.kind not in "fc":
        return ""
    has_nan = has_inf = False
    for chunk in _chunks(array):
        if not np.isfinite(chunk).all():
            has_nan |= bool(np.isnan(chunk).any())
            has_inf |= bool(np.isinf(chunk).any())
    return ", ".join(["nan"] * has_nan + ["inf"] * has_inf)


def _chunks(array: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """Flat pieces, so that a large array is never copied; a broadcast axis is read once."""
    distinct = array[(*(slice(None if stride else 1) for stride in array.strides), ...)]
    flags: Any = ["external_loop", "buffered", "zerosize_ok"]
    yield from np.nditer(distinct, flags, buffersize=CHUNK)


def _describe(name: str, array: NDArray[Any]) -> dict[str, Any]:
    facts = {"name": name, "shape": list(array.shape), "dtype": str(array.dtype)[:40]}
    if array.dtype.kind not in "biuf" or array.size == 0:
        return facts
    low, high = math.inf, -math.inf
    for chunk in _chunks(array):
        finite = chunk[np.isfinite(chunk)]
        if finite.size:
            low, high = min(low, float(finite.min())), max(high, float(finite.max()))
    if low <= high:
        facts["range"] = f"{low:.3g} … {high:.3g}"
    return facts | {"heat": _heat(array, max(-low, high, 0.0) or 1.0)}


def _heat(array: NDArray[Any], largest: float) -> list[list[int | None]]:
    """Evenly spaced rows and columns of the first matrix, from -100 to 100; None if not finite."""
    matrix = np.atleast_2d(array[(0,) * (array.ndim - 2)])  # (rows, columns)
    rows, columns = (np.linspace(0, n - 1, min(n, HEAT_SIDE)).astype(int) for n in matrix.shape)
    levels = matrix[np.ix_(rows, columns)].astype(float) / largest * 100
    return [[round(x) if math.isfinite(x) else None for x in row] for row in levels.tolist()]
