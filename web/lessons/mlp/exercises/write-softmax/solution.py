import numpy as np


def softmax(Z):
    # Z (B, k) -> P (B, k)
    top = Z.max(axis=1, keepdims=True)
    E = np.exp(Z - top)
    total = E.sum(axis=1, keepdims=True)
    return E / total


Z = np.array([[1.0, 2.0], [0.0, 3.0]])
print(softmax(Z))
