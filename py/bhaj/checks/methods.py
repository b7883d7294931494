"""Check a method as if it were a function. Most generated networks are classes."""

import inspect
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np

from bhaj.checks.calling import SizesError, role
from bhaj.checks.task import Array, Function
from bhaj.messages import InputError, text

_DEEPEST = 5  # model.layers[0].params["W"]


def as_function(cls: type, method: str, task: str) -> Function:
    """The method with the task's signature. Where it reads weights from `self`, ours go there."""
    bound: Function = getattr(_any_instance(cls), method)
    count = len(_required(bound))
    if task == "forward" and count == 1:
        return lambda X, weights, biases: getattr(_holding(cls, weights, biases), method)(X)
    if task == "dense" and count == 1:
        return lambda X, W, b: getattr(_holding(cls, [W], [b]), method)(X)
    if task == "count_parameters" and count == 0:
        return lambda sizes: getattr(_sized(cls, sizes)[0], method)()
    return bound


def _required(fn: Function) -> list[str]:
    parameters = inspect.signature(fn).parameters.values()
    return [parameter.name for parameter in parameters if parameter.default is parameter.empty]


def _any_instance(cls: type) -> Any:
    return next(_instances(cls, [2, 3, 2]), None) or object.__new__(cls)


def _instances(cls: type, sizes: list[int]) -> Iterator[Any]:
    """What the usual constructors make of these sizes."""
    first, *hidden, last = sizes
    for arguments in ([list(sizes)], sizes, [first, hidden, last], [first, last, hidden], []):
        with suppress(Exception):
            yield cls(*arguments)


def _sized(cls: type, sizes: list[int]) -> tuple[Any, list[Array], list[Array]]:
    """An instance with these layer sizes, and the arrays in which it keeps weights and biases."""
    wanted = [n_in * n_out for n_in, n_out in pairwise(sizes)]
    for instance in _instances(cls, sizes):
        arrays = list({id(array): (name, array) for name, array in _arrays(instance)}.values())
        weights = [array for name, array in arrays if _kind(name, array) == "W"]
        if [W.size for W in weights] == wanted:
            return instance, weights, [array for name, array in arrays if _kind(name, array) == "b"]
    raise SizesError(text("pasted.no_instance", name=cls.__name__, sizes=str(sizes)))


def _holding(cls: type, weights: list[Array], biases: list[Array]) -> Any:
    if [role(name) for name in _required(cls)] == ["W", "b"]:
        return cls(weights, biases) if len(weights) > 1 else cls(*weights, *biases)
    sizes = [weights[0].size // biases[0].size, *(b.size for b in biases)]
    instance, own_weights, own_biases = _sized(cls, sizes)
    for own, W in zip(own_weights, weights, strict=True):
        if own.shape != W.shape:
            raise InputError("pasted.other_shape", own=own.shape, given=W.shape)
        own[...] = W
    for own, b in zip(own_biases, biases, strict=False):
        own[...] = b.reshape(own.shape)
    return instance


def _arrays(value: Any, name: str = "", depth: int = 0) -> Iterator[tuple[str, Array]]:
    """Every array inside an object, with the last name on the way to it."""
    if isinstance(value, np.ndarray):
        yield name, value
    elif depth < _DEEPEST and not inspect.ismodule(value):
        members = getattr(value, "__dict__", value)
        named = members.items() if isinstance(members, Mapping) else []
        listed = [(name, item) for item in value] if isinstance(value, list | tuple) else []
        for key, item in (*named, *listed):
            yield from _arrays(item, key if isinstance(key, str) else name, depth + 1)


def _kind(name: str, array: Array) -> str:
    """Gives "W" or "b", or something else for a gradient or a cache."""
    kind = role(re.sub(r"^_|[_\d].*", "", name))
    return ("W" if array.ndim == 2 else "b") if kind == "params" else kind
