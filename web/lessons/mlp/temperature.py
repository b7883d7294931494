import numpy as np

np.set_printoptions(precision=4, suppress=True)
z = np.array([3.2, 1.3, 0.2])

rows = []
for T in (100, 2, 1, 0.5, 0.01):
    e = np.exp((z - z.max()) / T)
    rows.append(e / e.sum())
    print(f"T = {T:<4}", rows[-1])
P = np.array(rows)  # (5, 3)

# With no maximum subtracted,
# a small T is enough to overflow.
e = np.exp(z.astype(np.float32) / 0.01)
print("\nnaive, float32, T = 0.01:", e / e.sum(), sep="\n")
