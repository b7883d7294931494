import numpy as np

import bhaj

# Change the sizes, batch or seed.
sizes = [4, 16, 8, 3]
net = bhaj.MLP.random(sizes, seed=0)
rng = np.random.default_rng(0)
X = rng.normal(size=(2, sizes[0]))

print("parameters:", bhaj.count_parameters(sizes))
bhaj.softmax(net.logits(X)).round(3)
