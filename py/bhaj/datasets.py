"""Small data sets in the plane, each inside the square from -3 to 3."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bhaj.arguments import Floats, Integers, as_count, as_number, shown
from bhaj.messages import InputError

HALF_WIDTH = 3.0
SPIRAL_TURNS = 1.75


def make_dataset(
    name: str, count: int = 500, classes: int = 2, noise: float = 0.0, seed: int = 0
) -> tuple[Floats, NDArray[Any]]:
    """Points X (count, 2) and their targets y (count,): class numbers, or heights for "surface".

    `noise` is the standard deviation of a random shift, made after a point has got its target.
    """
    if name not in DATASETS:
        raise InputError("training.unknown", got=shown(name), known=", ".join(DATASETS))
    count, classes = as_count(count, "count"), as_count(classes, "classes", least=2)
    noise = abs(as_number(noise, "noise"))
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    X: Floats
    y: NDArray[Any]
    if name == "surface":
        X = rng.uniform(-2.8, 2.8, (count, 2))
        y = np.sin(X[:, 0]) * np.cos(X[:, 1])
    else:
        y = np.arange(count) % classes
        X = _SHAPES[name](y, classes, rng)
    return np.clip(X + rng.normal(0, noise, X.shape), -HALF_WIDTH, HALF_WIDTH), y


def split_rows(count: int, test_share: float, seed: int = 0) -> tuple[Integers, Integers]:
    """The row numbers to train on and to test on, both shuffled. Training gets at least one."""
    order = np.random.default_rng([seed, count]).permutation(count)
    held_back = min(round(count * test_share), max(count - 1, 0))
    return order[held_back:], order[:held_back]


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blobs(y: Integers, classes: int, rng: np.random.Generator) -> Floats:
    """One round cluster for each class, evenly spaced on a circle."""
    centres = _polar(1.8, 2 * np.pi * y / classes + np.pi / 4)
    reach = min(1.15, 1.6 * np.sin(np.pi / classes))
    return centres + _polar(reach * rng.random(len(y)) ** 0.7, rng.uniform(0, 2 * np.pi, len(y)))


def _ring(y: Integers, classes: int, rng: np.random.Generator) -> Floats:
    """A disc, and a ring around it for each further class."""
    band = 2.8 / (classes - 0.35)
    radius = band * (y + 0.65 * np.sqrt(rng.random(len(y))))
    return _polar(radius, rng.uniform(0, 2 * np.pi, len(y)))


def _xor(y: Integers, classes: int, rng: np.random.Generator) -> Floats:
    """A board of squares, on which the class is (column + row) modulo the number of classes."""
    column = (np.arange(len(y)) // classes) % classes
    squares = np.column_stack([column, (y - column) % classes])
    return np.asarray((squares + rng.uniform(0.1, 0.9, squares.shape)) * 6 / classes - 3)


def _moons(y: Integers, classes: int, rng: np.random.Generator) -> Floats:
    """Half circles that hook into each other, open downwards and upwards in turn."""
    X = _polar(rng.uniform(0.9, 1.1, len(y)), rng.uniform(0, np.pi, len(y)))
    X[:, 0] += 1.15 * (y - (classes - 1) / 2)
    X[:, 1] = (X[:, 1] - 0.3) * (-1) ** y
    return X * [2.8 / (1.1 + 0.575 * (classes - 1)), 2.2]


def _spirals(y: Integers, classes: int, rng: np.random.Generator) -> Floats:
    """One arm for each class, winding outwards."""
    along = (np.arange(len(y)) + rng.random(len(y))) / len(y)
    return _polar(0.15 + 2.65 * along, 2 * np.pi * (SPIRAL_TURNS * along + y / classes))


_SHAPES: dict[str, Callable[[Integers, int, np.random.Generator], Floats]] = {
    "blobs": _blobs,
    "ring": _ring,
    "xor": _xor,
    "moons": _moons,
    "spirals": _spirals,
}
DATASETS = (*_SHAPES, "surface")
