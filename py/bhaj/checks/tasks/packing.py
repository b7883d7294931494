"""The forms in which people hand a network's weights to a function."""

from collections.abc import Callable
from typing import Any

from bhaj.checks.task import Array

Packing = Callable[[list[Array], list[Array]], dict[str, Any]]  # (weights, biases) -> arguments


def _named(
    weights: list[Array], biases: list[Array], w: str = "W", first: int = 1
) -> dict[str, Any]:
    named: dict[str, Array] = {}
    for number, (W, b) in enumerate(zip(weights, biases, strict=True), first):
        named |= {f"{w}{number}": W, f"b{number}": b}
    return named


def _pairs(weights: list[Array], biases: list[Array]) -> list[tuple[Array, Array]]:
    return list(zip(weights, biases, strict=True))


def _records(w: str, b: str) -> Packing:
    return lambda *net: {"params": [dict(zip((w, b), pair, strict=True)) for pair in _pairs(*net)]}


# Each with the key of the note that tells the reader of it.
PACKINGS: list[tuple[Packing, str | None]] = [
    (lambda weights, biases: {"weights": weights, "biases": biases}, None),
    (lambda *net: {"params": _pairs(*net)}, "note.pairs"),
    (lambda *net: {"params": _named(*net)}, "note.named"),
    (lambda weights, biases: {"params": _named(weights, biases, "w")}, "note.named"),
    (lambda weights, biases: {"params": _named(weights, biases, first=0)}, "note.named"),
    (lambda *net: {"params": list(_named(*net).values())}, "note.flat"),
    (_named, "note.separate"),
    (lambda weights, biases: {"params": {"weights": weights, "biases": biases}}, "note.named"),
    (_records("W", "b"), "note.records"),
    (_records("w", "b"), "note.records"),
    (_records("weights", "biases"), "note.records"),
    (_records("weights", "bias"), "note.records"),
    (_records("weight", "bias"), "note.records"),
]
