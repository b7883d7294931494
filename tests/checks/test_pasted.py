import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bhaj.checks import page
from bhaj.checks.cleaning import MAX_CHARACTERS, clean

CODE = """\
import numpy as np

def relu(z, mode="fast"):
    return np.maximum(z, 0 - 0)
"""
LINES = CODE.splitlines()


def checked(code, function="", **options):
    """What the checker page does: (the task that it proposed, the codes that it found)."""
    found = page.survey(code, function)
    assert not found["problem"]
    namespace = {}
    exec(found["program"], namespace)
    task = next(f.task for f in found["functions"] if f.name == found["chosen"])
    report = page.check_pasted(namespace, found["chosen"], task, options)
    return task, [finding["code"] for finding in report["findings"]]


@pytest.mark.parametrize(
    "pasted",
    [
        CODE,
        CODE.replace("\n", "\r\n"),
        f"Sure! Here’s the code:\n\n```python\n{CODE}```\n\nIt prints:\n\n```\n[0. 1.]\n```\nBye.",
        f"```bash\npip install numpy\n```\n~~~py\n{CODE}~~~",
        f"```python\n{LINES[0]}\n```\nthen\n```\n{LINES[2]}\n{LINES[3]}",
        f"{CODE}```\nThat's all.",
        "1. Do this:\n   ```python\n" + "".join(f"   {line}\n" for line in LINES) + "   ```",
        f"Here is a ReLU (in NumPy):\npython\nCopy code\n{CODE}\nIt doesn't change its input.",
        f"নিচে কোডটি দেওয়া হলো:\n{CODE}\n**ব্যাখ্যা:** এটি ReLU।\n- `z` হলো input",
        f">>> {LINES[0]}\n>>> {LINES[2]}\n... {LINES[3]}\n...\n>>> # done\narray([0., 1.])",
        f"Try it:\n```pycon\n>>> {LINES[0]}\n>>> {LINES[2]}\n... {LINES[3]}\n```",
        f"In [1]: {LINES[0]}\nIn [2]: {LINES[2]}\n   ...: {LINES[3]}\nOut[2]: 3",
        "\n".join(f"{number} {line}" for number, line in enumerate(LINES, 9)),
        "\n".join(f"    {line}" for line in LINES),
        f"%matplotlib inline\n!pip install numpy\n{CODE}",
        CODE.replace('"fast"', "“fast”").replace("-", "−").replace("0", "০"),
        CODE.replace('"fast"', "‘fast’").replace("    ", "\u00a0" * 4).replace("z,", "z\u200b,"),
    ],
)
def test_the_code_is_recovered_with_its_line_numbers(pasted):
    cleaned = clean(pasted)
    assert ast.dump(ast.parse(cleaned)) == ast.dump(ast.parse(CODE))
    line = ast.parse(cleaned).body[-1].lineno
    assert "def relu" in pasted.splitlines()[line - 1].replace("\u00a0", " ")


def test_python_is_left_as_it_is():
    code = 'def f(z):\n    """It’s “fine”:\n\n```\n>>> f(১)\n```\n"""\n'
    assert clean(code) == code


PIECES = ["```", "```python", ">>> ", "... ", "def f(z):", "    return z", "\n", "\n", "“", "’"]
PIECES += ["1 ", "class A:", "x = ", "(", ")", "\0", "\f", "\t", "%", "Hello there", "'''", "\\"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_any_text_keeps_its_lines_and_gets_an_answer(pasted):
    assert clean(pasted).count("\n") == pasted.replace("\r\n", "\n").replace("\r", "\n").count("\n")
    found = page.survey(pasted)
    assert bool(found["problem"]) != bool(found["functions"])


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("", "no function"),
        ("x" * (MAX_CHARACTERS + 1), "at most 100,000"),
        ("Look:\n\ndef f(z)\n    return z", "line 3"),
        ("def f(z): return " + "-" * 50_000 + "z", "cannot read"),
        ("".join(f"def f{i}(): 0\n" for i in range(501)), "more than 500"),
        ("import numpy\nimport torch.nn as nn\ndef relu(z): return nn.ReLU()(z)", "torch (line 2)"),
        ("def relu(z):\n    from jax import nn\n    return nn.relu(z)", "jax (line 2)"),
    ],
    ids=range(7),
)
def test_what_cannot_be_checked_is_explained(code, said):
    assert said in page.survey(code)["problem"]


def test_only_what_the_function_needs_is_run():
    code = """
import numpy as np, functools
import torch
try:
    from numba import njit
except ImportError:
    njit = lambda f: f
TABLE = {}
TABLE["floor"] = 1
TABLE.update(floor=0)
z = torch.ones(3)
def floor(): return TABLE["floor"]
@njit
def relu(z):
    return np.maximum(z, floor())
while True:
    print(relu(z), input())
"""
    assert checked(code) == ("relu", [])
    assert checked("def relu(z):\n    return np.maximum(z, 0)") == ("relu", [])


