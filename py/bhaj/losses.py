"""How wrong a network is on B examples, and which way each logit should move.

Each loss takes logits (B, outputs) and targets (B,). It returns the mean loss, and its slope with
respect to every logit, (B, outputs).
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bhaj.arguments import Floats, Integers
from bhaj.softmax import log_softmax

Targets = NDArray[Any]  # Class numbers, or the values to fit.
Loss = Callable[[Floats, Targets], tuple[float, Floats]]


def class_scores(logits: Floats) -> Floats:
    """One score for each class. A single logit z stands for two classes, scored 0 and z."""
    return logits if logits.shape[1] > 1 else np.hstack([np.zeros_like(logits), logits])


def predict(logits: Floats) -> Integers:
    """The class with the highest score, (B,)."""
    return np.asarray(class_scores(logits).argmax(axis=1))


def cross_entropy_loss(logits: Floats, labels: Targets) -> tuple[float, Floats]:
    """−log of the probability given to the right class. Its slope is P, less 1 at that class."""
    right = np.arange(len(labels)), labels
    log_P = log_softmax(class_scores(logits))
    slope = np.exp(log_P)
    slope[right] -= 1
    return float(-log_P[right].mean()), slope[:, -logits.shape[1] :] / len(labels)


def perceptron_loss(logits: Floats, labels: Targets) -> tuple[float, Floats]:
    """By how much the right class was outscored. A step down its slope is the perceptron rule."""
    rows = np.arange(len(labels))
    scores, guesses = class_scores(logits), predict(logits)
    slope = np.zeros_like(scores)
    slope[rows, guesses] += 1
    slope[rows, labels] -= 1
    margins = scores[rows, guesses] - scores[rows, labels]
    return float(margins.mean()), slope[:, -logits.shape[1] :] / len(labels)


def squared_loss(outputs: Floats, values: Targets) -> tuple[float, Floats]:
    """(output − value)², for a network with one output."""
    errors = outputs - values[:, None]
    return float((errors**2).mean()), 2 * errors / len(values)
