"""The decision boundary in the plane, also where it runs along the edge of a region."""

import numpy as np

from bhaj.arguments import Booleans, Floats, Integers
from bhaj.regions.corners import LABEL, POINT, XY, sides
from bhaj.regions.neighbours import twin_edges
from bhaj.regions.polygons import Polygons
from bhaj.regions.scores import CLASS_CUT, Scores

_FIRST_EDGE = CLASS_CUT + 1


@np.errstate(all="ignore")
def class_boundary(polygons: Polygons, scores: Scores) -> Floats:
    """The segments across which the predicted class changes. (S, 2, 2).

    Such a segment is an edge of a part of one class. Another class ties with that one at both its
    ends, and rises fastest on the far side. Taking it only from the lower class finds it once.
    """
    is_contested = _is_contested(polygons, scores)
    if not is_contested.any():
        return np.empty((0, 2, 2))
    contested, regions = polygons.where(is_contested), is_contested.nonzero()[0]
    # Number the inner edges, so that each part knows which edge of its region it lies along.
    numbered = Polygons(contested.corners.copy(), contested.sizes)
    labels = numbered.corners[LABEL]
    labels[:] = np.where(labels == 0, 0, _FIRST_EDGE + np.arange(len(labels)))
    parts, homes, classes = scores.cut(numbered, regions)

    owners, successors = parts.owners, parts.successors
    rivals, own, across = np.arange(scores.classes), classes[owners], homes[owners]  # k, C and C
    leads = (scores.lead(across, rival, own) for rival in range(scores.classes))
    is_level = np.column_stack([sides(parts.corners[POINT], lead) == 0 for lead in leads])
    ties = is_level & is_level[successors]  # (C, k)
    edges = ((ties.sum(axis=1) > 1) & (parts.corners[LABEL] != 0)).nonzero()[0]

    own, across = own[edges], across[edges]
    numbers = parts.corners[LABEL, edges].astype(np.intp) - _FIRST_EDGE
    if (is_inherited := numbers >= 0).any():
        across[is_inherited] = regions[_neighbours(contested)[numbers[is_inherited]]]
    lead = scores.lead(across[:, None], rivals, own[:, None])
    dx, dy = (parts.corners[XY, successors[edges]] - parts.corners[XY, edges])[:, :, None]
    rise = lead[0] * dy - lead[1] * dx  # Outwards, which is to the right of the edge.
    return parts.segments(edges[np.where(ties[edges], rise, -np.inf).argmax(axis=1) > own])


def _is_contested(polygons: Polygons, scores: Scores) -> Booleans:
    """False for each region in which one class is clearly ahead at every corner. (R,)."""
    owners, starts, points = polygons.owners, polygons.starts, polygons.corners[POINT]
    regions, (x, y) = np.arange(len(polygons)), polygons.corners[XY, starts]
    holders = np.zeros(len(polygons), np.intp)  # The winner at each region's first corner.
    for rival in range(1, scores.classes):
        a, b, c = scores.lead(regions, rival, holders)[:3]
        holders[a * x + b * y + c > 0] = rival
    is_in_doubt = np.zeros(len(owners), bool)
    for step in range(1, scores.classes):
        lead = scores.lead(regions, (holders + step) % scores.classes, holders)
        is_in_doubt |= sides(points, lead.take(owners, axis=1)) >= 0
    return np.logical_or.reduceat(is_in_doubt, starts)


def _neighbours(polygons: Polygons) -> Integers:
    """The polygon across the edge that leaves each corner; its own if there is none. (C,)."""
    (one, other), across = twin_edges(polygons), polygons.owners
    across[one], across[other] = across[other], across[one]
    return across
