"""Find the fewest mistakes with which the task's model does what the function did."""

from collections.abc import Iterator, Mapping

import numpy as np

from bhaj.checks.task import Array, Case, Option, Task

Setting = dict[str, Option]  # The option taken at each step.

_MOST_MISTAKES = 3  # Beyond this a match says little, and the search grows long.


def predict(task: Task, setting: Setting, case: Case) -> Array | None:
    """The model's result; None where its mistakes make it raise."""
    try:
        return np.asarray(task.model(**case.inputs, **{s: o.how for s, o in setting.items()}))
    except (ValueError, IndexError):
        return None


def agrees(task: Task, actual: Array | None, expected: Array | None, slack: float) -> bool:
    """Axes of length 1 do not count: (B, 1) is as good as (B,)."""
    if actual is None or expected is None:
        return False
    actual, expected = actual.squeeze(), expected.squeeze()
    if actual.shape != expected.shape:
        return False
    return bool((abs(actual - expected) <= task.tolerance * (1 + abs(expected)) + slack).all())


def usual(task: Task) -> Setting:
    return {step: options[0] for step, options in task.steps.items()}


def mended(task: Task, setting: Setting, keep: str | None = None) -> Setting:
    """The setting without its mistakes, but for that of the step `keep`."""
    right = {
        step: Option(option.mends_to) if option.mends_to else task.steps[step][0]
        for step, option in setting.items()
        if option.code and step != keep
    }
    return setting | right


def fit(
    task: Task, results: Mapping[Case, Array | None], most: int = _MOST_MISTAKES
) -> Setting | None:
    """The setting with the fewest mistakes that gives these results."""
    trials = list(results.items())
    if not trials or any(result is None for _, result in trials):
        return None
    for count in range(most + 1):
        for setting in _settings(task, list(task.steps), count):
            if _gives(task, setting, trials):
                return setting
    return None


def _gives(task: Task, setting: Setting, trials: list[tuple[Case, Array | None]]) -> bool:
    """Where shapes clash, spellings of one mistake part ways, so only the other cases count."""
    matched = 0
    for position, (case, result) in enumerate(trials):
        if (predicted := predict(task, setting, case)) is None:
            continue
        if not agrees(task, result, predicted, case.slack + task.fit_slack):
            trials.insert(0, trials.pop(position))  # It is likely to rule out the next one too.
            return False
        matched += 1
    return 5 * matched >= len(trials)


def _settings(task: Task, steps: list[str], mistakes: int) -> Iterator[Setting]:
    """Every choice of options for these steps that holds exactly so many mistakes."""
    if not steps:
        yield {}
        return
    for option in task.steps[steps[0]]:
        left = mistakes - bool(option.code)
        if 0 <= left < len(steps):
            for rest in _settings(task, steps[1:], left):
                yield {steps[0]: option, **rest}
