"""The lab's whole state, as it is saved and as a link carries it. Nothing in it is trusted."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bhaj.arguments import Floats, as_floats
from bhaj.datasets import HALF_WIDTH
from bhaj.lab.settings import MAX_CLASSES, Setup, is_number, read_setup
from bhaj.messages import InputError
from bhaj.optimisers import Adam
from bhaj.training import RUNAWAY

VERSION = 1
MOST_DRAWN = 1000
MOST_STEPS = 10**12
MOST_HISTORY = 400
UNKNOWN = -1.0  # Stands in the history for what was not measured.


@dataclass(frozen=True)
class Table:
    text: str
    inputs: tuple[int, ...]  # Two column numbers, from 0.
    label: int
    regression: bool
    axes: tuple[str, ...]  # The two inputs' names.


@dataclass(frozen=True)
class Progress:
    step: int
    parameters: Floats  # (parameters,), in the order of gradients.flatten
    memory: Adam | None
    history: Floats  # (records, 4): step, training loss, test loss, regions


@dataclass(frozen=True)
class Work:
    setup: Setup
    drawn: Floats  # (points, 3): x₁, x₂, class
    table: Table | None
    progress: Progress | None


def read_work(given: object) -> Work:
    fields = _record(given, "work")
    if fields.get("version", VERSION) != VERSION:
        raise InputError("lab.version")
    setup = read_setup(fields.get("setup", {}))
    table, progress = fields.get("table"), fields.get("progress")
    return Work(
        setup,
        _read_drawn(fields.get("drawn", [])),
        None if table is None else _read_table(table),
        None if progress is None else _read_progress(progress),
    )


def _read_table(given: object) -> Table:
    fields = _record(given, "table")
    inputs, axes = fields.get("inputs"), fields.get("axes", ["x₁", "x₂"])
    regression = fields.get("regression", False)
    _require(isinstance(fields.get("text"), str) and isinstance(regression, bool), "table")
    if not (isinstance(inputs, list) and isinstance(axes, list) and len(inputs) == len(axes) == 2):
        raise InputError("lab.damaged", part="table")
    columns = [*inputs, fields.get("label")]
    _require(all(is_number(column, 0, 10**6, whole=True) for column in columns), "table")
    _require(all(isinstance(name, str) for name in axes), "table")
    return Table(fields["text"], tuple(inputs), fields["label"], regression, tuple(axes))


def _read_drawn(given: object) -> Floats:
    if not isinstance(given, list):
        raise InputError("lab.damaged", part="drawn")
    if len(given) > MOST_DRAWN:
        raise InputError("lab.many_drawn", most=MOST_DRAWN)
    for point in given:
        _require(isinstance(point, list) and len(point) == 3, "drawn")
        _require(all(is_number(value, -HALF_WIDTH, HALF_WIDTH) for value in point[:2]), "drawn")
        _require(is_number(point[2], 0, MAX_CLASSES - 1, whole=True), "drawn")
    return np.array(given, dtype=np.float64).reshape(-1, 3)


def _read_progress(given: object) -> Progress:
    fields = _record(given, "progress")
    parameters = _numbers(fields.get("parameters"), "parameters", -RUNAWAY, RUNAWAY)
    history = _numbers(fields.get("history", []), "history", UNKNOWN, 1e300)
    _require(len(history) % 4 == 0 and len(history) <= 4 * MOST_HISTORY, "history")
    step = _steps(fields.get("step", 0))
    _require(bool((np.diff([0, *history[::4], step]) >= 0).all()), "history")
    memory = None
    if fields.get("memory") is not None:
        saved = _record(fields["memory"], "memory")
        mean = _numbers(saved.get("mean"), "memory", -1e300, 1e300)
        mean_square = _numbers(saved.get("meanSquare"), "memory", 0, 1e300)
        _require(len(mean) == len(mean_square) == len(parameters), "memory")
        memory = Adam(mean, mean_square, _steps(saved.get("steps")))
    return Progress(step, parameters, memory, history.reshape(-1, 4))


def _steps(given: object) -> int:
    if not is_number(given, 0, MOST_STEPS, whole=True):
        raise InputError("lab.damaged", part="step")
    return int(given)


def _numbers(given: Any, part: str, least: float, most: float) -> Floats:
    numbers = as_floats(given, part).astype(np.float64)
    _require(numbers.ndim == 1 and bool(((least <= numbers) & (numbers <= most)).all()), part)
    return numbers


def _record(given: object, part: str) -> dict[str, Any]:
    if not isinstance(given, dict):
        raise InputError("lab.damaged", part=part)
    return given


def _require(condition: bool, part: str) -> None:
    if not condition:
        raise InputError("lab.damaged", part=part)
