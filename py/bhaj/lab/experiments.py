"""The set-ups behind the guided experiments. Each trial names what differs from the defaults."""

from bhaj.lab.settings import Setup


def _stack(depth: int, units: int, activation: str = "relu") -> list[tuple[int, str]]:
    return [(units, activation)] * depth


_RUN = {"seed": 0, "pause_every": 500}  # The text describes these very runs.
_XOR = _RUN | {"dataset": "xor", "noise": 0}
_DEEP = _RUN | {"dataset": "ring", "method": "sgd", "rate": 0.03, "batch_size": 64}
_DYING = _RUN | {"dataset": "ring"}
_SHAPE = _RUN | {"pause_every": 1000}

EXPERIMENTS: dict[str, dict[str, Setup]] = {
    "xor": {
        "no-hidden": _XOR | {"layers": []},
        "hidden": _XOR | {"layers": _stack(1, 6)},
        "product": _XOR | {"layers": [], "features": ["x1", "x2", "product"]},
    },
    "vanishing": {
        "sigmoid": _DEEP | {"layers": _stack(10, 8, "sigmoid")},
        "relu": _DEEP | {"layers": _stack(10, 8)},
    },
    "dying-relu": {
        "too-fast": _DYING | {"rate": 3},
        "gentle": _DYING | {"rate": 0.01},
    },
    "wide-deep": {
        "wide": _SHAPE | {"layers": _stack(1, 24)},
        "deep": _SHAPE | {"layers": _stack(3, 8)},
    },
}
