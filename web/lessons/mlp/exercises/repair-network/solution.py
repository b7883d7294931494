import numpy as np


def activation(z):
    return np.maximum(z, 0)


def init_weights(n_in, n_out, rng):
    he = np.sqrt(2 / n_in)
    return rng.normal(0, he, (n_in, n_out))


def softmax(Z):
    top = Z.max(axis=1, keepdims=True)
    E = np.exp(Z - top)
    total = E.sum(axis=1, keepdims=True)
    return E / total


def loss(logits, labels):
    rows = np.arange(len(labels))
    top = logits.max(axis=1)
    E = np.exp(logits - top[:, None])
    lse = top + np.log(E.sum(axis=1))
    return np.mean(lse - logits[rows, labels])


rng = np.random.default_rng(0)
H = rng.normal(size=(64, 16))
labels = rng.integers(3, size=64)
for _ in range(10):
    W = init_weights(16, 16, rng)
    H = activation(H @ W)
logits = H @ init_weights(16, 3, rng)

print("P[0]:", softmax(logits)[0])
print("loss:", loss(logits, labels))
print("ln 3:", np.log(3))
