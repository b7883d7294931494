"""The number of parameters of a network."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from bhaj.checks.task import Case, Option, Task, Way
from bhaj.checks.tasks.packing import PACKINGS, Packing

# Every total fits in 32 bits, so that a count in NumPy gets one verdict on a desktop and in a page.
_SIZES = [[2, 3], [3, 1], [2, 3, 5], [4, 4, 4], [10, 32, 5], [4, 16, 8, 3], [784, 64, 32, 16, 10]]


def _count(sizes: list[int], layers: slice, weights: str, biases: str) -> int:
    shapes = list(pairwise(sizes))[layers]
    inputs, outputs = [n for n, _ in shapes], [n for _, n in shapes]
    products = sum(n_in * n_out for n_in, n_out in shapes)
    counted = {
        "outputs": outputs,
        "none": [],
        "hidden": outputs[:-1],
        "inputs": inputs,
        "units": sizes,
        "layers": [len(shapes)],
    }
    return (products if weights == "product" else sum(inputs)) + sum(counted[biases])


def _arrays(pack: Packing, sizes: list[int]) -> dict[str, Any]:
    return pack([np.ones(shape) for shape in pairwise(sizes)], [np.ones(n) for n in sizes[1:]])


def counting_task() -> Task:
    steps = {
        "layers": [
            Option(slice(None)),
            *(
                Option(kept, "layer-skipped")
                for kept in (slice(-1), slice(1, None), slice(-1, None))
            ),
            Option(slice(1), "layer-skipped"),
        ],
        "weights": [Option("product"), Option("sum", "weights-added")],
        "biases": [
            Option("outputs"),
            *(Option(which, "biases-not-counted") for which in ("none", "hidden")),
            *(Option(which, "biases-miscounted") for which in ("inputs", "units", "layers")),
        ],
    }
    ways = [Way(), *(Way(partial(_arrays, pack), "note.arrays") for pack, _ in PACKINGS[:3])]
    cases = [Case({"sizes": sizes}) for sizes in _SIZES]
    return Task(
        "count_parameters",
        "(sizes)",
        "mlp/#shapes",
        cases,
        steps,
        _count,
        lambda _: ways,
        tolerance=0,
    )
