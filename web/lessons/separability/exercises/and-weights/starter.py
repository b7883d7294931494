import numpy as np

w = np.array([0.0, 0.0])
b = 0.0

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
y_hat = (X @ w + b > 0).astype(int)
print(y_hat)  # AND: [0 0 0 1]
