"""Training: take a batch, find the gradient, step against it, and do it again."""

import math

import numpy as np
from numpy.typing import ArrayLike

from bhaj.arguments import Floats, as_count, as_floats, as_non_negative, shown
from bhaj.gradients import flatten, loss_and_gradient, unflatten
from bhaj.losses import Loss, Targets, cross_entropy_loss, perceptron_loss, squared_loss
from bhaj.messages import InputError, text
from bhaj.network import MLP
from bhaj.optimisers import SGD, Adam

METHODS = ("adam", "sgd", "perceptron")
RUNAWAY = 1e9  # A weight or a rising loss beyond this is not coming back.


class Diverged(ArithmeticError):
    """A step would have sent the loss or a weight out of range, and was not taken."""


def choose_loss(method: str, regression: bool) -> Loss:
    if regression:
        return squared_loss
    return perceptron_loss if method == "perceptron" else cross_entropy_loss


def starting_network(sizes: list[int], activation: str | list[str] = "relu", seed: int = 0) -> MLP:
    """He initialisation, with first-layer biases that spread the cuts away from the origin."""
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    net = MLP.random(sizes, rng, activation)
    net.biases[0] = rng.uniform(-1, 1, sizes[1])
    return net


class Trainer:
    """Trains a copy of `net` on X (rows, inputs) and y (rows,). The result so far is `.net`.

    The loss is raised by l1 · Σ|W| + l2 · ΣW² / 2, which pulls weights, not biases, towards 0.
    The perceptron rule moves the last layer alone, so it can learn behind step units.
    """

    def __init__(
        self,
        net: MLP,
        X: ArrayLike,
        y: ArrayLike,
        *,
        regression: bool = False,
        method: str = "adam",
        rate: float = 0.03,
        batch_size: int = 256,
        l1: float = 0.0,
        l2: float = 0.0,
        seed: int = 0,
    ) -> None:
        if method not in METHODS:
            raise InputError("training.unknown", got=shown(method), known=", ".join(METHODS))
        self.net = net
        self.X, self.y = _as_examples(X, y, net.sizes, regression)
        self.loss = choose_loss(method, regression)
        self.optimiser: SGD | Adam = Adam() if method == "adam" else SGD()
        self.rate = as_non_negative(rate, "rate")
        self.l1, self.l2 = as_non_negative(l1, "l1"), as_non_negative(l2, "l2")
        self.batch_size = as_count(batch_size, "batch_size")
        self.seed = as_count(seed, "seed", least=0)
        self.steps = 0
        self.steps_per_epoch = max(1, math.ceil(len(self.X) / self.batch_size))
        self.parameters = flatten(net.weights, net.biases).astype(np.float64)
        self._is_weight = flatten(
            [np.ones_like(W) for W in net.weights], [np.zeros_like(b) for b in net.biases]
        )
        self._frozen = 0  # This many of the first parameters stay as they are.
        if method == "perceptron":
            self._frozen = len(self.parameters) - net.weights[-1].size - net.biases[-1].size
        self._shuffled = -1, np.arange(0)
        self._ahead: tuple[float, Floats] | None = None

    @property
    def gradient(self) -> Floats:
        """The gradient that the next step will follow, (parameters,)."""
        return self._look_ahead()[1]

    @np.errstate(all="ignore")
    def step(self) -> None:
        """One step. If it would diverge, raises Diverged and changes nothing."""
        loss, gradient = self._look_ahead()
        move, optimiser = self.optimiser.step(gradient, self.rate)
        parameters = self.parameters + move
        net = MLP(*unflatten(parameters, self.net.sizes), self.net.activations)
        # The next step's gradient is found now, since its loss shows whether this step was safe.
        ahead = self._evaluate(net, parameters, self.steps + 1)
        if not (ahead[0] <= max(loss, RUNAWAY) and np.abs(parameters).max() <= RUNAWAY):
            raise Diverged(text("training.diverged", step=self.steps + 1, rate=self.rate))
        self.net, self.parameters, self.optimiser, self._ahead = net, parameters, optimiser, ahead
        self.steps += 1

    def train(self, steps: int) -> MLP:
        for _ in range(as_count(steps, "steps", least=0)):
            self.step()
        return self.net

    def _look_ahead(self) -> tuple[float, Floats]:
        if self._ahead is None:
            self._ahead = self._evaluate(self.net, self.parameters, self.steps)
        return self._ahead

    def _evaluate(self, net: MLP, parameters: Floats, step: int) -> tuple[float, Floats]:
        loss, gradient = loss_and_gradient(net, *self._batch(step), self.loss)
        if self.l1 or self.l2:
            gradient += self._is_weight * (self.l1 * np.sign(parameters) + self.l2 * parameters)
        gradient[: self._frozen] = 0
        return loss, gradient

    def _batch(self, step: int) -> tuple[Floats, Targets]:
        """The rows for one step. They depend only on the seed and the step's number."""
        if not len(self.X):
            raise InputError("training.no_rows")
        if self.steps_per_epoch == 1:
            return self.X, self.y
        epoch, place = divmod(step, self.steps_per_epoch)
        if self._shuffled[0] != epoch:
            rng = np.random.default_rng([self.seed, epoch, len(self.X)])
            self._shuffled = epoch, rng.permutation(len(self.X))
        rows = self._shuffled[1][place * self.batch_size : (place + 1) * self.batch_size]
        return self.X[rows], self.y[rows]


def _as_examples(
    points: ArrayLike, targets: ArrayLike, sizes: list[int], regression: bool
) -> tuple[Floats, Targets]:
    X, y = as_floats(points, "X"), as_floats(targets, "y")
    if y.ndim != 1 or X.shape != (len(y), sizes[0]):
        raise InputError("training.shapes", inputs=str(sizes[0]), X=X.shape, y=y.shape)
    if not (np.isfinite(X).all() and np.isfinite(y).all()):
        raise InputError("training.not_finite")
    if regression:
        if sizes[-1] != 1:
            raise InputError("training.one_output", got=sizes[-1])
        return X, y
    classes = max(sizes[-1], 2)
    if ((y < 0) | (y >= classes) | (y % 1 != 0)).any():
        raise InputError("training.labels", last=str(classes - 1))
    return X, y.astype(np.intp)
