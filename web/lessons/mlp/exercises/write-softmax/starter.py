import numpy as np


def softmax(Z):
    # Z (B, k) -> P (B, k)
    E = np.exp(Z)
    return E / E.sum()


Z = np.array([[3.2, 1.3, 0.2], [1, 2, 3]])
print(softmax(Z))
