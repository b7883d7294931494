from itertools import product

import numpy as np

import bhaj

totals, separable = [], []
for n in (2, 3):
    X = np.array(list(product([0, 1], repeat=n)))  # (2**n, n)
    # A Boolean function is one way to label the corners.
    labellings = list(product([0, 1], repeat=len(X)))
    count = 0
    for y in labellings:
        verdict = bhaj.separate(X, np.array(y))
        if verdict.separable:
            count += 1
        elif n == 2:
            print("no line for", y)
    print(f"{n} inputs: {count} of {len(labellings)} separable")
    totals.append(len(labellings))
    separable.append(count)
