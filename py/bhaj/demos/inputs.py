"""Checks of a demo's inputs. Each returns the value, or says what is wrong and in which field."""

from collections.abc import Iterable
from typing import Any

from bhaj.arguments import shown
from bhaj.messages import InputError


def number(value: object, field: str, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise InputError("demo.number", field=field, low=low, high=high, got=shown(value))
    return float(value)


def whole(value: object, field: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise InputError("demo.whole", field=field, low=low, high=high, got=shown(value))
    return value


def choice(value: object, field: str, known: Iterable[str]) -> str:
    names = list(known)
    if not isinstance(value, str) or value not in names:
        raise InputError("demo.choice", field=field, known=", ".join(names), got=shown(value))
    return value


def items(value: object, field: str, fewest: int, most: int) -> list[tuple[Any, str]]:
    """The items of a list, each with the name of its own field: "sizes.0", "sizes.1", ..."""
    if not isinstance(value, list | tuple) or not fewest <= len(value) <= most:
        key = "demo.list_exact" if fewest == most else "demo.list"
        raise InputError(key, field=field, fewest=fewest, most=most, got=shown(value))
    return [(item, f"{field}.{index}") for index, item in enumerate(value)]
