import numpy as np

import bhaj

# Change the sizes, the batch or the seed.
sizes = [4, 16, 8, 3]
net = bhaj.MLP.random(sizes, seed=0)
X = np.random.default_rng(0).normal(size=(2, sizes[0]))

print("parameters:", bhaj.count_parameters(sizes))
bhaj.softmax(net.logits(X)).round(3)
