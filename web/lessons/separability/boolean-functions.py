from itertools import product

import numpy as np

import bhaj

totals, separable = [], []
for n in (2, 3):
    corners = product([0, 1], repeat=n)
    X = np.array(list(corners))
    total = 2 ** (2**n)
    count = 0
    # Each y labels the corners anew.
    for y in product([0, 1], repeat=2**n):
        if bhaj.separate(X, y).separable:
            count += 1
        elif n == 2:
            print("no line for", y)
    print(f"{n} inputs: {count} of {total} separable")
    totals.append(total)
    separable.append(count)
