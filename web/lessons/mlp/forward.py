import numpy as np

np.set_printoptions(precision=3, suppress=True)
rng = np.random.default_rng(42)
B = 6

# Invented orders, one to a row.
distance = rng.uniform(1, 25, B)  # km
price = rng.uniform(200, 5000, B)  # taka
earlier = rng.integers(0, 30, B)  # earlier orders
night = rng.integers(0, 2, B)  # 1 if ordered at night
y = rng.integers(0, 3, B)  # 0 early, 1 on time, 2 late
raw = np.column_stack([distance, price, earlier, night])

# Standardise. A constant column
# becomes zeros, not nan.
spread = raw.std(axis=0)  # (4,)
X = (raw - raw.mean(axis=0)) / np.where(spread > 0, spread, 1)


def layer(n_in, n_out):
    """He weights (n_in, n_out) and zero biases (n_out,)."""
    W = rng.normal(0, np.sqrt(2 / n_in), (n_in, n_out))
    return W, np.zeros(n_out)


W1, b1 = layer(4, 16)
W2, b2 = layer(16, 8)
W3, b3 = layer(8, 3)


def forward(X):  # (B, 4)
    H1 = np.maximum(0, X @ W1 + b1)  # (B, 16)
    H2 = np.maximum(0, H1 @ W2 + b2)  # (B, 8)
    logits = H2 @ W3 + b3  # (B, 3), no activation
    E = np.exp(logits - logits.max(axis=1, keepdims=True))
    P = E / E.sum(axis=1, keepdims=True)  # (B, 3)
    assert P.shape == (len(X), 3)
    return H1, H2, logits, P


H1, H2, logits, P = forward(X)
print("X ", X.shape)
print("W1", W1.shape, "b1", b1.shape, "-> H1", H1.shape)
print("W2", W2.shape, "b2", b2.shape, "-> H2", H2.shape)
print("W3", W3.shape, "b3", b3.shape, "-> logits", logits.shape)
parameters = sum(a.size for a in (W1, b1, W2, b2, W3, b3))
print("parameters:", parameters)

print("\nP", P.shape)
print(P)
print("row sums:", P.sum(axis=1))
print("labels:  ", y)

# Fine for small logits;
# section 6 has the safe way.
loss = -np.log(P[np.arange(B), y]).mean()
print(f"\nloss {loss:.3f}, ln 3 = {np.log(3):.3f}")
zeros = (H1 == 0).mean()
print(f"zeros in H1: {zeros:.0%}")
alone = forward(X[:1])[-1]  # (1, 3)
print("row 0 alone agrees:", np.allclose(alone, P[:1]))
