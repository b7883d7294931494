import numpy as np

# W1[:, 0] -> h1,  W1[:, 1] -> h2
W1 = np.array([[1, -1], [-1, 1]])
b1 = np.array([-0.5, -0.5])
w2 = np.array([1.0, 1.0])
b2 = -0.5

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
H = (X @ W1 + b1 > 0).astype(int)
y_hat = (H @ w2 + b2 > 0).astype(int)
print(H)
print(y_hat)  # XOR: [0 1 1 0]
