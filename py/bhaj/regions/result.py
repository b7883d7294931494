"""What the regions of a line and of a plane have in common. Each part is worked out when asked."""

# NumPy's stubs type much of its arithmetic as Any.
# mypy: disable-error-code="no-any-return"

from functools import cached_property
from typing import Generic

import numpy as np

from bhaj.arguments import Booleans, Floats, Integers, as_number, shown
from bhaj.messages import InputError
from bhaj.regions.maps import Layer, Maps
from bhaj.regions.scores import Scores
from bhaj.regions.walk import CellsT, batches, walk


class Regions(Generic[CellsT]):
    """R regions of a network with d inputs, N hidden units and k outputs."""

    def __init__(self, layers: list[Layer], window: CellsT, max_regions: int) -> None:
        self._layers = layers
        self._cells, self._bits, self.counts_by_layer = walk(layers, window, max_regions)

    @property
    def count(self) -> int:
        """Activation regions: each has its own pattern of units that are on."""
        return len(self._cells)

    @cached_property
    def patterns(self) -> Booleans:
        """Which hidden units are on in each region, layer after layer. (R, N)."""
        none = np.empty((self.count, 0), bool)
        return np.concatenate([none, *self._layer_patterns(0, self.count)], axis=1)

    @property
    def slopes(self) -> Floats:
        """In region i the logits are x @ slopes[i] + intercepts[i]. (R, d, k)."""
        return self._logits[0][:-1].swapaxes(0, 1)

    @property
    def intercepts(self) -> Floats:
        """(R, k)."""
        return self._logits[0][-1]

    def __repr__(self) -> str:
        return f"{type(self).__name__}(count={self.count})"

    def _layer_patterns(self, start: int, stop: int) -> list[Booleans]:
        patterns, byte = [], 0
        for layer in self._layers[:-1]:
            width = len(layer.b)
            packed = self._bits[start:stop, byte : (byte := byte + (width + 7) // 8)]
            patterns.append(np.unpackbits(packed, axis=1, count=width).view(bool))
        return patterns

    @cached_property
    def _logits(self) -> tuple[Floats, Floats]:
        """The coefficients of the logits in each region, and their errors. (d + 1, R, k) each."""
        first, *later = layers = self._layers
        first_z = Maps.of_inputs(len(first.W)).through(first)
        coefficients, errors = [], []
        for start, stop in batches(self.count, max(len(layer.b) for layer in layers)):
            z, rows = first_z, np.zeros(stop - start, np.intp)
            for on, layer, above in zip(
                self._layer_patterns(start, stop), layers, later, strict=False
            ):
                z, rows = z.activated(rows, on, layer.leak).through(above), np.arange(stop - start)
            coefficients.append(np.ldexp(z.coefficients, z.exponent))
            errors.append(np.ldexp(z.errors, z.exponent))
        return np.concatenate(coefficients, axis=1) + 0.0, np.concatenate(errors, axis=1)  # No −0.

    def _have_same_map(self, one: Integers, other: Integers) -> Booleans:
        coefficients, errors = self._logits
        gap = np.abs(coefficients[:, one] - coefficients[:, other])
        return np.all(gap <= errors[:, one] + errors[:, other], axis=(0, 2))

    @cached_property
    def _scores(self) -> Scores:
        return Scores(*self._logits)


def as_coordinate(value: float, name: str, ends: Floats) -> float:
    """A coordinate inside the window."""
    number, low, high = as_number(value, name), float(ends.min()), float(ends.max())
    if not low <= number <= high:
        raise InputError(
            "regions.outside", field=name, name=name, ends=(low, high), got=shown(value)
        )
    return number
