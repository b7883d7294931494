"""A dense layer and a whole forward pass."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

import numpy as np

from bhaj.activations import ACTIVATIONS
from bhaj.activations import activation as find_activation
from bhaj.arguments import shown
from bhaj.checks.calling import Caller
from bhaj.checks.report import written
from bhaj.checks.task import Array, Case, Function, Option, Task, Way, floats, integers, numbers
from bhaj.checks.tasks import logits
from bhaj.checks.tasks.packing import PACKINGS, Packing
from bhaj.messages import InputError

CONVENTIONS = ("in_out", "out_in", "columns")
_OUTPUTS = ("logits", "probabilities", "log_probabilities")
_DEPTHS = (2, 3, 4, 5)
_SLACK = 2e-5  # What float32 loses over a few layers.

_PRODUCTS = [Option("X @ W"), *(Option(how, "transposed-weights") for how in ("X @ W.T", "W @ X"))]
_BIASES = [
    Option("row"),
    Option("none", "bias-missing"),
    Option("column", "bias-wrong-axis"),
    Option("late", "bias-after-activation"),
]


def _layer(X: Array, W: Array, b: Array, product: str, bias: str, f: Function) -> Array:
    """X (B, d), W (d, h), b (h,) -> (B, h), when no mistake is made."""
    Z = W @ X if product == "W @ X" else X @ (W.T if product == "X @ W.T" else W)
    if bias == "late":
        return np.asarray(f(Z) + b)
    return np.asarray(f(Z if bias == "none" else Z + (b[:, None] if bias == "column" else b)))


def _forward(
    X: Array,
    weights: list[Array],
    biases: list[Array],
    product: str,
    bias: str,
    hidden: tuple[Function, int | None],
    activate_output: bool,
    head: Function,
) -> Any:
    f, skipped = hidden
    last = len(weights) - 1
    for i, (W, b) in enumerate(zip(weights, biases, strict=True)):
        active = activate_output if i == last else skipped is None or i != skipped % last
        product_here = "X @ W.T" if product == {0: "first", last: "last"}.get(i) else product
        bias_here = "none" if bias == "not last" and i == last else bias
        X = _layer(X, W, b, product_here, bias_here, f if active else _same)
    return head(X)


def _same(Z: Array) -> Array:
    return Z


def _activations(wanted: list[str]) -> list[Option]:
    """The wanted activations, then none at all, then the others."""
    others = [name for name in ACTIVATIONS if name not in (*wanted, "identity", "step")]
    names = {"wanted": wanted[-1]}
    return [
        *(Option(find_activation(name)) for name in wanted),
        Option(_same, "missing-activation", names),
        *(Option(ACTIVATIONS[n], "other-activation", {"name": n, **names}) for n in others),
    ]


def _heads(output: str | None) -> list[Option]:
    """What follows the last layer. Unless `output` names one, all three are right."""
    heads = dict(
        zip(_OUTPUTS, (_same, logits.probabilities, logits.log_probabilities), strict=True)
    )
    usual = output or "logits"
    options = [
        Option(head, "other-output", {"name": name, "wanted": output})
        if output and name != output
        else Option(head, note=None if output else f"note.{name}")
        for name, head in sorted(heads.items(), key=lambda entry: entry[0] != usual)
    ]
    if output in (None, "probabilities"):
        options += [
            Option(partial(logits.probabilities, **slip), code, mends_to=logits.probabilities)
            for code, slip in logits.SOFTMAX_SLIPS
        ]
    return options


def _network(seed: int, batch: int, *sizes: int) -> Case:
    shapes = list(enumerate(pairwise(sizes), 10 * seed))
    inputs = {
        "X": numbers(seed, batch, sizes[0], limit=2),
        "weights": [numbers(i, *shape, limit=1) for i, shape in shapes],
        "biases": [numbers(1000 + i, shape[1], limit=1) for i, shape in shapes],
    }
    return Case(inputs, slack=_SLACK)


def _chain(depth: int, X: Array, last: list[float], bias: list[float], **more: Any) -> Case:
    """A network of one unit a layer, which hands x on to two outputs."""
    weights = [floats([[1]])] * (depth - 1) + [floats([last])]
    biases = [floats([0.5]) for _ in range(depth - 1)] + [floats(bias)]
    return Case({"X": X, "weights": [W.copy() for W in weights], "biases": biases}, **more)


def _with_large_logits(square: Case) -> Case:
    """For a function whose other mistakes let it answer for square layers only."""
    *hidden, last = square.inputs["biases"]
    return Case({**square.inputs, "biases": [*hidden, last + 1000]}, "large", slack=0.001)


@cache
def _forward_cases() -> list[Case]:
    cases = []
    for depth in _DEPTHS:
        cases += [
            *(_chain(depth, floats([[x]]), [1, -1], [1, -2]) for x in (1, -2)),
            _network(1, 1, *[2] * (depth + 1)),
            _network(2, 2, *[2] * (depth + 1)),
            _network(3, 4, *[4] * (depth + 1)),
            _network(4, 2, *[3, 6, 7, 8, 5][:depth], 4),
        ]
    cases.append(_network(5, 6, 4, 16, 8, 3))
    for depth in _DEPTHS:
        chain = partial(_chain, depth, slack=0.001)
        cases += [
            chain(integers([[1]]), [0.5, -0.25], [1, -2], kind="integer"),
            *(chain(floats([[x]]), [0.001, -0.001], [0, 0], kind="saturated") for x in (1e3, -1e3)),
            *(chain(floats([[1]]), [1, -1], [b, b], kind="large") for b in (1000, -1000)),
            _with_large_logits(_network(1, 1, *[2] * (depth + 1))),
            chain(floats([[1]]), [1, -1], [0, -800], kind="tiny"),
            chain(floats([[1], [1000]]), [1, 1], [0, 1], kind="apart"),
        ]
    return cases


def _dense_cases() -> list[Case]:
    def case(X: Array, W: Any, b: Any, **more: Any) -> Case:
        return Case({"X": X, "W": floats(W), "b": floats(b)}, **more)

    sizes = [(2, 2, 2), (1, 3, 2), (2, 3, 2), (3, 2, 2), (4, 4, 4), (5, 3, 4)]
    return [
        *(case(floats([[x]]), [[2]], [1]) for x in (1, -1)),
        case(floats([[1, 2]]), [[1, 2], [3, 4]], [0, 0]),
        case(floats([[1], [2]]), [[1, 1]], [10, 20]),
        *(
            case(numbers(i, B, d), numbers(10 + i, d, h), numbers(20 + i, h), slack=_SLACK)
            for i, (B, d, h) in enumerate(sizes)
        ),
        case(integers([[1]]), [[0.5]], [0.25], kind="integer"),
        *(case(floats([[x]]), [[1]], [0], kind="saturated") for x in (1000, -1000)),
    ]


def _symptom(case: Case, result: Array | None, found: Collection[str]) -> str | None:
    if case.kind == "saturated":
        return "overflow" if result is None or not np.isfinite(result).all() else None
    return None if "overflow" in found else logits.symptom(case, result, found)


def _shapes(convention: str) -> list[tuple[Function, Function, Function]]:
    """How X, W and b look to a function of this convention. A bias may be 2-D as well."""
    _require("convention", convention, CONVENTIONS)
    X = _transposed if convention == "columns" else _same
    W = _same if convention == "in_out" else _transposed
    return [(X, W, lambda b: b[:, None]), (X, W, _same)] if X is _transposed else [(X, W, _same)]


def _transposed(array: Array) -> Array:
    return array.T.copy()


def _require(option: str, value: object, known: Collection[str]) -> None:
    if value not in known:
        got, choices = shown(value), ", ".join(known)
        raise InputError("check.bad_option", field=option, option=option, got=got, known=choices)


def _packed(
    pack: Packing, shapes: tuple[Function, ...], X: Array, weights: Any, biases: Any
) -> dict[str, Any]:
    as_X, as_W, as_b = shapes
    return {"X": as_X(X), **pack([as_W(W) for W in weights], [as_b(b) for b in biases])}


def _only_depth(caller: Caller, way: Way) -> int | None:
    """The number of layers that the function is written for, unless it takes any."""
    runs = [caller.run(way, _network(3, 3, *[3] * (depth + 1))) for depth in _DEPTHS]
    for depth, (run, deeper) in zip(_DEPTHS, pairwise(runs), strict=False):
        if not run.error:
            # Nobody means to ignore the end of a list, but W3 in a dictionary is simply not read.
            unread = way.note == "note.named" and written(run.part(0)) == written(deeper.part(0))
            return depth if unread or isinstance(deeper.error, TypeError | ValueError) else None
    return None


def dense_task(activation: str | None = None, convention: str = "in_out") -> Task:
    """With no activation named, XW + b and ReLU(XW + b) are both right."""
    options = _activations(
        [find_activation(activation).name] if activation else ["identity", "relu"]
    )
    if not activation:
        options[:2] = [
            replace(option, note=f"note.dense_{option.how.name}") for option in options[:2]
        ]

    def way(as_X: Function, as_W: Function, as_b: Function) -> Way:
        return Way(
            lambda X, W, b: {"X": as_X(X), "W": as_W(W), "b": as_b(b)},
            columns=convention == "columns",
        )

    ways = [way(*shapes) for shapes in _shapes(convention)]
    return Task(
        "dense",
        "(X, W, b)",
        "mlp/#batch",
        _dense_cases(),
        {"product": _PRODUCTS, "bias": _BIASES, "f": options},
        _layer,
        lambda _: ways,
        _symptom,
        activation=find_activation(activation or "relu").name,
    )


def forward_task(
    activation: str = "relu", convention: str = "in_out", output: str | None = None
) -> Task:
    name, all_shapes = find_activation(activation).name, _shapes(convention)
    if output is not None:
        _require("output", output, _OUTPUTS)
    hidden = [replace(option, how=(option.how, None)) for option in _activations([name])]
    # The activation may be left out of just the first or the last hidden layer, too.
    hidden += [replace(hidden[1], how=(find_activation(name), skipped)) for skipped in (0, -1)]
    steps = {
        "product": [*_PRODUCTS, *(Option(end, "transposed-weights") for end in ("first", "last"))],
        "bias": [*_BIASES, Option("not last", "bias-missing")],
        "hidden": hidden,
        "activate_output": [Option(False), Option(True, "relu-on-output", {"name": name})],
        "head": _heads(output),
    }

    def ways(fn: Function) -> Iterator[Way]:
        for pack, note in PACKINGS:
            for shapes in all_shapes:
                way = Way(partial(_packed, pack, shapes), note, columns=convention == "columns")
                yield replace(way, depth=_only_depth(Caller(fn, name), way))

    return Task(
        "forward",
        "(X, weights, biases)",
        "mlp/#forward-pass",
        _forward_cases(),
        steps,
        _forward,
        ways,
        _symptom,
        every_part=True,
        activation=name,
    )
