import numpy as np

# Three orders, two features: km, thousands of taka.
X = np.array([[2.0, 0.5], [10.0, 1.0], [6.0, 4.0]])  # (3, 2)

# Four neurons: one column of W and one entry of b each.
W = np.array([[1, -1, 0.5, 0], [2, 3, -1, 1]])  # (2, 4)
b = np.array([-4, 1, 0, -2])  # (4,)

# One order and one neuron at a time ...
slow = np.zeros((3, 4))
for i in range(3):
    for j in range(4):
        slow[i, j] = sum(X[i] * W[:, j]) + b[j]

# ... and all twelve at once.
Z = X @ W + b  # (3, 4)
H = np.maximum(0, Z)  # (3, 4)

print("Z", Z, "H", H, sep="\n")
print("the loops agree:", np.allclose(slow, Z))
