import bhaj

# ReLU(x), ReLU(-x)
first = [[1, -1]]
# u = 2|x| - 1 -> ReLU(u), ReLU(-u)
fold = [[2, -2], [2, -2]]
shift = [-1, 1]
# 2|x| - 1
last = [[2], [2]]

weights = [first, fold, fold, fold, last]
biases = [[0, 0], shift, shift, shift, [-1]]

net = bhaj.MLP(weights, biases)
regions = bhaj.regions_1d(net, (-1, 1))
print(regions.linear_count)
