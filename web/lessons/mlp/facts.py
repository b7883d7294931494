"""The numbers that the prose quotes and no cell holds. This file is not shown."""

import math
from itertools import pairwise

import numpy as np

import bhaj


def by_layer(sizes):
    return [bhaj.count_parameters(pair) for pair in pairwise(sizes)]


def count_weights(sizes):
    return sum(n_in * n_out for n_in, n_out in pairwise(sizes))


# Counting
orders = [4, 16, 8, 3]
layers = by_layer(orders)
parameters = bhaj.count_parameters(orders)
weights = count_weights(orders)
flops = bhaj.count_flops(orders, batch=6)

digits = [784, 256, 128, 10]
digit_layers = by_layer(digits)
digit_parameters = bhaj.count_parameters(digits)
digit_first_share = digit_layers[0] / digit_parameters
digit_weights = count_weights(digits)
digit_flops = bhaj.count_flops(digits, batch=32)

quiz = [10, 32, 5]
quiz_layers = by_layer(quiz)
quiz_parameters = bhaj.count_parameters(quiz)
quiz_weights = count_weights(quiz)
quiz_sizes_added = sum(quiz)
quiz_with_input_biases = quiz_parameters + quiz[0]
quiz_wide, quiz_deep = bhaj.product_bound([10]), bhaj.product_bound([5, 5])
quiz_patterns = 2**10

# Activations
names = ["sigmoid", "tanh", "relu", "leaky_relu", "gelu", "silu"]
sigmoid, tanh, relu, _, gelu, silu = (bhaj.activation(name) for name in names)
slope_at_zero = [float(bhaj.activation(name).derivative(0.0)) for name in names]
# Indexed by z, from 0 to 6.
sigmoid_slope = sigmoid.derivative(np.arange(7.0))
tanh_slope = tanh.derivative(np.arange(7.0))
gelu_slope = gelu.derivative(np.arange(7.0))
ten_sigmoids_e7 = sigmoid_slope[0] ** 10 * 1e7
cdf_of_one = float(gelu(1.0))

z = np.linspace(-1.5, -0.5, 50_001)
gelu_dip, silu_dip = ([z[values.argmin()], values.min()] for values in (gelu(z), silu(z)))
z = np.linspace(-4, 4, 8001)
gelu_steepest = gelu.derivative(z).max()
gelu_gap = np.abs(bhaj.activation("gelu_tanh")(z) - gelu(z)).max()
relu_dot = relu(np.array([-2.0, 0, 3])) @ np.array([1, 2, 3])


def sigmoid_gain(width):
    """About how much one sigmoid layer with N(0, 1) weights scales a gradient."""
    rng = np.random.default_rng(0)
    H, slopes = rng.normal(size=(8, width)), []
    for _ in range(10):
        Z = H @ rng.normal(size=(width, width))
        H = sigmoid(Z)
        slopes.append(sigmoid.derivative(Z))
    return math.sqrt(width * np.mean(np.square(slopes)))


narrow_gain, wide_gain = sigmoid_gain(16), sigmoid_gain(256)


def first_loss(seed):
    """The loss that forward.py prints with another seed."""
    rng = np.random.default_rng(seed)
    columns = [rng.uniform(1, 25, 6), rng.uniform(200, 5000, 6)]
    raw = np.column_stack([*columns, rng.integers(0, 30, 6), rng.integers(0, 2, 6)])
    labels = rng.integers(0, 3, 6)
    spread = raw.std(axis=0)
    X = (raw - raw.mean(axis=0)) / np.where(spread > 0, spread, 1)
    Ws = [rng.normal(0, np.sqrt(2 / shape[0]), shape) for shape in pairwise(orders)]
    net = bhaj.MLP(Ws, [np.zeros(n) for n in orders[1:]])
    return bhaj.cross_entropy(net.logits(X), labels)


losses = np.array([first_loss(seed) for seed in range(1000)])
median_loss = np.median(losses)
share_above_two = np.mean(losses > 2)
# Indexed by k.
ln = [0.0, *(math.log(k) for k in range(1, 11))]

# Floats: float64, float32, float16
largest = [float(np.finfo(kind).max) for kind in (np.float64, np.float32, np.float16)]
largest_mantissa = [value / 10 ** math.floor(math.log10(value)) for value in largest]
exp_limit = [math.log(value) for value in largest]
exp_floor = math.log(np.finfo(np.float64).smallest_subnormal) - math.log(2)
exp_88_e38 = float(np.exp(np.float32(88))) / 1e38

# Softmax, step by step
logits = np.array([3.2, 1.3, 0.2])
shifted = logits - logits.max()
exps = np.exp(shifted)
exp_sum = exps.sum()
softmax_loss = bhaj.cross_entropy(logits[None], np.array([0]))
twice = bhaj.softmax(bhaj.softmax(logits))
twice_at_best = bhaj.softmax(np.array([1.0, 0, 0]))[0]
close_pair = bhaj.softmax(np.array([1000.0, 999]))
equal_pair = bhaj.softmax(np.array([1000.0, 1000]))
