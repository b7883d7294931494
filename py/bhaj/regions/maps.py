"""Each unit's z as an affine function of the input, region by region, with its rounding error.

Three lines meant to meet in one point miss it by a rounding error. To tell that from a real gap,
every coefficient carries an estimate of its own error. No tolerance is fixed in advance, so the
scale of the weights and the size of the window make no difference.
"""

import math
from typing import NamedTuple

import numpy as np

from bhaj.arguments import Booleans, Floats, Integers
from bhaj.messages import InputError
from bhaj.network import MLP

ROUNDING = 8 * float(np.finfo(np.float64).eps)  # A difference below this share of its terms is 0.


class Layer(NamedTuple):
    W: Floats  # (in, out)
    b: Floats  # (out,)
    leak: float | None  # The slope of a unit that is off; None if the layer does not bend.
    largest_weight: float
    largest_bias: float


class Maps(NamedTuple):
    """n affine functions of d inputs in each of R regions: d slopes, then the constant."""

    coefficients: Floats  # (d + 1, R, n)
    squares: Floats  # (d + 1, R, n): the summed squares of all the terms behind a coefficient
    exponent: int = 0  # True values are these times 2**exponent, so that no depth overflows.

    @classmethod
    def of_inputs(cls, inputs: int) -> "Maps":
        identity = np.eye(inputs + 1, inputs)[:, None, :]
        return cls(identity, identity)

    @property
    def errors(self) -> Floats:
        """How far rounding may have moved each coefficient. (d + 1, R, n)."""
        return ROUNDING * np.sqrt(self.squares)

    def activated(self, parents: Integers, on: Booleans, leak: float | None) -> "Maps":
        """H from Z, in the parts that were cut from regions `parents`. `on` is (parts, n)."""
        coefficients = self.coefficients.take(parents, axis=1)
        squares = self.squares.take(parents, axis=1)
        if leak is not None:
            gate = np.where(on, 1.0, leak) if leak else on.astype(np.float64)
            coefficients *= gate
            squares *= gate * gate if leak else gate
        return Maps(coefficients, squares, self.exponent)

    def through(self, layer: Layer) -> "Maps":
        """Z from the H before it."""
        size = layer.largest_weight * math.sqrt(self.squares.max())
        exponents = [self.exponent + math.frexp(size)[1]] if size else []
        if layer.largest_bias:
            exponents.append(math.frexp(layer.largest_bias)[1])
        exponent = max(exponents, default=0)
        W = np.ldexp(layer.W, self.exponent - exponent) if size else np.zeros_like(layer.W)
        b = np.ldexp(layer.b, -exponent)

        coefficients, squares = self.coefficients @ W, self.squares @ (W * W)
        coefficients[-1] += b
        squares[-1] += b * b
        own_squares = coefficients * coefficients
        coefficients *= own_squares > ROUNDING**2 * squares  # 0.1 + 0.2 − 0.3 is 0.
        squares += own_squares
        return Maps(coefficients, squares, exponent)


def layers_of(net: MLP, inputs: int) -> list[Layer]:
    """A float64 copy of the network, if it is one that has linear regions."""
    if not isinstance(net, MLP):
        raise InputError("regions.network", field="net", got=type(net).__name__)
    if (got := len(net.weights[0])) != inputs:
        raise InputError(
            "regions.inputs", field="net", name=f"regions_{inputs}d", want=inputs, got=got
        )
    for f in net.activations:
        if f.alpha is None:
            reason = "regions.step" if f.name == "step" else "regions.smooth"
            raise InputError(reason, field="activation", name=f.name)
    leaks = [None if f.name == "identity" else f.alpha for f in net.activations]
    layers = []
    for i, (W, b, leak) in enumerate(zip(net.weights, net.biases, [*leaks, None], strict=True)):
        largest = float(np.abs(W).max()), float(np.abs(b).max())
        if not all(map(math.isfinite, largest)):
            raise InputError("regions.finite", field="net", layer=i + 1)
        layers.append(Layer(W.astype(np.float64), b.astype(np.float64), leak, *largest))
    return layers
