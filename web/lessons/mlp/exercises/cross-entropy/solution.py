import numpy as np


def cross_entropy(logits, labels):
    # logits (B, k), labels (B,)
    rows = np.arange(len(labels))
    z_y = logits[rows, labels]
    top = logits.max(axis=1)  # (B,)
    E = np.exp(logits - top[:, None])
    lse = top + np.log(E.sum(axis=1))
    return np.mean(lse - z_y)


logits = np.array([[3.2, 1.3, 0.2]])
labels = np.array([0])
print(cross_entropy(logits, labels))
