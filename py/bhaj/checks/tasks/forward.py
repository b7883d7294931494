"""A whole forward pass."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

from bhaj.activations import activation as find_activation
from bhaj.checks.calling import Caller, SignatureError
from bhaj.checks.report import written
from bhaj.checks.task import Array, Case, Function, Option, Task, Way, floats, integers, numbers
from bhaj.checks.tasks import dense, logits
from bhaj.checks.tasks.activations import overflow
from bhaj.checks.tasks.conventions import Layout, layouts, require, without_batches
from bhaj.checks.tasks.packing import PACKINGS, Packing

_HEADS: dict[str, Function] = {
    "logits": dense.unchanged,
    "probabilities": logits.probabilities,
    "log_probabilities": logits.log_probabilities,
}
_DEPTHS = (2, 3, 4, 5)


def _forward(
    X: Array,
    weights: list[Array],
    biases: list[Array],
    product: str,
    bias: str,
    hidden: tuple[Function, slice],
    activate_output: bool,
    head: Function,
) -> Any:
    """`hidden` is the activation, and the hidden layers that have it."""
    f, activated = hidden
    last = len(weights) - 1
    for i, (W, b) in enumerate(zip(weights, biases, strict=True)):
        active = activate_output if i == last else i in range(last)[activated]
        product_here = "X @ W.T" if product == {0: "first", last: "last"}.get(i) else product
        bias_here = "none" if bias == ("not last" if i == last else "last only") else bias
        X = dense.layer(X, W, b, product_here, bias_here, f if active else dense.unchanged)
    return head(X)


def _heads(output: str | None) -> list[Option]:
    """What follows the last layer. Unless `output` names one, all three are right."""
    options = [Option(head, note=f"understood.{name}") for name, head in _HEADS.items()]
    if output is not None:
        require("output", output, _HEADS)
        options = [Option(_HEADS[output])] + [
            Option(head, "other-output", {"name": name, "wanted": output})
            for name, head in _HEADS.items()
            if name != output
        ]
    if output in (None, "probabilities"):
        options += [
            Option(partial(logits.probabilities, **slip), code, mends_to=logits.probabilities)
            for code, slip in logits.SOFTMAX_SLIPS
        ]
    return options


@cache
def _network(seed: int, batch: int, *sizes: int) -> Case:
    """With one seed, a deeper network begins with the layers of a shallower one."""
    shapes = list(enumerate(pairwise(sizes), 10 * seed))
    inputs = {
        "X": numbers(seed, batch, sizes[0], limit=2),
        "weights": [numbers(i, *shape, limit=1 if shape[0] < 5 else 0.5) for i, shape in shapes],
        "biases": [numbers(1000 + i, shape[1], limit=1) for i, shape in shapes],
    }
    return Case(inputs, slack=dense.FLOAT32_SLACK, depth=len(shapes))


def _square(size: int, depth: int, batch: int | None = None) -> Case:
    return _network(size, batch or size, *[size] * (depth + 1))


def _chain(depth: int, X: Array, last: list[float], bias: list[float], **more: Any) -> Case:
    """A network of one unit a layer, which hands x on to two outputs."""
    weights = [floats([[1]]) for _ in range(depth - 1)] + [floats([last])]
    biases = [floats([0.5]) for _ in range(depth - 1)] + [floats(bias)]
    return Case({"X": X, "weights": weights, "biases": biases}, depth=depth, **more)


def _with_large_logits(square: Case) -> Case:
    """For a function whose other mistakes let it answer for square layers only."""
    *hidden, last = square.inputs["biases"]
    inputs = {**square.inputs, "biases": [*hidden, last + 1000]}
    return replace(square, inputs=inputs, kind="large", slack=0.001)


@cache
def _cases() -> list[Case]:
    cases = []
    for depth in _DEPTHS:
        cases += [
            *(_chain(depth, floats([[x]]), [1, -1], [1, -2]) for x in (1, -2)),
            *(_square(size, depth, batch) for size, batch in ((2, 1), (2, 2), (4, 4))),
            _network(4, 2, *[3, 6, 7, 8, 5][:depth], 4),
        ]
    cases.append(_network(5, 6, 4, 16, 8, 3))
    for depth in _DEPTHS:
        chain = partial(_chain, depth, slack=0.001)
        cases += [
            chain(integers([[1]]), [0.5, -0.25], [1, -2], kind="integer"),
            *(chain(floats([[x]]), [0.001, -0.001], [0, 0], kind="saturated") for x in (1e3, -1e3)),
            *(chain(floats([[1]]), [1, -1], [b, b], kind="large") for b in (1000, -1000)),
            _with_large_logits(_square(2, depth, batch=1)),
            chain(floats([[1]]), [1, -1], [0, -800], kind="tiny"),
            chain(floats([[1], [1000]]), [1, 1], [0, 1], kind="apart"),
        ]
    return cases


def _symptom(case: Case, result: Array | None, found: Collection[str]) -> str | None:
    if case.kind == "saturated":
        return overflow(case, result, found)
    return None if "overflow" in found else logits.symptom(case, result, found)


def _arguments(
    pack: Packing, layout: Layout, X: Array, weights: list[Array], biases: list[Array]
) -> dict[str, Any]:
    return {"X": layout.X(X), **pack(list(map(layout.W, weights)), list(map(layout.b, biases)))}


def _only_depth(caller: Caller, way: Way) -> int | None:
    """The number of layers that the function is written for, unless it takes any."""
    runs = {depth: caller.run(way, _square(3, depth)) for depth in _DEPTHS}
    for depth, deeper in pairwise(_DEPTHS):
        if not runs[depth].error:
            # Nobody means to ignore the end of a list, but W3 in a dictionary is simply not read.
            results = {written(runs[d].part((0,))) for d in (depth, deeper)}
            unread = way.note == "understood.named" and len(results) == 1
            error = runs[deeper].error
            refused = isinstance(error, SignatureError | AssertionError) or "unpack" in str(error)
            return depth if unread or refused else None
    # It fails at any depth, and one depth is enough to show that.
    bound = (depth for depth, run in runs.items() if not isinstance(run.error, SignatureError))
    return next(bound, _DEPTHS[0])


def forward_task(
    activation: str = "relu", convention: str = "in_out", output: str | None = None
) -> Task:
    f, all_layouts = find_activation(activation), layouts(convention)
    hidden = []
    for option in dense.activation_options([f.name]):
        if option.code == "missing-activation":  # Everywhere, or in some of the layers.
            some = (slice(0), slice(1), slice(1, None), slice(-1))
            hidden += [replace(option, how=(f, layers)) for layers in some]
        else:
            hidden.append(replace(option, how=(option.how, slice(None))))
    steps = {
        "product": dense.PRODUCTS
        + [Option(one, "transposed-weights") for one in ("first", "last")],
        "bias": dense.BIASES + [Option(how, "bias-missing") for how in ("not last", "last only")],
        "hidden": hidden,
        "activate_output": [Option(False), Option(True, "relu-on-output")],
        "head": _heads(output),
    }
    ways = [
        layout.way(partial(_arguments, pack), note)
        for layout in all_layouts
        for pack, note in PACKINGS
    ]

    def ways_for(fn: Function) -> Iterator[Way]:
        caller = Caller(fn, f.name)
        for way in (*ways, *without_batches(ways[0])):
            yield replace(way, depth=_only_depth(caller, way))

    return Task(
        "forward",
        "(X, weights, biases)",
        "mlp/#forward-pass",
        _cases(),
        steps,
        _forward,
        ways_for,
        _symptom,
        every_part=True,
        activation=f.name,
    )
