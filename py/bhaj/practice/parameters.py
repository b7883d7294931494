"""Problems that ask how many parameters a network has."""

from itertools import pairwise
from random import Random

from bhaj import count_parameters
from bhaj.practice.problem import Problem


def parameter_problem(rng: Random) -> Problem:
    hidden = [rng.choice([4, 5, 8, 10, 16, 20, 32, 64]) for _ in range(rng.randint(1, 2))]
    sizes = [rng.choice([2, 3, 4, 6, 10, 12, 20, 100]), *hidden, rng.choice([2, 3, 5, 10])]
    batch = rng.choice([8, 16, 32])
    layers = list(pairwise(sizes))
    total = count_parameters(sizes)
    weights = total - sum(sizes[1:])
    terms = [count_parameters(layer) for layer in layers]
    lines = [f"({n} + 1) × {m} = {term}" for (n, m), term in zip(layers, terms, strict=True)]
    return Problem(
        ask="parameters",
        givens=f"{' → '.join(map(str, sizes))}\nB = {batch}",
        answer=total,
        slips={
            "no_biases": weights,
            "one_bias_a_layer": weights + len(layers),
            "biases_for_inputs": weights + sum(sizes[:-1]),
            "input_layer_biases": total + sizes[0],
            "no_output_biases": total - sizes[-1],
            "no_last_layer": total - terms[-1],
            "times_batch": total * batch,
            "counted_units": sum(sizes),
        },
        working="\n".join([*lines, f"{' + '.join(map(str, terms))} = {total}"]),
    )
