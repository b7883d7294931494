import bhaj

# ReLU(x), ReLU(-x)
first = [[1, -1]]
# 2|x| - 1
last = [[2], [2]]

weights = [first, last]
biases = [[0, 0], [-1]]

net = bhaj.MLP(weights, biases)
regions = bhaj.regions_1d(net, (-1, 1))
print(regions.linear_count)
