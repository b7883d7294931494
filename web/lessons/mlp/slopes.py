import matplotlib.pyplot as plt
import numpy as np
from scipy.special import erf


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def cdf(z):  # Phi: the area under the bell, left of z
    return 0.5 * (1 + erf(z / np.sqrt(2)))


def bell(z):  # phi: the height of the bell at z
    return np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)


f = {
    "sigmoid": sigmoid,
    "tanh": np.tanh,
    "ReLU": lambda z: np.maximum(0, z),
    "Leaky": lambda z: np.where(z > 0, z, 0.1 * z),
    "GELU": lambda z: z * cdf(z),
    "SiLU": lambda z: z * sigmoid(z),
}
slope = {
    "sigmoid": lambda z: sigmoid(z) * (1 - sigmoid(z)),
    "tanh": lambda z: 1 - np.tanh(z) ** 2,
    "ReLU": lambda z: np.where(z > 0, 1.0, 0.0),
    "Leaky": lambda z: np.where(z > 0, 1.0, 0.1),
    "GELU": lambda z: cdf(z) + z * bell(z),
    "SiLU": lambda z: sigmoid(z) * (1 + z * (1 - sigmoid(z))),
}

z = np.array([-6, -3, -1, -0.5, 0.5, 1, 3, 6])
table = np.array([slope[name](z) for name in f]).T  # (8, 6)
print("   z", *(f"{name:>6}" for name in f))
for point, row in zip(z, table, strict=True):
    print(f"{point:4g} ", *(f"{s:z6.3f}" for s in row))

# Check each formula: rise over run, across a tiny step.
delta = 1e-5
print("\nlargest gap from the central difference")
for name in f:
    measured = (f[name](z + delta) - f[name](z - delta)) / (2 * delta)
    gap = np.abs(measured - slope[name](z)).max()
    print(f"{name:8}{gap:.1e}")
    assert gap < 1e-10

grid = np.linspace(-6, 6, 601)
dashes = ["-", "--", "-", ":", "-.", (0, (5, 1, 1, 1, 1, 1))]
fig, (top, bottom) = plt.subplots(2, figsize=(4.6, 6))
for name, dash in zip(f, dashes, strict=True):
    top.plot(grid, f[name](grid), ls=dash, label=name)
    bottom.plot(grid, slope[name](grid), ls=dash)
for panel in (top, bottom):
    panel.axvspan(-6, -3, color="grey", alpha=0.15, lw=0)
    panel.axvspan(3, 6, color="grey", alpha=0.15, lw=0)
    panel.set(xlim=(-6, 6), xlabel="z")
top.set(title="value f(z)", ylim=(-1.3, 3))
bottom.set(title="slope f'(z)")
top.legend(loc="upper left")
fig.tight_layout()
plt.show()
