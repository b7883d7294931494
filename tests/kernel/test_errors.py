import re

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bhaj.kernel.explanations import RULES
from bhaj.messages import catalogue

SETUP = "import math, numpy as np; X = np.ones((5, 3))\n"
MISTAKES = [
    ("tabs", "if 1:\n\tx = 1\n        y = 2"),
    ("indent_missing", "if 1:\nx = 1"),
    ("indent", "  x = 1"),
    ("colon", "for i in X\n    pass"),
    ("unclosed", "print((1)"),
    ("unopened", "x = [1)"),
    ("string", "x = 'a"),
    ("equals", "if X = 1: pass"),
    ("comma", "[1 2]"),
    ("print", "print 'a'"),
    ("times", "y = 2X"),
    ("return", "return 1"),
    ("syntax", "x = = 1"),
    ("bangla_digits", "x = ১২.৫"),
    ("bangla_digits", "x = 1২"),
    ("bangla_digits", "x1 = 1; x১"),
    ("curly_quotes", "print(“a”)"),
    ("invisible", "x =\u00a01"),
    ("invisible", "x\u200b = 1"),
    ("lookalike", "x = −1"),
    ("character", "x = √2"),
    ("pasted", "```python\nx = 1\n```"),
    ("pasted", ">>> 1"),
    ("unbound", "def f(): X += 1\nf()"),
    ("name", "x.shape"),
    ("not_imported", "plt.plot(X)"),
    ("module", "import not_a_package.nn"),
    ("import", "from numpy import softmax"),
    ("import", "import numpy.nn"),
    ("none", "print().shape"),
    ("none", "X[0, 0] + None"),
    ("list", "[1].shape"),
    ("list", "[1] - 1"),
    ("attribute", "np.relu"),
    ("shape_call", "X.shape()"),
    ("not_callable", "X(0)"),
    ("not_container", "for i in 3: pass"),
    ("power", "X ^ 2"),
    ("text", "'a' + 1"),
    ("shape_tuple", "np.zeros(3, 4)"),
    ("cast", "a = np.arange(3); a /= 2"),
    ("scalar", "math.exp(X)"),
    ("scalar", "f'{X:.2f}'"),
    ("integer", "range(4 / 2)"),
    ("integer", "X[1.0]"),
    ("arguments", "(lambda a, b: 0)(1)"),
    ("axis", "X.sum(axis=2)"),
    ("bounds", "X[5]"),
    ("indices", "X[0, 0, 0]"),
    ("index", "[][0]"),
    ("key", "{}['W']"),
    ("truth", "max(0, X)"),
    ("reshape", "X.reshape(4, 4)"),
    ("ragged", "np.array([[1], [1, 2]])"),
    ("unpack", "a, b, c = X.shape"),
    ("number", "int('1.5')"),
    ("plot_lengths", "import matplotlib.pyplot as plt; plt.plot([1], [1, 2])"),
    ("matmul_scalar", "X @ 2"),
    ("matmul_sizes", "Ws = [X]; X @ Ws.pop()"),
    ("assign_shape", "X[0] = np.ones(4)"),
    ("assign_shape", "b = np.ones(3); b += X"),
    ("try_transpose", "X @ np.ones((4, 3))"),
    ("try_swap", "np.ones((3, 4)) @ X"),
    ("try_keepdims", "X / X.sum(axis=1)"),
    ("domain", "math.log(0)"),
    ("memory", "np.ones((10**9, 10**9))"),
    ("memory", "def f(): raise MemoryError\nf()"),
    ("zero", "1 / 0"),
    ("integer_overflow", "np.int32(1) + 2**40"),
    ("overflow", "math.exp(1000)"),
    ("recursion", "def f(): f()\nf()"),
    ("assertion", "assert X.shape == (3, 5)"),
    ("input", "input('?')"),
    ("file", "open('no-such-file.csv')"),
    ("exit", "exit(1)"),
]


@pytest.mark.parametrize("language", ["bn", "en"])
@pytest.mark.parametrize(("key", "mistake"), MISTAKES)
def test_a_mistake_gets_its_own_explanation(run, key, mistake, language):
    error = run(SETUP + mistake, language).error
    fixed_parts = re.split(r"\{\w+\}", catalogue(language)[f"error.{key}"])
    assert re.search(".+".join(map(re.escape, fixed_parts)), error["explanation"])
    assert error["line"] >= 2


def test_every_rule_has_an_example():
    assert {key for *_, key in RULES} <= {key for key, _ in MISTAKES}


def test_bangla_digits_are_given_back_in_ascii(run):
    assert "In place of ১২.৫, write 12.5." in run("print('৩', ১২.৫)").error["explanation"]


def test_the_traceback_has_the_readers_lines_only(run):
    error = run(
        SETUP + "def f():\n    return np.linalg.inv(X)\ntry:\n    f()\nexcept Exception:\n    f()"
    ).error
    assert set(re.findall(r'File "(.*)"', error["traceback"])) == {"<cell>"}
    assert error["traceback"].count("return np.linalg.inv(X)") == 2
    assert (error["type"], error["line"]) == ("LinAlgError", 3)


def test_a_huge_message_is_shortened(run):
    error = run("raise ValueError('x' * 10**7)").error
    assert len(error["traceback"]) + len(error["message"]) < 5_000


@pytest.mark.parametrize(
    "product",
    [
        "np.maximum(0, X @ W + 1)",
        "np.matmul(X, W)",
        "X.dot(W)",
        "def f(a, b):\n    return [a @ w for w in [b]]\nf(X, W)",
        "নাম = X; (নাম\n  @ W.T.T)",
    ],
)
def test_a_product_shows_both_shapes_and_marks_the_inner_sizes(run, product):
    error = run(SETUP + "W = np.ones((4, 2))\n" + product).error
    assert error["shapes"]["operands"] == [
        {"shape": [5, 3], "axis": 1},
        {"shape": [4, 2], "axis": 0},
    ]
    assert "(5, 3) cannot be multiplied by shape (4, 2)" in error["explanation"]


shapes = st.lists(st.integers(1, 4), min_size=1, max_size=3)


@given(shapes, shapes, st.sampled_from(["+", "@"]))
def test_the_marked_sizes_are_ones_that_disagree(run, left, right, sign):
    error = run(SETUP + f"np.ones({left}) {sign} np.ones({right})").error
    assume(error and "remapped" not in error["message"])
    first, second = error["shapes"]["operands"]
    assert (first["shape"], second["shape"]) == (left, right)
    assert left[first["axis"]] != right[second["axis"]]
    if sign == "+":
        with pytest.raises(ValueError, match="broadcast"):
            np.broadcast_shapes(left[first["axis"]], right[second["axis"]])
