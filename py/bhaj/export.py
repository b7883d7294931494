"""A model written out as a program that needs nothing from Bhaj."""

from itertools import pairwise

import numpy as np

from bhaj.activations import Activation
from bhaj.arguments import Floats
from bhaj.features import FEATURES
from bhaj.model import Model, Scaling

# name: (the body of a NumPy function of z, the PyTorch module)
_ACTIVATIONS = {
    "sigmoid": ("0.5 + 0.5 * np.tanh(z / 2)", "nn.Sigmoid()"),
    "tanh": ("np.tanh(z)", "nn.Tanh()"),
    "relu": ("np.maximum(z, 0)", "nn.ReLU()"),
    "leaky_relu": ("np.where(z > 0, z, alpha * z)", "nn.LeakyReLU({alpha})"),
    "gelu": ("z * np.vectorize(math.erfc)(-z / math.sqrt(2)) / 2", "nn.GELU()"),
    "gelu_tanh": (
        "z * (1 + np.tanh(np.sqrt(2 / np.pi) * (z + 0.044715 * z**3))) / 2",
        'nn.GELU(approximate="tanh")',
    ),
    "silu": ("z * (0.5 + 0.5 * np.tanh(z / 2))", "nn.SiLU()"),
    "step": ("np.where(z > 0, 1.0, 0.0)", "Step()"),
    "identity": ("z", "nn.Identity()"),
}
_STEP_MODULE = (
    "class Step(nn.Module):\n    def forward(self, z):\n        return (z > 0).to(z.dtype)"
)


def numpy_script(model: Model, digits: int | None = None) -> str:
    """A script whose `logits(points)` equals `model.logits`. `digits` rounds the weights."""
    net = model.net
    names = list(dict.fromkeys(f.name for f in net.activations))
    last = len(net.weights)
    forward = ["H = features(np.asarray(points, dtype=float))"]
    forward += [f"H = {_call(f, f'H @ W{i} + b{i}')}" for i, f in enumerate(net.activations, 1)]
    return _join(
        _heading(model, "import math\n\n" * ("gelu" in names) + "import numpy as np", digits),
        *(_numpy_activation(name) for name in names),
        _features(model, "np"),
        _function("logits(points)", *forward, f"return H @ W{last} + b{last}"),
        _predict(model),
        _parameters(model, "np.array({})", digits),
        _example(model, "{}"),
    )


def torch_script(model: Model) -> str:
    """A script that builds the same network as a `torch.nn.Sequential`."""
    net = model.net
    modules = [f"nn.Linear({n_in}, {n_out})," for n_in, n_out in pairwise(net.sizes)]
    for i, f in enumerate(net.activations):
        modules[i] += f"\n    {_ACTIVATIONS[f.name][1].format(alpha=f.alpha)},"
    copies = [
        f"    net[{2 * i}].weight.copy_(W{i + 1}.T)\n    net[{2 * i}].bias.copy_(b{i + 1})"
        for i in range(len(net.weights))
    ]
    return _join(
        _heading(model, "import torch\nfrom torch import nn", None),
        _STEP_MODULE * any(f.name == "step" for f in net.activations),
        _features(model, "torch"),
        _function("logits(points)", "return net(features(points))"),
        _predict(model),
        _parameters(model, "torch.tensor({})", None),
        "net = nn.Sequential(\n    " + "\n    ".join(modules) + "\n)",
        "# Each W above is (in, out), but nn.Linear keeps (out, in): hence the transposes.\n"
        "with torch.no_grad():\n" + "\n".join(copies),
        _example(model, "torch.tensor({})"),
    )


def _join(*parts: str) -> str:
    return "\n\n\n".join(filter(None, parts)) + "\n"


def _function(signature: str, *lines: str) -> str:
    return "\n    ".join([f"def {signature}:", *lines])


def _heading(model: Model, imports: str, digits: int | None) -> str:
    sizes = " -> ".join(map(str, model.net.sizes))
    rounded = f" Weights are rounded to {digits} digits." if digits else ""
    return f'"""A {sizes} network from Bhaj. Points are rows.{rounded}"""\n\n{imports}'


def _numpy_activation(name: str) -> str:
    arguments = "z, alpha" if name == "leaky_relu" else "z"
    return _function(f"{name}({arguments})", f"return {_ACTIVATIONS[name][0]}")


def _call(f: Activation, z: str) -> str:
    return f"{f.name}({z}, {f.alpha})" if f.name == "leaky_relu" else f"{f.name}({z})"


def _features(model: Model, library: str) -> str:
    lines = ["x1, x2 = points.T"]
    if model.scaling != Scaling():
        centre, scale = model.scaling.centre, model.scaling.scale
        lines += [f"x{i + 1} = (x{i + 1} - {centre[i]}) / {scale[i]}" for i in range(2)]
    columns = ", ".join(FEATURES[name].code for name in model.features)
    stacked = f"return np.column_stack([{columns}])".replace("np.", f"{library}.")
    return _function("features(points)", *lines, stacked)


def _predict(model: Model) -> str:
    if not model.classes:
        centre, scale = model.scaling.centre[2], model.scaling.scale[2]
        scaling = f" * {scale} + {centre}" if (centre, scale) != (0, 1) else ""
        return _function("predict(points)", f"return logits(points)[:, 0]{scaling}")
    winners = "[:, 0] > 0" if model.net.sizes[-1] == 1 else ".argmax(1)"
    return _function(
        "predict(points)",
        f"classes = {list(model.classes)!r}",
        f"return [classes[int(i)] for i in logits(points){winners}]",
    )


def _parameters(model: Model, constructor: str, digits: int | None) -> str:
    def row(numbers: Floats) -> str:
        values = numbers.astype(float).tolist()
        return repr([float(f"{value:.{digits}g}") for value in values] if digits else values)

    lines = []
    for i, (W, b) in enumerate(zip(model.net.weights, model.net.biases, strict=True), 1):
        rows = "".join(f"    {row(numbers)},\n" for numbers in W)
        lines.append(f"W{i} = " + constructor.format(f"[  # {W.shape}\n{rows}]"))
        lines.append(f"b{i} = " + constructor.format(row(b)))
    return "\n".join(lines)


def _example(model: Model, constructor: str) -> str:
    corners = np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]])
    points = corners * model.scaling.scale[:2] + model.scaling.centre[:2]
    return (
        f'if __name__ == "__main__":\n    points = {constructor.format(points.tolist())}\n'
        "    print(logits(points))\n    print(predict(points))"
    )
