"""Try each way of calling a function, and report on the way that it is written for."""

import io
import warnings
from collections.abc import Iterator
from contextlib import redirect_stderr, redirect_stdout
from itertools import islice

import numpy as np

from bhaj.checks.attempt import Attempt
from bhaj.checks.calling import Caller, Outcome, SignatureError, as_array
from bhaj.checks.fitting import predict
from bhaj.checks.report import Report, known_finding
from bhaj.checks.task import Function, Task, Way


class _Silence(io.TextIOBase):
    def write(self, words: str) -> int:
        return len(words)


def diagnose(task: Task, fn: Function, flexible: bool) -> Report:
    # A warning is no verdict: the browser gives none, and an overflow can end in the right value.
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        redirect_stdout(_Silence()),
        redirect_stderr(_Silence()),
    ):
        caller = Caller(fn, task.activation)
        attempts = []
        for attempt in _attempts(task, caller, islice(task.ways(fn), None if flexible else 1)):
            attempts.append(attempt)
            if attempt.answered and not attempt.failing:
                break
        if not attempts:
            values = {"want": task.signature, "got": _parameter_names(caller)}
            return Report(task.name, [known_finding("signature", values, section=task.section)])
        best = max(attempts, key=_plausibility)
        return Report(task.name, best.findings(), best.notes(), len(best.outcomes))


def _attempts(task: Task, caller: Caller, ways: Iterator[Way]) -> Iterator[Attempt]:
    takes_batches = False
    for way in ways:
        # A function that answers a batch is judged on batches, however right it is row by row.
        if way.piece and takes_batches:
            return
        cases = [c for c in task.cases if not way.depth or len(c.inputs["weights"]) == way.depth]
        outcomes = [caller.run(way, case) for case in cases]
        if all(isinstance(outcome.error, SignatureError) for outcome in outcomes):
            continue
        answers = [o for o in outcomes if o.case.kind == "ordinary" and not o.error]
        takes_batches = any(_is_batch(outcome) for outcome in answers)
        parts = [Attempt(task, way, outcomes, part) for part in _parts(task, way, answers)]
        wrong = (attempt for attempt in parts if attempt.failing)
        yield from [next(wrong, parts[0])] if task.every_part else parts


def _is_batch(outcome: Outcome) -> bool:
    first = next(iter(outcome.case.inputs.values()))
    return np.size(first) > 1


def _parts(task: Task, way: Way, answers: list[Outcome]) -> list[int | None]:
    """Which members of a result such as (logits, cache) could be the answer; None is the whole."""
    if not answers or not answers[-1].parts:
        return [None]
    probe = answers[-1]  # The largest, whose sizes differ most.
    usual = {step: options[0] for step, options in task.steps.items()}
    shape = np.squeeze(np.array(predict(task, usual, probe.case))).shape

    def fits(part: int | None) -> bool:
        array = as_array(probe.part(part))
        return array is not None and (array.T if way.columns else array).squeeze().shape == shape

    count = len(probe.parts)
    whole = as_array(probe.result) is not None
    if fits(None) or (whole and isinstance(probe.result, list) and not task.every_part):
        return [None]
    # Where the members grow with the network, the answer keeps its distance from the end.
    grows = any(len(answer.parts) != count for answer in answers)
    return [part for part in (range(-count, 0) if grows else range(count)) if fits(part)] or [None]


def _plausibility(attempt: Attempt) -> tuple[bool, bool, int]:
    return not attempt.failing, attempt.fitted is not None, len(attempt.answered)


def _parameter_names(caller: Caller) -> str:
    return f"({', '.join(caller.signature.parameters if caller.signature else [])})"
