"""What a network costs: parameters, operations and memory. `sizes` is [inputs, ..., outputs]."""

from collections.abc import Iterable
from itertools import pairwise

from numpy.typing import DTypeLike

from bhaj.arguments import as_count, as_float_type, as_sizes, shown
from bhaj.messages import InputError


def layer_parameters(sizes: Iterable[int], bias: bool | Iterable[bool] = True) -> list[int]:
    """(n_in + 1) · n_out for each layer. `bias` is one flag for all layers, or one for each."""
    layers = list(pairwise(as_sizes(sizes, "sizes", fewest=2)))
    flags = list(bias) if isinstance(bias, Iterable) else [bias] * len(layers)
    if len(flags) != len(layers) or any(flag not in (True, False) for flag in flags):
        raise InputError("cost.bias", field="bias", want=len(layers), got=shown(bias))
    return [(n_in + bool(flag)) * n_out for (n_in, n_out), flag in zip(layers, flags, strict=True)]


def count_parameters(sizes: Iterable[int], bias: bool | Iterable[bool] = True) -> int:
    """All the weights and biases. The batch size plays no part."""
    return sum(layer_parameters(sizes, bias))


def count_flops(sizes: Iterable[int], batch: int = 1) -> int:
    """2 · B · Σ n_in · n_out: a multiplication and an addition for each weight and example."""
    return 2 * as_count(batch, "batch") * count_parameters(sizes, bias=False)


def activation_memory(sizes: Iterable[int], batch: int = 1, dtype: DTypeLike = "float32") -> int:
    """Bytes that training keeps for one batch: the (B, n_out) output of every layer."""
    units = sum(as_sizes(sizes, "sizes", fewest=2)[1:])
    return as_count(batch, "batch") * units * as_float_type(dtype).itemsize
