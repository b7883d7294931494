import numpy as np


def step(z):
    return np.where(z > 0, 1, 0)


# The columns of the truth table.
x1 = np.array([0, 0, 1, 1])
x2 = np.array([0, 1, 0, 1])
xor = np.array([0, 1, 1, 0])

h1 = step(x1 + x2 - 0.5)  # OR
h2 = step(x1 + x2 - 1.5)  # AND
# OR, but not AND:
y_hat = step(h1 - h2 - 0.5)

print("x1 x2 | h1 h2 | y_hat  XOR")
for row in zip(x1, x2, h1, h2, y_hat, xor, strict=True):
    print("{:2} {:2} | {:2} {:2} | {:5} {:4}".format(*row))

correct = int((y_hat == xor).sum())
print(f"\n{correct} of 4 correct")
