"""Find the silent mistakes in a function by what it does: `check("softmax", fn)`."""

from collections.abc import Callable
from typing import Any

from bhaj.checks.diagnosis import diagnose
from bhaj.checks.report import Finding, Report, finding
from bhaj.checks.tasks import TASKS, make_task
from bhaj.messages import InputError

__all__ = ["TASKS", "Finding", "Report", "check", "finding"]


def check(task: str, fn: Callable[..., Any], *, flexible: bool = True, **options: Any) -> Report:
    """Try `fn` on inputs chosen to show the usual mistakes of `task`, one of TASKS.

    `flexible=False` insists on the task's own signature. The options are `activation` and
    `convention` for dense and forward, `output` for forward, and `alpha` for leaky_relu.
    """
    chosen = make_task(task, options)
    if not callable(fn):
        raise InputError("check.not_callable", field="fn", got=type(fn).__name__)
    return diagnose(chosen, fn, flexible)
