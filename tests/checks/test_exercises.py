"""The course's own exercises: other right answers pass, and wrong ones are told why."""

import tomllib

import pytest

from bhaj.checks import page
from bhaj.site.course import OWN_LESSONS

FOLDERS = {folder.name: folder for folder in OWN_LESSONS.glob("*/exercises/*/")}


def codes(name, file="solution.py", then=""):
    folder, namespace = FOLDERS[name], {}
    exec((folder / file).read_text(encoding="utf-8") + then, namespace)
    if (folder / "grader.py").exists():
        declaration = {"grader": (folder / "grader.py").read_text(encoding="utf-8")}
    else:
        declaration = tomllib.loads((folder / "exercise.toml").read_text(encoding="utf-8"))
    return [found["code"] for found in page.grade(namespace, declaration)["findings"]]


STARTERS = {
    "and-weights": ["wrong-side"],
    "xor-weights": ["classes-merged"],
    "dense-layer": ["wrong-value"],
    "count-parameters": ["weights-added"],
    "tanh-gelu": ["wrong-value"],
    "write-softmax": ["no-axis", "no-max"],
    "cross-entropy": ["no-logsumexp"],
    "repair-network": ["saturates", "weight-spread", "no-axis", "no-max", "log-of-softmax"],
    "sixteen-pieces": ["few-pieces"],
}


@pytest.mark.parametrize("name", STARTERS)
def test_the_solution_passes_and_the_starter_is_told_what_it_lacks(name):
    assert codes(name) == []
    assert codes(name, "starter.py") == STARTERS[name]


@pytest.mark.parametrize(
    ("name", "change", "expected"),
    [
        ("and-weights", "w, b = [3, 2], [-4]", []),
        ("and-weights", "b = -0.5", ["wrong-side"]),
        ("and-weights", "w = [1, 1, 1]", ["bad-value"]),
        ("and-weights", "b = float('nan')", ["bad-value"]),
        ("and-weights", "del w", ["missing-name"]),
        ("xor-weights", "W1, b1, w2, b2 = [[1, 1], [1, 1]], [-0.5, -1.5], [1, -1], -0.5", []),
        ("xor-weights", "w2, y_hat = [1, 0], [0, 1, 1, 0]", ["wrong-output"]),
        ("dense-layer", "dense = lambda X, W, b: X @ W + b", ["missing-activation"]),
        ("write-softmax", "softmax = softmax(Z)", ["not-a-function"]),
        ("repair-network", "import bhaj; activation = bhaj.activation('gelu')", []),
        ("repair-network", "activation = np.tanh", ["saturates"]),
        ("repair-network", "activation = lambda z: z", ["linear"]),
        ("repair-network", "activation = np.square", ["explodes"]),
        ("repair-network", "activation = lambda z: z > 0", ["saturates"]),
        ("repair-network", "activation = lambda z: None", ["not-each"]),
        ("repair-network", "activation = np.max", ["not-each"]),
        ("sixteen-pieces", "weights[0] = [[float('nan'), 1]]", ["malformed"]),
        ("sixteen-pieces", "weights.insert(1, fold); biases.insert(1, shift)", ["many-units"]),
        ("sixteen-pieces", "del weights[1], biases[1]", ["few-pieces"]),
        ("sixteen-pieces", "weights[-1] = [[0], [0]]", ["few-pieces"]),
        ("sixteen-pieces", "del biases[1]", ["malformed"]),
        ("sixteen-pieces", "del weights[-1], biases[-1]", ["malformed"]),
    ],
)
def test_other_answers(name, change, expected):
    assert codes(name, then=change) == expected


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ("rng.uniform(-1, 1, (a, b)) * np.sqrt(6 / a)", []),
        ("rng.normal(0, np.sqrt(2 / b), (a, b))", ["weight-spread"]),
        ("rng.normal(1, np.sqrt(2 / a), (a, b))", ["weight-mean"]),
        ("np.ones((b, a))", ["weight-shape"]),
    ],
)
def test_other_initialisations(weights, expected):
    assert codes("repair-network", then=f"init_weights = lambda a, b, rng: {weights}") == expected
