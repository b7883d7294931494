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
    (lambda *net: {"params": _pairs(*net)}, "understood.pairs"),
    (lambda *net: {"params": _named(*net)}, "understood.named"),
    (lambda weights, biases: {"params": _named(weights, biases, "w")}, "understood.named"),
    (lambda weights, biases: {"params": _named(weights, biases, first=0)}, "understood.named"),
    (lambda *net: {"params": list(_named(*net).values())}, "understood.flat"),
    (_named, "understood.separate"),
    (
        lambda weights, biases: {"params": {"weights": weights, "biases": biases}},
        "understood.named",
    ),
    (_records("W", "b"), "understood.records"),
    (_records("w", "b"), "understood.records"),
    (_records("weights", "biases"), "understood.records"),
    (_records("weights", "bias"), "understood.records"),
    (_records("weight", "bias"), "understood.records"),
]
