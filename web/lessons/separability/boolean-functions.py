from itertools import product

import numpy as np

totals, separable = [], []
for n in (2, 3):
    X = np.array(list(product([0, 1], repeat=n)))  # (2**n, n)
    # Small whole weights are enough for so few inputs.
    found = set()
    for w in product(range(-2, 3), repeat=n):
        for b in np.arange(-6.5, 7):
            found.add(tuple(X @ w + b > 0))
    totals.append(2 ** len(X))
    separable.append(len(found))
    print(f"{n} inputs: {len(found)} of {totals[-1]} separable")
