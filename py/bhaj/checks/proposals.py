"""List the functions in some code, and guess from names and signatures what each is for."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from bhaj.checks.calling import role

# Matched in order against a name in snake_case.
_TASKS = {
    "count_parameters": r"(count|num|n|total|number)_\w*param|param\w*_(count|total)",
    "cross_entropy": r"cross_?entropy|xent|(^|_)(ce|nll|loss)($|_)",
    "log_softmax": r"log_?soft_?max",
    "logsumexp": r"log_?sum_?exp|(^|_)lse($|_)",
    "softmax": r"soft_?max",
    "forward": r"^(?!dense|linear|affine|layer).*(forward|predict|mlp|network|logits|inference)",
    "dense": r"dense|linear|affine|layer|(^|_)fc($|_)",
}
_ACTIVATIONS = {
    "leaky_relu": r"leaky|lrelu",
    "gelu_tanh": r"gelu\w*(tanh|approx|new|fast)|(tanh|approx|new|fast)\w*gelu",
    "gelu": r"gelu",
    "silu": r"silu|swish",
    "relu": r"relu",
    "sigmoid": r"sigmoid|logistic|expit",
    "tanh": r"tanh",
    "step": r"^(unit_|binary_)?step|heaviside",
}
_DERIVATIVE = r"deriv|prime|grad|slope|backward|^d_?(?=[glrst])|_d$"
_LONGEST_NAME = 100  # The patterns would be slow on a name of thousands of letters.
_NOT_A_TASK = r"^(test|init|make|build|create|plot|show|print|check|train|main)($|_)"


@dataclass(frozen=True)
class Proposal:
    name: str  # "softmax", or "MLP.forward"
    parameters: list[str]
    task: str | None
    activation: str | None  # The one whose name the function uses, if there is just one.


def propose(tree: ast.Module) -> list[Proposal]:
    """A name that is defined twice stands for its last definition, as it does in Python."""
    found = {}
    activation_used = cache(_activation_used)  # A class is read once, not once for each method.
    for name, node, owner in _functions(tree):
        parameters = [arg.arg for arg in (*node.args.posonlyargs, *node.args.args)]
        parameters = parameters[1:] if parameters[:1] in (["self"], ["cls"]) else parameters
        used = activation_used(node) or (owner and activation_used(owner))
        found[name] = Proposal(name, parameters, _task(name, parameters), used or None)
    return list(found.values())


def _functions(
    tree: ast.Module,
) -> Iterator[tuple[str, ast.FunctionDef | ast.Lambda, ast.ClassDef | None]]:
    for node in tree.body:
        match node:
            case ast.FunctionDef(name=name):
                yield name, node, None
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as function):
                yield name, function, None
            case ast.ClassDef():
                for method in node.body:
                    if isinstance(method, ast.FunctionDef) and not re.match(
                        r"__(?!call__)", method.name
                    ):
                        yield f"{node.name}.{method.name}", method, node


def _snake(name: str) -> str:
    name = re.sub(r"(?i)(re|ge|si)lu", lambda found: found[0].title(), name[-_LONGEST_NAME:])
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_")


def _first(patterns: dict[str, str], name: str) -> str | None:
    return next((key for key, pattern in patterns.items() if re.search(pattern, name)), None)


def _task(full_name: str, parameters: list[str]) -> str | None:
    owner, _, name = map(_snake, full_name.rpartition("."))
    if owner and name in ("forward", "call"):  # Dense.forward is a dense layer.
        name = owner if _first(_TASKS | _ACTIVATIONS, owner) else "forward"
    if re.search(_NOT_A_TASK, name):
        return None
    derivative = re.search(_DERIVATIVE, name)
    roles = {role(parameter) for parameter in parameters}
    task = _first(_TASKS, name)
    if not derivative and roles >= {"X", "W", "b"}:
        several = any(parameter.lower() in ("weights", "ws", "biases") for parameter in parameters)
        return "forward" if several and task != "dense" else "dense"
    if (activation := _first(_ACTIVATIONS, name)) and task in (None, "forward"):
        return activation + "_derivative" * bool(derivative)
    if derivative:
        return None
    by_signature = {"cross_entropy": {"logits", "labels"}, "forward": {"X", "params"}}
    return task or next((key for key, needed in by_signature.items() if roles >= needed), None)


def _activation_used(definition: ast.AST) -> str | None:
    names = (getattr(n, "id", None) or getattr(n, "attr", "") for n in ast.walk(definition))
    used = {_first(_ACTIVATIONS, _snake(name)) for name in set(names)} - {None, "step"}
    return used.pop() if len(used) == 1 else None
