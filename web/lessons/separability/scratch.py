import numpy as np

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
w, b = np.array([1, 1]), -0.5
print(X @ w + b > 0)
