import numpy as np


def softmax(Z):
    # Z (B, k) -> P (B, k)
    E = np.exp(Z)
    return E / E.sum()


Z = np.array([[1.0, 2.0], [0.0, 3.0]])
print(softmax(Z))
