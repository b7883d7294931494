"""The library's core operations against SciPy's, on small and large inputs."""

from functools import partial

import numpy as np
from scipy import special
from tests.bench.timing import duration, ratio, seconds
from tests.bench.visits import table

import bhaj

SHAPES = [(6, 3), (256, 10), (100_000, 10), (1000, 1000)]


def operations(labels):
    """Ours, and the shortest way to the same result with SciPy."""
    rows = np.arange(len(labels))
    return {
        "softmax": (bhaj.softmax, partial(special.softmax, axis=1)),
        "log_softmax": (bhaj.log_softmax, partial(special.log_softmax, axis=1)),
        "logsumexp": (bhaj.logsumexp, partial(special.logsumexp, axis=1)),
        "cross_entropy": (
            partial(bhaj.cross_entropy, labels=labels),
            lambda z: -special.log_softmax(z, axis=1)[rows, labels].mean(),
        ),
        "gelu": (bhaj.activation("gelu"), lambda z: z * special.ndtr(z)),
        "sigmoid": (bhaj.activation("sigmoid"), special.expit),
    }


def main() -> None:
    rng, rows = np.random.default_rng(0), {}
    for batch, classes in SHAPES:
        z = rng.normal(0, 3, (batch, classes))
        for name, pair in operations(rng.integers(0, classes, batch)).items():
            np.testing.assert_allclose(pair[0](z), pair[1](z), rtol=1e-12, atol=1e-14)
            ours, theirs = (seconds(partial(function, z)) for function in pair)
            rows.setdefault(name, [name]).append(f"{duration(ours)}, {ratio(theirs, ours)}")
    title = "Core operations in float64: our time, and the speed-up over SciPy"
    table(title, ["operation", *map(str, SHAPES)], rows.values())
