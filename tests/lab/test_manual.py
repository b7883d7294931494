import re
from pathlib import Path

from bhaj.model import Model

MANUAL = (Path(__file__).parents[2] / "docs" / "lab.md").read_text(encoding="utf-8")


def listings(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.S)


def test_the_examples_run(capsys):
    exec("\n".join(listings("python")), {})
    assert "diverged" in capsys.readouterr().out


def test_the_example_weights_compute_xor():
    logits = Model.from_json(*listings("json")).logits([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert (logits[:, 0] > 0).tolist() == [False, True, True, False]
