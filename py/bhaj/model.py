"""A network together with what its inputs and outputs mean, and its JSON file."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bhaj.activations import activation
from bhaj.arguments import Floats, as_floats, shown
from bhaj.features import FEATURES, PLAIN, expand
from bhaj.messages import InputError
from bhaj.network import MLP

FORMAT = "bhaj-weights"
VERSION = 1
MAX_CHARACTERS = 5_000_000


@dataclass(frozen=True)
class Scaling:
    """The network sees (value − centre) / scale, for x₁, x₂ and a regression's target."""

    centre: tuple[float, ...] = (0.0, 0.0, 0.0)
    scale: tuple[float, ...] = (1.0, 1.0, 1.0)

    def inward(self, points: Floats) -> Floats:
        """(B, 2) in the data's units -> (B, 2) in the network's."""
        return np.asarray((points - self.centre[:2]) / self.scale[:2])

    def outward(self, outputs: Floats) -> Floats:
        """A regression's outputs, in the data's units."""
        return outputs * self.scale[2] + self.centre[2]


@dataclass(frozen=True)
class Model:
    net: MLP
    features: tuple[str, ...] = PLAIN
    scaling: Scaling = Scaling()
    classes: tuple[str, ...] = ()  # Empty for regression.

    def logits(self, points: ArrayLike) -> Floats:
        """Points (B, 2) in the data's own units -> (B, outputs)."""
        scaled = self.scaling.inward(as_floats(points, "points"))
        return self.net.logits(expand(scaled, self.features))

    def to_json(self) -> str:
        fields = {
            "format": FORMAT,
            "version": VERSION,
            "features": self.features,
            "centre": self.scaling.centre,
            "scale": self.scaling.scale,
            "classes": self.classes,
            "activations": [f.name for f in self.net.activations],
            "alphas": [f.alpha if f.name == "leaky_relu" else None for f in self.net.activations],
            "weights": [W.tolist() for W in self.net.weights],
            "biases": [b.tolist() for b in self.net.biases],
        }
        lines = [f'  "{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in fields.items()]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, text: str) -> "Model":
        """Only `weights` is required. Whatever is there is checked."""
        fields = _read_fields(text)
        net = _read_network(fields)
        if not all(np.isfinite(part).all() for part in net.weights + net.biases):
            raise InputError("model.not_finite")
        features = _texts(fields.get("features", list(PLAIN)), "features")
        if len(set(features) & set(FEATURES)) != len(features) or len(features) != net.sizes[0]:
            raise InputError("model.features", count=net.sizes[0], known=", ".join(FEATURES))
        scaling = Scaling(
            _three_numbers(fields.get("centre", Scaling.centre), "centre"),
            _three_numbers(fields.get("scale", Scaling.scale), "scale"),
        )
        if 0 in scaling.scale:
            raise InputError("model.field", name="scale", got=shown(scaling.scale))
        classes = _texts(fields.get("classes", []), "classes")
        if classes and len(classes) != max(net.sizes[-1], 2):
            raise InputError("model.field", name="classes", got=shown(classes))
        return cls(net, features, scaling, classes)


def _read_network(fields: dict[str, Any]) -> MLP:
    names = fields.get("activations", "relu")
    names = names if isinstance(names, str) else _texts(names, "activations")
    net = MLP(fields["weights"], fields.get("biases"), names)
    alphas = fields.get("alphas", [None] * len(net.activations))
    if not isinstance(alphas, list) or len(alphas) != len(net.activations):
        raise InputError("model.field", name="alphas", got=shown(alphas))
    return MLP(net.weights, net.biases, list(map(activation, net.activations, alphas)))


def _read_fields(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise InputError("model.too_large", most=MAX_CHARACTERS)
    try:
        fields = json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        raise InputError("model.not_json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):  # Nested too deeply, or an integer with endless digits.
        raise InputError("model.not_weights") from None
    if not isinstance(fields, dict) or not isinstance(fields.get("weights"), list):
        raise InputError("model.not_weights")
    if (fields.get("format", FORMAT), fields.get("version", VERSION)) != (FORMAT, VERSION):
        raise InputError("model.version")
    return fields


def _texts(value: object, name: str) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError("model.field", name=name, got=shown(value))
    return tuple(value)


def _three_numbers(value: Any, name: str) -> tuple[float, ...]:
    numbers = as_floats(value, name)
    if numbers.shape != (3,) or not np.isfinite(numbers).all():
        raise InputError("model.field", name=name, got=shown(value))
    return tuple(numbers.tolist())
