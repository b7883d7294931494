import numpy as np


def softmax(z):
    """A numerically stable softmax."""
    e = np.exp(z - np.max(z))
    return e / e.sum(axis=1, keepdims=True)


def forward(X, weights, biases):
    for W, b in zip(weights, biases, strict=True):
        X = np.maximum(X @ W + b, 0)
    return X


def cross_entropy(logits, labels):
    rows = np.arange(len(labels))
    p = softmax(logits)[rows, labels]
    return -np.log(p + 1e-12).mean()


def sigmoid(z):
    return 1 / (1 + np.exp(-z))
