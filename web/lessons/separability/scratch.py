import numpy as np

import bhaj

# Change the points or their labels.
X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
y = np.array([0, 1, 1, 1])

verdict = bhaj.separate(X, y)
if verdict.separable:
    print("a line: w =", verdict.w.round(3))
    print("        b =", round(verdict.b, 3))
else:
    print("no line: both hulls hold", verdict.witness.point)
