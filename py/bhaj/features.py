"""Extra inputs made from a point's two coordinates, so that a network has less to learn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from bhaj.arguments import Floats


@dataclass(frozen=True)
class Feature:
    label: str
    code: str  # The same formula as text, for exported scripts.
    of: Callable[[Floats, Floats], Floats]


FEATURES = {
    "x1": Feature("x₁", "x1", lambda x1, x2: x1),
    "x2": Feature("x₂", "x2", lambda x1, x2: x2),
    "x1_squared": Feature("x₁²", "x1**2", lambda x1, x2: x1**2),
    "x2_squared": Feature("x₂²", "x2**2", lambda x1, x2: x2**2),
    "product": Feature("x₁x₂", "x1 * x2", lambda x1, x2: x1 * x2),
    "sin_x1": Feature("sin 2x₁", "np.sin(2 * x1)", lambda x1, x2: np.sin(2 * x1)),
    "sin_x2": Feature("sin 2x₂", "np.sin(2 * x2)", lambda x1, x2: np.sin(2 * x2)),
}
PLAIN = ("x1", "x2")


def expand(points: Floats, names: Sequence[str]) -> Floats:
    """Points (B, 2) become a network's inputs (B, len(names))."""
    x1, x2 = points.T
    return np.column_stack([FEATURES[name].of(x1, x2) for name in names])
