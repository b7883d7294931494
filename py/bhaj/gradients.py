"""Backpropagation: the chain rule, applied from the last layer back to the first."""

from itertools import pairwise

import numpy as np

from bhaj.arguments import Floats
from bhaj.losses import Loss, Targets
from bhaj.network import MLP


def loss_and_gradient(net: MLP, X: Floats, y: Targets, loss: Loss) -> tuple[float, Floats]:
    """The loss on X (B, inputs) and y (B,), and its slope along every parameter, (parameters,)."""
    forward = net.forward(X)
    value, dZ = loss(forward.logits, y)  # dZ: (B, units), the slope along each z of this layer
    inputs = [forward.X, *forward.H]
    dW: list[Floats] = []
    db: list[Floats] = []
    for i in reversed(range(len(net.weights))):
        dW.insert(0, inputs[i].T @ dZ)  # (in, B) @ (B, out)
        db.insert(0, dZ.sum(axis=0))  # (out,)
        if i > 0:
            # Back through the weights, then the activation: a small f′ shrinks all that is left.
            dZ = (dZ @ net.weights[i].T) * net.activations[i - 1].derivative(forward.Z[i - 1])
    return value, flatten(dW, db)


def flatten(weights: list[Floats], biases: list[Floats]) -> Floats:
    """All the parameters in one row: the first layer's W row by row, its b, then the next layer."""
    return np.concatenate(
        [part.ravel() for layer in zip(weights, biases, strict=True) for part in layer]
    )


def unflatten(parameters: Floats, sizes: list[int]) -> tuple[list[Floats], list[Floats]]:
    """The weights and biases that `flatten` was given, as views of `parameters`."""
    weights, biases, start = [], [], 0
    for n_in, n_out in pairwise(sizes):
        layer = parameters[start : start + (n_in + 1) * n_out].reshape(n_in + 1, n_out)
        weights.append(layer[:-1])
        biases.append(layer[-1])
        start += layer.size
    return weights, biases
