"""The variables of a run that a lesson's prose may quote."""

import sys
from typing import Any

MAX_ELEMENTS = 1_000
MAX_DEPTH = 8


def plain_values(namespace: dict[str, Any]) -> dict[str, Any]:
    """Numbers, strings, and small lists, dicts and arrays of them."""
    values = {}
    for name, value in namespace.items():
        if not name.startswith("_"):
            try:
                values[name] = _plain(value, MAX_DEPTH)
            except TypeError:
                continue
    return values


def _plain(value: Any, depth: int) -> Any:
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(value, numpy.ndarray | numpy.generic) and value.size <= MAX_ELEMENTS:
        value = value.tolist()
    if value is None or isinstance(value, int | float | str):
        return value
    if depth and isinstance(value, list | tuple | range | dict) and len(value) <= MAX_ELEMENTS:
        if isinstance(value, dict):
            return {str(key): _plain(item, depth - 1) for key, item in value.items()}
        return [_plain(item, depth - 1) for item in value]
    raise TypeError
