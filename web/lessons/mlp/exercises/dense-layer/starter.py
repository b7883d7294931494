import numpy as np


def dense(X, W, b):
    # X (B, d), W (d, h), b (h,)
    return X  # ? (B, h)


X = np.array([[1.0, 2.0], [3.0, -4.0]])
W = np.array([[1, 0, -1], [2, 1, 0]])
b = np.array([0.5, -1.0, 2.0])
print(dense(X, W, b))
