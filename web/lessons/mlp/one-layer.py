import numpy as np

# (3, 2): km and thousands of taka.
X = np.array([[2, 0.5], [10, 1], [6, 4]])

# (2, 4): a column for each neuron.
W = np.array([[1, -1, 0.5, 0], [2, 3, -1, 1]])
b = np.array([-4, 1, 0, -2])  # (4,)

# One order and one neuron at a time,
slow = np.zeros((3, 4))
for i in range(3):
    for j in range(4):
        terms = X[i] * W[:, j]
        slow[i, j] = sum(terms) + b[j]

# and then all twelve at once.
Z = X @ W + b  # (3, 4)
H = np.maximum(0, Z)  # (3, 4)

print("Z", Z, "H", H, sep="\n")
print("the loops agree:", np.allclose(slow, Z))
