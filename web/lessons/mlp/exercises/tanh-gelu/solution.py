import numpy as np


def gelu_tanh(z):
    cubic = z + 0.044715 * z**3
    inner = np.sqrt(2 / np.pi) * cubic
    return 0.5 * z * (1 + np.tanh(inner))


z = np.array([-1.0, 0.0, 1.0])
print(gelu_tanh(z))
