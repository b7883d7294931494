"""The multilayer perceptron: Z = H @ W + b, then H = f(Z), layer after layer."""

# NumPy's stubs type much of its arithmetic as Any.
# mypy: disable-error-code="no-any-return"

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from bhaj.activations import Activation, activation
from bhaj.arguments import (
    Floats,
    as_count,
    as_float_type,
    as_floats,
    as_non_negative,
    as_sizes,
    shown,
)
from bhaj.messages import InputError
from bhaj.softmax import softmax

ActivationChoice = str | Activation | Sequence[str | Activation]


@dataclass(frozen=True)
class ForwardPass:
    """Every tensor of one forward pass over B examples."""

    X: Floats  # (B, inputs)
    Z: list[Floats]  # (B, units) for each layer, before its activation; the last is the logits
    H: list[Floats]  # (B, units) for each hidden layer, after its activation

    @property
    def logits(self) -> Floats:
        """(B, outputs)."""
        return self.Z[-1]

    @property
    def P(self) -> Floats:
        """The softmax of the logits, (B, outputs). Each row sums to 1."""
        return softmax(self.logits)


class MLP:
    """Dense layers. `weights[i]` is (in, out), `biases[i]` is (out,), and the last layer is linear.

    `activation` is one for all the hidden layers, or a list with one for each.
    A bias of None, or None for all of them, means zeros.
    """

    def __init__(
        self,
        weights: Iterable[ArrayLike],
        biases: Iterable[ArrayLike | None] | None = None,
        activation: ActivationChoice = "relu",
    ) -> None:
        self.weights = _as_weights(weights)
        self.biases = _as_biases(biases, self.weights)
        self.activations = _as_activations(activation, hidden_layers=len(self.weights) - 1)

    @classmethod
    def random(
        cls,
        sizes: Iterable[int],
        seed: "int | np.random.Generator" = 0,
        activation: ActivationChoice = "relu",
        *,
        bias_scale: float = 0.0,
        output_gain: float = 2.0,
        dtype: DTypeLike = np.float64,
    ) -> "MLP":
        """He initialisation: each weight is normal, with variance 2 / (inputs of its layer).

        With `bias_scale`, a hidden layer's biases are drawn after its weights, with that
        deviation. The last layer has variance `output_gain` / inputs, and a bias of zero.
        """
        *hidden, last = pairwise(as_sizes(sizes, "sizes", fewest=2))
        bias_scale = as_non_negative(bias_scale, "bias_scale")
        output_gain = as_non_negative(output_gain, "output_gain")
        dtype = as_float_type(dtype)
        if not isinstance(seed, np.random.Generator):
            seed = np.random.default_rng(as_count(seed, "seed", least=0))
        weights, biases = [], []
        for n_in, n_out in hidden:
            weights.append(seed.normal(0, math.sqrt(2 / n_in), (n_in, n_out)).astype(dtype))
            biases.append(seed.normal(0, bias_scale, n_out).astype(dtype) if bias_scale else None)
        weights.append(seed.normal(0, math.sqrt(output_gain / last[0]), last).astype(dtype))
        return cls(weights, [*biases, None], activation)

    @property
    def sizes(self) -> list[int]:
        """[inputs, hidden units ..., outputs]."""
        return [self.weights[0].shape[0], *(W.shape[1] for W in self.weights)]

    def logits(self, X: ArrayLike) -> Floats:
        """(B, inputs) -> (B, outputs). Keeps one layer's tensors at a time."""
        H = self._as_batch(X)
        for W, b, f in zip(self.weights, self.biases, self.activations, strict=False):
            H = f(H @ W + b)
        return H @ self.weights[-1] + self.biases[-1]

    def forward(self, X: ArrayLike) -> ForwardPass:
        """(B, inputs) -> every Z and H, and P."""
        X = self._as_batch(X)
        Z: list[Floats] = [X @ self.weights[0] + self.biases[0]]
        H: list[Floats] = []
        for f, W, b in zip(self.activations, self.weights[1:], self.biases[1:], strict=True):
            H.append(f(Z[-1]))
            Z.append(H[-1] @ W + b)
        return ForwardPass(X, Z, H)

    def __repr__(self) -> str:
        return f"MLP(sizes={self.sizes}, activation={[f.name for f in self.activations]})"

    def _as_batch(self, values: ArrayLike) -> Floats:
        X, inputs = as_floats(values, "X"), self.weights[0].shape[0]
        if X.ndim != 2 or X.shape[1] != inputs:
            key = "network.flat_batch" if X.ndim < 2 else "network.batch"
            raise InputError(key, field="X", inputs=str(inputs), got=X.shape)
        return X


def standardise(X: ArrayLike) -> Floats:
    """Each column less its mean, over its deviation. (B, d) -> (B, d). A constant one becomes 0."""
    X = as_floats(X, "X")
    if X.ndim != 2 or not len(X):
        raise InputError("network.table", field="X", got=X.shape)
    # Scaling by a power of two is exact, and keeps the squares below from overflowing.
    _, exponents = np.frexp(np.abs(X).max(axis=0))
    centred = np.ldexp(X.astype(np.float64), -exponents)
    centred = centred - centred[0]  # Now a constant column is exactly 0, however its mean rounds.
    centred -= centred.mean(axis=0)
    deviation = centred.std(axis=0)  # (d,)
    return (centred / np.where(deviation == 0, 1, deviation)).astype(X.dtype)


def _as_weights(values: Iterable[ArrayLike]) -> list[Floats]:
    layers = values if np.iterable(values) else []
    weights = [as_floats(W, f"weights[{i}]") for i, W in enumerate(layers)]
    if not weights:
        raise InputError("network.no_layers", field="weights", got=shown(values))
    for i, W in enumerate(weights):
        name = f"weights[{i}]"
        if W.ndim != 2 or not W.size:
            raise InputError("network.matrix", field="weights", name=name, got=W.shape)
        if i and len(W) != (rows := weights[i - 1].shape[1]):
            raise InputError(
                "network.chain", field="weights", name=name, rows=str(rows), got=W.shape
            )
    return weights


def _as_biases(values: Iterable[ArrayLike | None] | None, weights: list[Floats]) -> list[Floats]:
    if values is None:
        values = [None] * len(weights)
    given = list(values) if np.iterable(values) else []
    if len(given) != len(weights):
        raise InputError("network.bias_count", field="biases", want=len(weights), got=len(given))
    biases = []
    for i, (value, W) in enumerate(zip(given, weights, strict=True)):
        name, want = f"biases[{i}]", W.shape[1:]
        b = np.zeros(want, W.dtype) if value is None else as_floats(value, name)
        if b.shape != want:
            raise InputError("network.bias", field="biases", name=name, want=want, got=b.shape)
        biases.append(b)
    return biases


def _as_activations(choice: ActivationChoice, hidden_layers: int) -> list[Activation]:
    if isinstance(choice, str) or not isinstance(choice, Iterable):
        return [activation(choice)] * hidden_layers
    chosen = [activation(each) for each in choice]
    if len(chosen) != hidden_layers:
        raise InputError(
            "network.activation_count", field="activation", want=hidden_layers, got=len(chosen)
        )
    return chosen
