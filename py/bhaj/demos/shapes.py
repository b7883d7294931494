"""A batch of delivery orders on its way through a network with two hidden layers."""

import numpy as np

import bhaj
from bhaj.arguments import Floats
from bhaj.demos import inputs
from bhaj.demos.rounding import rounded

TAG = "shape-stepper"
STEPS = 6
DEFAULTS = {"batch": 6, "sizes": [4, 16, 8, 3]}

LARGEST = 100_000
LARGEST_WITH_VALUES = 32  # Beyond this a cell is too small to see, so only shapes are drawn.


def constants() -> dict[str, int]:
    return {"largest": LARGEST, "largest_with_values": LARGEST_WITH_VALUES}


def frames(batch: object, sizes: object) -> dict[str, object]:
    rows = inputs.whole(batch, "batch", 1, LARGEST)
    widths = [inputs.whole(n, field, 1, LARGEST) for n, field in inputs.items(sizes, "sizes", 4, 4)]
    return {
        "layer_parameters": bhaj.layer_parameters(widths),
        "parameters": bhaj.count_parameters(widths),
        "operations": bhaj.count_flops(widths, rows),
        "values": _values(rows, widths) if max(rows, *widths) <= LARGEST_WITH_VALUES else None,
    }


def _values(batch: int, sizes: list[int]) -> dict[str, object]:
    """By default these are the very numbers of the lesson's forward-pass cell."""
    rng = np.random.default_rng(42)
    raw = _orders(rng, batch, sizes[0])
    net = bhaj.MLP.random(sizes, seed=rng)
    passed = net.forward(bhaj.standardise(raw))
    return {
        "raw": rounded(raw, 1),
        "X": rounded(passed.X, 2),
        # Weights are only shaded, so they go in units of their own deviation.
        "W": [rounded(W * np.sqrt(len(W) / 2), 1) for W in net.weights],
        "Z1": rounded(passed.Z[0], 2),
        "H": [rounded(H, 2) for H in passed.H],
        "zeros": [(H == 0).sum(axis=1) for H in passed.H],
        "logits": rounded(passed.logits, 2),
        "P": rounded(passed.P, 3),
    }


def _orders(rng: np.random.Generator, batch: int, features: int) -> Floats:
    """(batch, features): distance, price, earlier orders, night order, then nameless ones."""
    named = [
        rng.uniform(1, 25, batch),
        rng.uniform(200, 5000, batch),
        rng.integers(0, 30, batch),
        rng.integers(0, 2, batch),
    ]
    rng.integers(0, 3, batch)  # The cell draws its labels here.
    nameless = rng.uniform(0, 10, (batch, max(0, features - len(named))))
    return np.column_stack([*named, nameless])[:, :features]
