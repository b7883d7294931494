import numpy as np

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])  # (4, 2)


def predict(x, w, b):
    return np.where(x @ w + b > 0, 1, 0)


def train(name, y, epochs, rate=1.0):
    """Print every update, and return how many there were."""
    w, b, updates = np.zeros(2), 0.0, 0
    print(f"{name}\nepoch point   w1   w2    b  right")
    for epoch in range(1, epochs + 1):
        before = updates
        for x, label in zip(X, y, strict=True):
            error = label - predict(x, w, b)  # -1, 0 or 1
            if error == 0:
                continue
            w = w + rate * error * x
            b = b + rate * error
            updates += 1
            right = (predict(X, w, b) == y).sum()
            state = f"{w[0]:4g} {w[1]:4g} {b:4g}"
            print(f"{epoch:5} {x} {state}    {right}/4")
        if updates == before:
            print(f"settled after {updates} updates\n")
            return updates
    print(f"still wrong after {updates} updates\n")
    return updates


and_updates = train("AND", [0, 0, 0, 1], epochs=20)
xor_updates = train("XOR", [0, 1, 1, 0], epochs=5)
