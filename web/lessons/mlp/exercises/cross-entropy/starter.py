import numpy as np


def cross_entropy(logits, labels):
    # logits (B, k), labels (B,)
    rows = np.arange(len(labels))
    z_y = logits[rows, labels]
    lse = 0  # ? (B,)
    return np.mean(lse - z_y)


logits = np.array([[3.2, 1.3, 0.2]])
labels = np.array([0])
print(cross_entropy(logits, labels))
