"""Every task that `check` knows, by name."""

import inspect
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from bhaj.activations import ACTIVATIONS
from bhaj.arguments import shown
from bhaj.checks.task import Task
from bhaj.checks.tasks import activations, counting, dense, forward, logits
from bhaj.messages import InputError

_MAKERS: dict[str, Callable[..., Task]] = {
    "softmax": logits.softmax_task,
    "log_softmax": logits.log_softmax_task,
    "logsumexp": logits.logsumexp_task,
    "cross_entropy": logits.cross_entropy_task,
    "dense": dense.dense_task,
    "forward": forward.forward_task,
    "count_parameters": counting.counting_task,
    **{
        name + suffix: partial(activations.activation_task, name, bool(suffix))
        for suffix in ("", "_derivative")
        for name in ACTIVATIONS
    },
}
_ALIASES = {
    "dense_layer": "dense",
    "forward_pass": "forward",
    "parameter_count": "count_parameters",
    "tanh_gelu": "gelu_tanh",
}

TASKS = tuple(_MAKERS)


def make_task(name: str, options: Mapping[str, Any]) -> Task:
    """The task of that name; "log-softmax" and "LogSoftmax" will do for "log_softmax"."""
    spellings = {_letters(key): _ALIASES.get(key, key) for key in (*TASKS, *_ALIASES)}
    if not isinstance(name, str) or _letters(name) not in spellings:
        raise InputError(
            "check.unknown_task", field="task", got=shown(name), known=", ".join(TASKS)
        )
    maker = _MAKERS[spellings[_letters(name)]]
    for option in options.keys() - inspect.signature(maker).parameters.keys():
        raise InputError("check.unknown_option", field=option, task=name, got=option)
    return maker(**options)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
