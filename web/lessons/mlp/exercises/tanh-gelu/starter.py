import numpy as np


def gelu_tanh(z):
    inner = z  # ?
    return 0.5 * z * (1 + np.tanh(inner))


z = np.array([-1.0, 0.0, 1.0])
print(gelu_tanh(z))
