import numpy as np

np.set_printoptions(precision=3, suppress=True)

# B = k = 3: a square hides all three.
Z = np.array([[2.0, 1, 0], [0, 0, 0], [1, 3, 2]])
b = np.array([10, 20, 30])
E = np.exp(Z - Z.max(axis=1, keepdims=True))

print("1. bias (3,): right")
print(Z + b)
print("   bias (3, 1): wrong")
print(Z + b.reshape(3, 1))

right = E / E.sum(axis=1, keepdims=True)
no_axis = E / E.sum()
no_keepdims = E / E.sum(axis=1)

print("\nrow sums of softmax")
print("   right      ", right.sum(axis=1))
print("2. no axis    ", no_axis.sum(axis=1))
print("3. no keepdims", no_keepdims.sum(axis=1))

print("\nno keepdims, with other batch sizes")
for B in (1, 2):
    try:
        P = E[:B] / E[:B].sum(axis=1)
        print(f"B = {B}: row sums", P.sum(axis=1))
    except ValueError:
        print(f"B = {B}: ValueError")
