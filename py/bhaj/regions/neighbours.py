"""Which regions touch along an edge, and which groups they form."""

import numpy as np

from bhaj.arguments import Floats, Integers
from bhaj.regions.corners import LABEL, POINT, XY, uncertainty
from bhaj.regions.maps import ROUNDING
from bhaj.regions.polygons import Polygons
from bhaj.regions.runs import runs

_SLANT = np.array([1.0, 0.7548776662466927])  # Irrational, so that no hand-built grid lines up.


def twin_edges(polygons: Polygons) -> tuple[Integers, Integers]:
    """The two copies of each inner edge, as the corners that they leave. (E,) and (E,).

    A unit that changes sign along an edge cuts the regions on both sides of it, so neighbours
    always share a whole edge, which they run along in opposite directions.
    """
    xy, labels, successors = polygons.corners[XY], polygons.corners[LABEL], polygons.successors
    blur = 2 * np.nan_to_num(uncertainty(polygons.corners[POINT])) + ROUNDING * np.abs(xy)
    # Sort the midpoints along one direction; a twin is then found among the nearest few.
    direction = _SLANT / np.ptp(xy, axis=1)
    along, slack = direction @ xy, direction @ blur
    keys, slack = along + along[successors], slack + slack[successors]
    slack = np.minimum(4 * slack, direction @ np.abs(xy - xy[:, successors]))

    on_side, off_side = (labels > 0).nonzero()[0], (labels < 0).nonzero()[0]
    # A pair may differ by the larger of its two slacks, so seek from both sides.
    one, other = _within_slack(on_side, off_side, keys, slack)
    seekers, sought = _within_slack(off_side, on_side, keys, slack)
    is_new = (keys[seekers] < (keys - slack)[sought]) | (keys[seekers] > (keys + slack)[sought])
    one, other = np.append(one, sought[is_new]), np.append(other, seekers[is_new])

    is_twin = labels[one] == -labels[other]
    for mine, theirs in (one, successors[other]), (successors[one], other):
        gap = np.abs(xy[:, mine] - xy[:, theirs])
        is_twin &= (gap <= blur[:, mine] + blur[:, theirs]).all(axis=0)
    return one[is_twin], other[is_twin]


def _within_slack(
    seekers: Integers, sought: Integers, keys: Floats, slack: Floats
) -> tuple[Integers, Integers]:
    """Every pair whose keys differ by no more than the seeker's slack."""
    sought = sought[keys[sought].argsort()]
    sorted_keys = keys[sought]
    firsts = sorted_keys.searchsorted(keys[seekers] - slack[seekers])
    counts = sorted_keys.searchsorted(keys[seekers] + slack[seekers], side="right") - firsts
    return seekers.repeat(counts), sought[runs(firsts, counts)]


def count_groups(count: int, one: Integers, other: Integers) -> int:
    """How many groups `count` things form, when each one[i] is joined to other[i]."""
    leaders = np.arange(count)
    while (is_apart := leaders[one] != leaders[other]).any():
        one, other = leaders[one[is_apart]], leaders[other[is_apart]]
        np.minimum.at(leaders, np.maximum(one, other), np.minimum(one, other))
        while ((higher := leaders[leaders]) != leaders).any():
            leaders = higher
    return int((leaders == np.arange(count)).sum())
