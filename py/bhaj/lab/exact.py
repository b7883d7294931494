"""The exact regions and decision boundary, for the networks that have them."""

from math import prod
from typing import Any

import numpy as np

from bhaj.bounds import serra_bound, zaslavsky_bound
from bhaj.bridge import Packed
from bhaj.datasets import HALF_WIDTH
from bhaj.features import PLAIN
from bhaj.messages import text
from bhaj.model import Model
from bhaj.regions import TooManyRegions
from bhaj.regions.plane import regions_2d

MOST_MOVING, MOST_AT_REST = 4000, 40_000
_WINDOW = (-HALF_WIDTH, HALF_WIDTH)


def obstacle(model: Model) -> str | None:
    """Why this model's regions are not polygons, if they are not."""
    if model.features != PLAIN:
        return text("lab.curved")
    smooth = [f.name for f in model.net.activations if f.alpha is None]
    return text("lab.smooth", name=smooth[0]) if smooth else None


def bound(model: Model) -> dict[str, Any] | None:
    """The most regions that any weights could give this network, in the whole plane."""
    if obstacle(model):
        return None
    layers = list(zip(model.net.sizes[1:], model.net.activations, strict=False))
    if all(f.alpha == 0 for _, f in layers):
        return {"name": "serra", "regions": serra_bound([units for units, _ in layers], 2)}
    # Serra's argument needs units that go flat. A leak does not, and an identity makes no cut.
    cutting = [units for units, f in layers if f.alpha != 1]
    return {"name": "zaslavsky", "regions": prod(zaslavsky_bound(units, 2) for units in cutting)}


class RegionFinder:
    """Remembers when there were too many regions to draw live, and stops trying on each frame."""

    def __init__(self) -> None:
        self._crowded = False

    def view(self, model: Model, at_rest: bool) -> dict[str, Any]:
        if note := obstacle(model):
            return {"count": None, "note": note}
        most = MOST_AT_REST if at_rest else MOST_MOVING
        note = text("lab.too_many" if at_rest else "lab.too_many_moving", most=most)
        if self._crowded and not at_rest:
            return {"count": None, "note": note}
        try:
            regions = regions_2d(model.net, _WINDOW, _WINDOW, max_regions=most)
        except TooManyRegions:
            self._crowded = True
            return {"count": None, "note": note}
        self._crowded = regions.count > MOST_MOVING
        # Segments, (count, 2, 2): the first layer's cuts, the later layers', and the boundary.
        is_first = regions.edge_layers == 1
        return {
            "count": regions.count,
            "first": Packed(regions.edges[is_first].round(3)),
            "later": Packed(regions.edges[~is_first].round(3)),
            "boundary": Packed(regions.boundary.round(3) if model.classes else np.empty(0)),
        }
