"""How many regions a ReLU network can have. `widths` lists the hidden layers only."""

from collections import Counter
from collections.abc import Iterable
from math import comb, prod

from bhaj.arguments import as_count, as_sizes


def product_bound(widths: Iterable[int]) -> int:
    """Π (n + 1), for one input: a layer of n units cuts each piece into at most n + 1."""
    return prod(width + 1 for width in as_sizes(widths, "widths", fewest=0))


def zaslavsky_bound(units: int, inputs: int) -> int:
    """The most regions that `units` hyperplanes make in `inputs` dimensions: Σ C(units, j)."""
    units, inputs = as_count(units, "units", least=0), as_count(inputs, "inputs")
    return sum(comb(units, j) for j in range(min(units, inputs) + 1))


def serra_bound(widths: Iterable[int], inputs: int) -> int:
    """The bound of Serra, Tjandraatmadja and Ramalingam (2018), for any depth and dimension.

    A region in which j of a layer's n units are off is flattened to at most n − j dimensions,
    and later layers can cut it only within those. A leak flattens nothing, so with two or more
    inputs Leaky ReLU is held only by the product of its layers' Zaslavsky bounds.
    """
    regions_by_dimension = Counter({as_count(inputs, "inputs"): 1})
    for width in as_sizes(widths, "widths", fewest=0):
        after: Counter[int] = Counter()
        for dimension, regions in regions_by_dimension.items():
            for off in range(min(dimension, width) + 1):
                after[min(dimension, width - off)] += regions * comb(width, off)
        regions_by_dimension = after
    return regions_by_dimension.total()


def expected_regions(widths: Iterable[int], inputs: int) -> int:
    """What random weights give, roughly: as many regions as if all N units were in one layer.

    That is N + 1 with one input and about N² / 2 with two. It is a rule of thumb, not a bound.
    """
    return zaslavsky_bound(sum(as_sizes(widths, "widths", fewest=0)), inputs)
