"""What the graded exercises and the checker page call. All of it returns plain data."""

import math
from collections.abc import Mapping
from traceback import walk_tb
from typing import Any

import numpy as np

from bhaj.checks import check, exercise
from bhaj.checks.cleaning import clean, parse
from bhaj.checks.methods import as_function
from bhaj.checks.proposals import propose
from bhaj.checks.report import Report, written
from bhaj.checks.slicing import missing_import, program_for
from bhaj.kernel import CELL_FILE
from bhaj.messages import InputError, text

_MOST_FUNCTIONS = 500


def grade(namespace: Mapping[str, Any], declaration: Mapping[str, Any]) -> dict[str, Any]:
    try:
        report = exercise.grade(namespace, declaration)
    except Exception as error:
        frames = [(f.f_code.co_filename, line) for f, line in walk_tb(error.__traceback__)]
        if CELL_FILE in dict(frames):
            raise  # The reader's own code failed, and the cell explains that.
        line = dict(frames).get(exercise.GRADER_FILE, 1)
        return {"problem": text("exercise.failed", error=written(error)), "grader_line": line}
    return _plain(report, text("exercise.solved") if report.passed else report.summary)


def survey(code: str, function: str = "", namespace: object = None) -> dict[str, Any]:
    """Read pasted code without running it: its functions, and the program for the chosen one.

    Where it is not Python, the program is all of it, so that a run explains the error.
    """
    answer: dict[str, Any] = {"functions": [], "chosen": "", "program": "", "problem": ""}
    try:
        code = clean(code)
        functions = propose(parse(code))
    except InputError as error:
        return answer | {"problem": str(error)}
    except SyntaxError as error:
        problem = text("pasted.syntax", line=error.lineno or 1, error=error.msg)
        return answer | {"program": code, "problem": problem}
    if not 0 < len(functions) <= _MOST_FUNCTIONS:
        key = "pasted.too_many" if functions else "pasted.no_function"
        return answer | {"problem": text(key, limit=_MOST_FUNCTIONS)}

    chosen = max(functions, key=lambda found: (found.name == function, bool(found.task))).name
    answer |= {"functions": functions, "chosen": chosen}
    program = program_for(code, chosen.partition(".")[0])
    if missing := missing_import(program):
        return answer | {"problem": text("pasted.unavailable", name=missing[0], line=missing[1])}
    return answer | {"program": program}


def check_pasted(
    namespace: dict[str, Any], function: str, task: str, options: Mapping[str, Any]
) -> dict[str, Any]:
    """Check a function of the program that `survey` gave, once that has run."""
    for name, module in {"np": np, "math": math}.items():
        namespace.setdefault(name, module)  # A copied function often comes without its imports.
    name, _, method = function.partition(".")
    fn = namespace.get(name)
    if not callable(fn):
        return {"problem": text("pasted.gone", name=function)}
    report = check(task, as_function(fn, method, task) if method else fn, **options)
    return _plain(report, report.summary)


def _plain(report: Report, summary: str) -> dict[str, Any]:
    findings = [
        {
            "code": found.code,
            "title": found.title,
            "explanation": found.explanation,
            "example": found.example(),
            "link": found.link,
        }
        for found in report.findings
    ]
    return {
        "passed": report.passed,
        "summary": summary,
        "findings": findings,
        "notes": report.notes,
    }
