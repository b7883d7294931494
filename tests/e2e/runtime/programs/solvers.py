import importlib

import numpy as np
import scipy

A = np.arange(9.0).reshape(3, 3) + np.eye(3)
print(scipy.optimize.minimize(scipy.optimize.rosen, [0, 0], method="L-BFGS-B").x.tolist())
print(importlib.import_module("scipy.stats").norm.ppf(0.975))
print(scipy.linalg.svd(A)[1].tolist(), scipy.linalg.expm(A / 9).tolist())
print(scipy.linalg.blas.zdotc([1j], [2]), scipy.linalg.blas.sdot([1.5], [3]))
print(scipy.special.roots_legendre(3)[0].tolist(), np.fft.fft([1, 2, 3]).tolist())
