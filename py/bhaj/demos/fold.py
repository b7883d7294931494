"""A line folded by pairs of ReLU units: relu(h − c) + relu(c − h) = |h − c|."""

import numpy as np

import bhaj
from bhaj.demos import inputs
from bhaj.demos.rounding import rounded

TAG = "fold-stepper"
STEPS = 6

REACH = 2
NINE_POINTS = np.linspace(-REACH, REACH, 9)
HALVING = [0, 1, 0.5, 0.25, 0.125]  # Each fold in the middle of what the last one left.

DEFAULTS = {"folds": HALVING[:2]}
PREBUILT = [{"folds": HALVING[:count]} for count in range(1, len(HALVING) + 1)]


def constants() -> dict[str, int]:
    return {"reach": REACH, "most_folds": len(HALVING)}


def network(folds: list[float]) -> bhaj.MLP:
    """A layer of two units for each fold. Both read h, the sum of the two units before them."""
    weights = [np.array([[1.0, -1.0]] * (2 if layer else 1)) for layer in range(len(folds))]
    return bhaj.MLP([*weights, np.ones((2, 1))], [*([-c, c] for c in folds), None])


def frames(folds: object) -> dict[str, object]:
    fields = inputs.items(folds, "folds", 1, len(HALVING))
    creases = [inputs.number(c, field, -REACH, REACH) for c, field in fields]
    net = network(creases)
    regions = bhaj.regions_1d(net, (-REACH, REACH))
    slopes = regions.slopes[:, 0, 0]  # (regions,)
    bends = slopes[1:] != slopes[:-1]  # (regions − 1,)
    # Between these points every stage is straight.
    x = np.union1d(rounded(regions.points, 9), NINE_POINTS)  # (m,)
    passed = net.forward(x[:, None])
    stages = np.array([x, *(H.sum(axis=1) for H in passed.H)])  # (folds + 1, m)
    return {
        "stages": rounded(stages, 4),
        "nine": np.searchsorted(x, NINE_POINTS),
        "Z": rounded(passed.Z[0].T, 4),  # (2, m): the first two units, before ReLU
        "H": rounded(passed.H[0].T, 4),  # (2, m): and after it
        "kinks": rounded(regions.edges[bends], 4),
        "slopes": slopes[np.append(True, bends)],
        "pieces": regions.linear_count,
        "one_layer": bhaj.product_bound([2 * len(creases)]),
        "next_fold": min(REACH, rounded((stages[-1].min() + stages[-1].max()) / 2, 3)),
    }
