"""Grade an exercise: by a task of the library, or by its author's own grader."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from bhaj.checks import check
from bhaj.checks.calling import as_array
from bhaj.checks.report import Finding, Report, known_finding
from bhaj.checks.task import Array

GRADER_FILE = "grader.py"


class _CannotGoOn(Exception):
    def __init__(self, code: str, **values: object) -> None:
        self.finding = known_finding(code, values)


class Work(dict[str, Any]):
    """The reader's variables. One that is missing or malformed ends the grading with a finding."""

    def __missing__(self, name: str) -> Any:
        raise _CannotGoOn("missing-name", name=name)

    def function(self, name: str) -> Callable[..., Any]:
        function: Callable[..., Any] = self[name]
        if not callable(function):
            raise _CannotGoOn("not-a-function", name=name)
        return function

    def array(self, name: str, shape: tuple[int, ...]) -> Array:
        """Finite floats in that shape. Axes of length 1 do not count: [0.5] will do for 0.5."""
        array = as_array(self[name])
        sizes = tuple(size for size in shape if size != 1)
        if array is None or array.squeeze().shape != sizes or not np.isfinite(array).all():
            raise _CannotGoOn("bad-value", name=name, want=shape)
        return array.reshape(shape)

    def check(self, task: str, name: str, **options: Any) -> list[Finding]:
        """The findings for the function `name`, which must keep the task's own signature."""
        return check(task, self.function(name), **{"flexible": False, **options}).findings


def grade(namespace: Mapping[str, Any], declaration: Mapping[str, Any]) -> Report:
    """`declaration` is {"grader": its source}, or what exercise.toml holds."""
    findings: list[Finding] = []
    try:
        for found in _findings(Work(namespace), **declaration):
            findings.append(found)  # Those before a missing name still count.
    except _CannotGoOn as reason:
        findings.append(reason.finding)
    return Report("exercise", findings)


def _findings(
    work: Work, grader: str = "", task: str = "", function: str = "", **options: Any
) -> Iterable[Finding]:
    if not grader:
        return work.check(task, function or task, **options)
    module: dict[str, Any] = {"__name__": "grader"}
    exec(compile(grader, GRADER_FILE, "exec"), module)
    return _only_findings(module["grade"](work) or [])


def _only_findings(given: Any) -> Iterator[Finding]:
    for found in given if isinstance(given, Iterable) else [given]:
        if not isinstance(found, Finding):
            raise TypeError(f"grade must yield what finding() makes, not {found!r}")
        yield found
