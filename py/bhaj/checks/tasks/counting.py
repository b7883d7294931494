"""The number of parameters of a network."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from bhaj.checks.calling import Caller
from bhaj.checks.task import Case, Function, Option, Task, Way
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


def _one_by_one(sizes: list[int]) -> dict[str, int]:
    return {f"size{i}": size for i, size in enumerate(sizes)}


def _ways(fn: Function) -> Iterator[Way]:
    yield Way()
    yield from (Way(partial(_arrays, pack), "understood.arrays") for pack, _ in PACKINGS[:3])
    yield Way(lambda sizes: {"n_in": sizes[0], "hidden": sizes[1:-1], "n_out": sizes[-1]})
    signature = Caller(fn).signature
    parameters = list(signature.parameters.values()) if signature else []
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters):
        yield Way(_one_by_one)
    elif (depth := sum(p.default is p.empty for p in parameters) - 1) > 0:
        yield Way(_one_by_one, depth=depth)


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
    cases = [Case({"sizes": sizes}, depth=len(sizes) - 1) for sizes in _SIZES]
    return Task(
        "count_parameters",
        "(sizes)",
        "mlp/#shapes",
        cases,
        steps,
        _count,
        _ways,
        tolerance=0,
    )