@pytest.mark.parametrize(
    ("signature", "task"),
    [
        ("stable_softmax(x, axis)", "softmax"),
        ("logSoftmax(z)", "log_softmax"),
        ("log_sum_exp(z)", "logsumexp"),
        ("softmax_cross_entropy(a, b)", "cross_entropy"),
        ("objective(logits, labels)", "cross_entropy"),
        ("LeakyReLU(z)", "leaky_relu"),
        ("gelu_approx(z)", "gelu_tanh"),
        ("swish(z)", "silu"),
        ("d_sigmoid(z)", "sigmoid_derivative"),
        ("dtanh(z)", "tanh_derivative"),
        ("relu_prime(z)", "relu_derivative"),
        ("leaky_relu(z, negative_slope)", "leaky_relu"),
        ("relu_forward(z)", "relu"),
        ("linear_forward(A, W, b)", "dense"),
        ("forward(X, W, b)", "dense"),
        ("f(X, weights, biases)", "forward"),
        ("mlp_forward(X, params)", "forward"),
        ("num_params(sizes)", "count_parameters"),
        ("init_layer(n_in, n_out)", None),
        ("test_softmax()", None),
        ("softmax_backward(g)", None),
        ("helper(z)", None),
    ],
)
def test_a_task_is_proposed_from_the_name_and_signature(signature, task):
    (proposal,) = page.survey(f"def {signature}: raise SystemExit")["functions"]
    assert proposal.task == task


def test_the_first_function_with_a_task_is_chosen_unless_another_is_asked_for():
    code = "def helper(): 0\nsigmoid = lambda z: z\ndef forward(X, params): return sigmoid(X)"
    assert page.survey(code)["chosen"] == page.survey(code, "gone")["chosen"] == "sigmoid"
    found = page.survey(code, "forward")
    assert (found["chosen"], found["functions"][2].activation) == ("forward", "sigmoid")


LISTS = """
import numpy as np
class MLP:
    def __init__(self, sizes, seed=0):
        self.weights = [np.zeros(shape) for shape in zip(sizes, sizes[1:])]
        self.biases = [np.zeros((1, n)) for n in sizes[1:]]
        self.dW = [np.zeros_like(W) for W in self.weights]
    @staticmethod
    def relu(z):
        return np.maximum(z, 0)
    def softmax(self, z):
        return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)
    def forward(self, X):
        for W, b in zip(self.weights, self.biases):
            Z = X @ W + b
            X = self.relu(Z)
        return Z
    def num_parameters(self):
        return sum(W.size for W in self.weights)
"""
TWO_LAYERS = """
import numpy as np
class Net:
    def __init__(self, n_in, n_hidden, n_out):
        self.W1, self.b1 = np.ones((n_hidden, n_in)), np.zeros(n_hidden)
        self.W2, self.b2 = np.ones((n_out, n_hidden)), np.zeros(n_out)
    def __call__(self, x):
        return np.maximum(x @ self.W1.T + self.b1, 0) @ self.W2.T + self.b2
    def count_params(self):
        return sum(array.size for array in vars(self).values())
"""
LAYER_OBJECTS = """
import numpy as np
class Dense:
    def __init__(self, n_in, n_out):
        self.weight, self.bias = np.ones((n_in, n_out)), np.zeros(n_out)
    def forward(self, x):
        return x @ self.weight + self.bias
class Network:
    def __init__(self, input_size, hidden_sizes, output_size):
        sizes = [input_size] + hidden_sizes + [output_size]
        self.layers = [Dense(a, b) for a, b in zip(sizes, sizes[1:])]
    def forward(self, x):
        for layer in self.layers:
            x = np.maximum(layer.forward(x), 0)
        return x
class Given:
    def __init__(self, weights, biases):
        self.weights, self.biases = weights, biases
    def forward(self, x):
        for W, b in zip(self.weights, self.biases):
            x = x @ W + b
        return x
class Opaque:
    def forward(self, x):
        return x
"""


@pytest.mark.parametrize(
    ("code", "method", "options", "task", "codes"),
    [
        (LISTS, "MLP.forward", {}, "forward", []),
        (LISTS, "MLP.relu", {}, "relu", []),
        (LISTS, "MLP.softmax", {}, "softmax", ["no-max"]),
        (LISTS, "MLP.num_parameters", {}, "count_parameters", ["biases-not-counted"]),
        (TWO_LAYERS, "Net.__call__", {"convention": "out_in"}, "forward", []),
        (TWO_LAYERS, "Net.__call__", {}, "forward", ["transposed-weights"]),
        (TWO_LAYERS, "Net.count_params", {}, "count_parameters", []),
        (LAYER_OBJECTS, "Dense.forward", {}, "dense", []),
        (LAYER_OBJECTS, "Network.forward", {}, "forward", ["relu-on-output"]),
        (LAYER_OBJECTS, "Given.forward", {}, "forward", ["missing-activation"]),
        (LAYER_OBJECTS, "Opaque.forward", {}, "forward", ["raises"]),
    ],
    ids=range(11),
)
def test_a_method_is_checked_with_our_weights_in_its_object(code, method, options, task, codes):
    assert checked(code, method, **options) == (task, codes)
