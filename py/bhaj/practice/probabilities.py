"""Problems that ask for one probability of a softmax."""

from collections.abc import Iterable
from random import Random

import numpy as np

from bhaj import activation, softmax
from bhaj.practice.problem import Answer, Problem


def softmax_problem(rng: Random) -> Problem:
    offset, T = rng.choice([(0, 1), (0, 1), (1000, 1), (-1000, 1), (0, 2), (0, 0.5)])
    z = np.array(rng.sample(range(-1, 5), 3), dtype=float) + offset  # (3,)
    i, j, k = rng.sample(range(3), 3)  # i is the class asked for
    p = softmax(z, temperature=T)  # (3,)
    shifted = (z - z.max()) / T  # (3,)
    powers = np.exp(shifted)  # (3,)

    slips = {"other_class": p[j], "third_class": p[k], "not_divided": powers[i]}
    if z.min() >= 0:
        slips["no_exp"] = z[i] / z.sum()
    if T != 1:
        slips["no_temperature"] = softmax(z)[i]
        slips["times_temperature"] = softmax(z * T)[i]
    elif offset == 0:
        slips["sigmoid"] = activation("sigmoid")(z)[i]
    found: dict[str, Answer] = {name: float(value) for name, value in slips.items()}

    scaled, argument = ("z - max", "z") if T == 1 else ("(z - max) / T", "z / T")
    return Problem(
        ask="probability",
        givens=f"z = {_listed(z, 'g')}\n"
        + (f"T = {T}\n" if T != 1 else "")
        + f"p = softmax({argument})\np[{i}] = ?",
        answer=float(p[i]),
        slips=found,
        working=f"{scaled} = {_listed(shifted, 'g')}\n"
        f"exp: {_listed(powers, '.3f')}\n"
        f"sum = {powers.sum():.3f}\n"
        f"p[{i}] = {powers[i]:.3f} / {powers.sum():.3f} ≈ {p[i]:.2f}",
    )


def _listed(values: Iterable[float], style: str) -> str:
    return f"[{', '.join(format(value, style) for value in values)}]"
