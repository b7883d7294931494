import numpy as np
from scipy import special

np.set_printoptions(precision=4, suppress=True)


def naive_softmax(Z):  # (B, k) -> (B, k)
    E = np.exp(Z)
    return E / E.sum(axis=1, keepdims=True)


def softmax(Z):  # (B, k) -> (B, k)
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)


def logsumexp(Z):  # (B, k) -> (B, 1)
    m = Z.max(axis=1, keepdims=True)
    return m + np.log(np.exp(Z - m).sum(axis=1, keepdims=True))


ordinary = [3.2, 1.3, 0.2]
huge = [1000, 999, 998]
tiny = [-1000, -1001, -1002]
Z = np.array([ordinary, huge, tiny])  # (3, 3)

naive = naive_softmax(Z)
nans = int(np.isnan(naive).sum())
print("naive softmax", naive, sep="\n")
print("LSE", np.log(np.exp(Z).sum(axis=1)))

P, lse = softmax(Z), logsumexp(Z)
print("\nstable softmax", P, sep="\n")
print("LSE", lse.ravel())

assert np.allclose(P, special.softmax(Z, axis=1))
assert np.allclose(lse.ravel(), special.logsumexp(Z, axis=1))
print("SciPy agrees")

far = np.array([[0.0, -800.0]])
print("\nlog of softmax", np.log(softmax(far))[0])
print("log-softmax   ", (far - logsumexp(far))[0])

print()
for z in (88, 89):
    print(f"float32 exp({z}) = {np.exp(np.float32(z)):.4e}")
