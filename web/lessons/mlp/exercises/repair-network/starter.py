import numpy as np


def activation(z):
    return 1 / (1 + np.exp(-z))


def init_weights(n_in, n_out, rng):
    return rng.normal(0, 1, (n_in, n_out))


def softmax(Z):
    E = np.exp(Z)
    return E / E.sum()


def loss(logits, labels):
    rows = np.arange(len(labels))
    P = softmax(logits)
    return -np.log(P[rows, labels]).mean()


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
