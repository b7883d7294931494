"""How X, W and b are laid out for a function that follows one convention or another."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bhaj.arguments import shown
from bhaj.checks.task import Array, Function, Way
from bhaj.messages import InputError

CONVENTIONS = ("in_out", "out_in", "columns")  # X @ W + b, X @ W.T + b, W @ X + b


@dataclass(frozen=True)
class Layout:
    """Each method takes an array as the library holds it: X (B, d), W (d, h) or b (h,)."""

    convention: str
    bias_shape: tuple[int, ...]

    def X(self, X: Array) -> Array:
        return X.T.copy() if self.convention == "columns" else X

    def W(self, W: Array) -> Array:
        return W if self.convention == "in_out" else W.T.copy()

    def b(self, b: Array) -> Array:
        return b.reshape(self.bias_shape)

    def way(self, arguments: Function, note: str | None = None) -> Way:
        # A bias (1, h) is a last resort, because it would hide the mistake b[:, None].
        return Way(
            lambda **inputs: arguments(self, **inputs),
            note,
            columns=self.convention == "columns",
            last_resort=self.bias_shape == (1, -1),
        )


def layouts(convention: str) -> list[Layout]:
    require("convention", convention, CONVENTIONS)
    shapes = [(-1, 1), (-1,)] if convention == "columns" else [(-1,), (1, -1)]
    return [Layout(convention, shape) for shape in shapes]


def without_batches(way: Way) -> Iterator[Way]:
    """For code written for lists, or for one example at a time."""
    yield replace(way, note="understood.lists", lists=True, last_resort=True)
    for lists in () if way.columns else (False, True):
        yield replace(way, note="understood.row", piece="row", lists=lists, last_resort=True)


def require(option: str, value: Any, known: Collection[str]) -> None:
    if not isinstance(value, str) or value not in known:
        got, choices = shown(value), ", ".join(known)
        raise InputError("check.bad_option", field=option, option=option, got=got, known=choices)
