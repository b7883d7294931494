"""The standard normal distribution, which GELU is built on. NumPy has no erf of its own."""

import math

import numpy as np

from bhaj.arguments import Floats


def normal_pdf(z: Floats) -> Floats:
    """φ(z), the bell curve."""
    return np.exp(-0.5 * z * z) / math.sqrt(2 * math.pi)


def normal_cdf(z: Floats) -> Floats:
    """Φ(z), the area under the bell curve to the left of z."""
    return 0.5 * np.fromiter(map(math.erfc, (z * -math.sqrt(0.5)).tolist()), float, len(z))
