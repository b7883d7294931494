"""Cutting many convex polygons at once."""

# NumPy's stubs type much of its arithmetic as Any.
# mypy: disable-error-code="no-any-return"

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bhaj.arguments import Booleans, Floats, Integers
from bhaj.regions.corners import XY, meet, sides
from bhaj.regions.maps import ROUNDING
from bhaj.regions.walk import BATCH, Tally

# A corner is a column: its point, the line of the edge that leaves it, and that edge's label.
# The label is the layer that made the edge, negated on the side where the unit is off.
POINT, LINE, LABEL = slice(0, 6), slice(6, 12), 12

_MOST_FLAGS = 64 * BATCH  # Polygons × units in flight. A flag is one byte, so many fit.


@dataclass(slots=True)
class Polygons:
    """R convex polygons. Their corners are listed one polygon after another, anticlockwise."""

    corners: Floats  # (13, C)
    sizes: Integers  # (R,)

    @classmethod
    def window(cls, x_range: tuple[float, float], y_range: tuple[float, float]) -> "Polygons":
        (x0, x1), (y0, y1) = x_range, y_range
        lines = np.array([[0, 1, 0, 1], [1, 0, 1, 0], [-y0, -x1, -y1, -x0]])
        lines = np.concatenate([lines, ROUNDING * np.abs(lines)])
        points = meet(lines[:, [3, 0, 1, 2]], lines)
        return cls(np.concatenate([points, lines, np.zeros((1, 4))]), np.array([4]))

    @classmethod
    def joined(cls, batches: Sequence["Polygons"]) -> "Polygons":
        if len(batches) == 1:
            return batches[0]
        corners = np.concatenate([batch.corners for batch in batches], axis=1)
        return cls(corners, np.concatenate([batch.sizes for batch in batches]))

    def __len__(self) -> int:
        return len(self.sizes)

    @property
    def starts(self) -> Integers:
        """Each polygon's first corner. (R,)."""
        return self.sizes.cumsum() - self.sizes

    @property
    def owners(self) -> Integers:
        """Each corner's polygon. (C,)."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @property
    def successors(self) -> Integers:
        """Each corner's next, going round its polygon. (C,)."""
        stops = self.sizes.cumsum()
        successors = np.arange(1, self.corners.shape[1] + 1)
        successors[stops - 1] = stops - self.sizes
        return successors

    @property
    def xy(self) -> Floats:
        """(C, 2)."""
        return np.ascontiguousarray(self.corners[XY].T) + 0.0  # Adding 0 turns −0 into 0.

    def segments(self, tails: Integers) -> Floats:
        """The edges that leave some corners. (E,) -> (E, 2, 2)."""
        return self.xy[np.column_stack([tails, self.successors[tails]])]

    def where(self, is_kept: Booleans) -> "Polygons":
        corners = self.corners.compress(is_kept.repeat(self.sizes), axis=1)
        return Polygons(corners, self.sizes[is_kept])

    def between(self, start: int, stop: int) -> "Polygons":
        first, sizes = self.sizes[:start].sum(), self.sizes[start:stop]
        return Polygons(self.corners[:, first : first + sizes.sum()], sizes)

    def cut(
        self, coefficients: Floats, errors: Floats, label: int, tally: Tally
    ) -> Iterator[tuple["Polygons", Integers, Booleans]]:
        """In rounds: in each, every polygon that some line still crosses is split by one."""
        on, is_near = _screened(self, coefficients, errors)  # (R, n)
        near = is_near.ravel().nonzero()[0]
        owners, units = np.divmod(near, on.shape[1])
        lines = np.concatenate(
            [each.reshape(3, -1).take(near, 1) for each in (coefficients, errors)]
        )
        waiting = [_Round(self, np.arange(len(self)), on, owners, np.arange(len(near)))]
        played: list[tuple[_Round, Booleans]] = []
        flags = 0
        while waiting:
            now = waiting.pop()
            if now.on.size > _MOST_FLAGS and len(now.polygons) > 1:
                waiting += now.halves()
                continue
            is_whole, after = now.play(lines, units, label)
            played.append((now, is_whole))
            flags += now.on.size
            if after:
                tally.add(len(after.polygons) // 2)
                waiting.append(after)
            if flags > _MOST_FLAGS or not waiting:
                finished, played, flags = _finished(played), [], 0
                if len(finished[0]):
                    yield finished

    def split(self, side: NDArray[np.int8], lines: Floats, label: int) -> "Polygons":
        """Split each polygon by its line, (6, R), given each corner's side of it, (C,).

        The R parts on the positive side come first, then the R on the negative side.
        """
        successors, owners = self.successors, self.owners
        side_ahead = side[successors]
        is_crossed = side * side_ahead < 0
        crossed = is_crossed.nonzero()[0]
        tails = self.corners.take(crossed, axis=1)
        points = meet(tails[LINE], lines.take(owners[crossed], axis=1))
        # Whatever rounding did, a new corner stays on the edge that it divides.
        tail, head = tails[XY], self.corners[XY].take(successors[crossed], axis=1)
        points[XY] = np.fmin(np.fmax(points[XY], np.minimum(tail, head)), np.maximum(tail, head))

        # The ring is every polygon's outline, with the new corners let into the crossed edges.
        ring = np.arange(len(side)).repeat(is_crossed + 1)
        inserted = crossed + np.arange(1, len(crossed) + 1)
        side, side_ahead, owners = side[ring], side_ahead[ring], owners[ring]
        side[inserted] = 0
        ring[inserted] = np.arange(len(successors), len(successors) + len(crossed))
        tails[POINT] = points

        # Go round it twice, once for each side. A corner on the line belongs to both.
        side = np.concatenate([side, -side])
        kept = (side >= 0).nonzero()[0]
        corners = np.concatenate([self.corners, tails], axis=1).take(
            ring.take(kept, mode="wrap"), 1
        )
        parts = np.concatenate([owners, owners + len(self)])[kept]
        leaves = (side == 0) & np.concatenate([side_ahead < 0, side_ahead > 0])
        along_line = leaves[kept].nonzero()[0]
        their_parts = parts[along_line]
        corners[LINE, along_line] = lines.take(their_parts, axis=1, mode="wrap")
        corners[LABEL, along_line] = np.where(their_parts < len(self), label, -label)
        return Polygons(corners, np.bincount(parts))


class _Round(NamedTuple):
    """Polygons, and M pairs of a polygon and a line that may cross it, in order of polygon."""

    polygons: Polygons
    parents: Integers  # (R,)
    on: Booleans  # (R, n); right for each unit that is not in a pair
    pair_polygons: Integers  # (M,)
    pair_lines: Integers  # (M,)

    def play(self, lines: Floats, units: Integers, label: int) -> tuple[Booleans, "_Round | None"]:
        """Which polygons no line crosses, and the next round, for the parts of the others."""
        polygons, parents, on, pair_polygons, pair_lines = self
        if not len(pair_lines):
            return np.ones(len(polygons), bool), None
        sizes = polygons.sizes[pair_polygons]
        corners = runs(polygons.starts[pair_polygons], sizes)
        side = sides(
            polygons.corners[POINT].take(corners, 1), lines.take(pair_lines.repeat(sizes), 1)
        )
        seen = np.bitwise_or.reduceat(side % 3, sizes.cumsum() - sizes)
        on[pair_polygons, units[pair_lines]] = seen & 1  # Bit 0: a corner above. Bit 1: one below.

        crossing = (seen == 3).nonzero()[0]
        counts = np.bincount(pair_polygons[crossing], minlength=len(polygons))
        is_whole = counts == 0
        if not len(crossing):
            return is_whole, None
        divided = counts.nonzero()[0]
        counts = counts[divided]
        # The middle line, because a hand-built layer often lists parallel lines in order.
        chosen = crossing[counts.cumsum() - 1 - (counts >> 1)]
        is_chosen = np.zeros(len(sizes), bool)
        is_chosen[chosen] = True
        theirs = is_chosen.repeat(sizes)
        chosen_lines = pair_lines[chosen]
        parts = Polygons(polygons.corners.take(corners[theirs], axis=1), sizes[chosen]).split(
            side[theirs], lines.take(chosen_lines, axis=1), label
        )

        twice = np.concatenate([divided, divided])
        numbers = np.arange(len(twice))
        on = on.take(twice, axis=0)
        on[numbers[len(divided) :], units[chosen_lines]] = False
        other_lines = pair_lines[crossing[~is_chosen[crossing]]]
        counts -= 1
        pairs = numbers.repeat(np.concatenate([counts, counts])), np.concatenate([other_lines] * 2)
        return is_whole, _Round(parts, parents[twice], on, *pairs)

    def halves(self) -> list["_Round"]:
        count = len(self.polygons)
        halves = []
        for start, stop in (0, count // 2), (count // 2, count):
            rows, pairs = slice(start, stop), slice(*self.pair_polygons.searchsorted([start, stop]))
            polygons = self.polygons.between(start, stop)
            paired = self.pair_polygons[pairs] - start, self.pair_lines[pairs]
            halves.append(_Round(polygons, self.parents[rows], self.on[rows], *paired))
        return halves


def runs(firsts: Integers, lengths: Integers) -> Integers:
    """Runs of consecutive numbers, joined: firsts (7, 2) and lengths (2, 3) give 7 8 2 3 4."""
    numbers = (firsts + lengths - lengths.cumsum()).repeat(lengths)
    numbers += np.arange(len(numbers))
    return numbers


def _screened(
    polygons: Polygons, coefficients: Floats, errors: Floats
) -> tuple[Booleans, Booleans]:
    """Which units are on at the centre of each bounding box, and which may switch inside it."""
    xy, starts = polygons.corners[XY], polygons.starts
    low = np.minimum.reduceat(xy, starts, axis=1)[:, :, None]  # (2, R, 1)
    high = np.maximum.reduceat(xy, starts, axis=1)[:, :, None]
    terms = coefficients[:2] * (0.5 * (low + high))
    z = terms[0] + terms[1] + coefficients[2]
    terms = np.abs(coefficients[:2], out=terms)
    terms *= 0.5 * (high - low)
    terms += errors[:2] * np.maximum(high, -low)
    return z > 0, np.abs(z) < terms[0] + terms[1] + errors[2]


def _finished(played: list[tuple[_Round, Booleans]]) -> tuple[Polygons, Integers, Booleans]:
    """The polygons that came through their round whole."""
    rounds, masks = zip(*played, strict=True)
    is_whole = np.concatenate(masks)
    polygons = Polygons.joined([each.polygons for each in rounds]).where(is_whole)
    parents = np.concatenate([each.parents for each in rounds])[is_whole]
    on = np.concatenate([each.on for each in rounds]).compress(is_whole, axis=0)
    return polygons, parents, on
