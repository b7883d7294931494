"""Each claim that web/pages/lab makes about a trial. tests/e2e/test_lab.py runs them in Pyodide."""

import pytest

from bhaj.lab import exact
from bhaj.lab.experiments import EXPERIMENTS
from bhaj.lab.session import Session
from bhaj.lab.work import read_work


def run(experiment, trial):
    session = Session(read_work({"setup": EXPERIMENTS[experiment][trial]}))
    session.trainer.train(session.setup["pause_every"])
    return session, session.frame("rest")


def dead(frame):
    return sum(layer.count(1) for layer in frame["health"])


def test_xor_needs_a_hidden_layer_or_the_product():
    session, frame = run("xor", "no-hidden")
    for _ in range(3):
        assert frame["train"]["score"] <= 0.8
        session.trainer.train(500)
        frame = session.frame()
    assert [run("xor", trial)[1]["train"]["score"] for trial in ("hidden", "product")] == [1, 1]


def test_ten_sigmoids_lose_the_gradient_and_ten_relus_keep_it():
    frame = run("vanishing", "sigmoid")[1]
    assert frame["gradients"][0] < frame["gradients"][-1] / 1000
    assert frame["train"]["score"] < 0.6
    frame = run("vanishing", "relu")[1]
    assert frame["gradients"][0] > frame["gradients"][-1] / 10
    assert frame["train"]["score"] >= 0.98


def test_large_steps_kill_relus_for_good():
    session, frame = run("dying-relu", "too-fast")
    assert dead(frame) >= 12
    session.trainer.rate = 0.01
    session.trainer.train(500)
    assert dead(session.frame()) >= dead(frame)
    frame = run("dying-relu", "gentle")[1]
    assert dead(frame) <= 4
    assert frame["train"]["score"] >= 0.98


@pytest.mark.parametrize(
    ("trial", "parameters", "bound", "scores"),
    [("wide", 97, 301, (0.6, 0.92)), ("deep", 177, 50_653, (0.98, 1))],
)
def test_deep_beats_wide_far_below_its_bound(trial, parameters, bound, scores):
    session, frame = run("wide-deep", trial)
    assert (session.trainer.steps, len(session.trainer.parameters)) == (1000, parameters)
    assert exact.bound(session.model)["regions"] == bound
    assert scores[0] <= frame["train"]["score"] <= scores[1]
    assert 150 < frame["regions"]["count"] < 700


def test_the_primers_recipe_overfits_and_l2_helps():
    def losses(l2):
        setup = {"dataset": "moons", "count": 100, "noise": 0.6, "l2": l2}
        session = Session(read_work({"setup": setup}))
        session.trainer.train(500)
        frame = session.frame()
        return frame["train"]["loss"], frame["test"]["loss"]

    (train, test), (_, penalised) = losses(0), losses(0.01)
    assert test > 10 * train
    assert penalised < test / 2
