import gzip
from pathlib import Path
from types import SimpleNamespace

import pytest

from bhaj.demos import activations, fold, shapes, softmax
from bhaj.site.blocks import demo
from bhaj.site.errors import BuildError, Place
from bhaj.site.runtime import Reply


def block(name, steps=0):
    return SimpleNamespace(id=name, items=[None] * steps, place=Place(Path("en.md"), 7))


@pytest.mark.parametrize("name", ["sofmax", "inputs"])
def test_an_unknown_demo_is_reported_with_those_that_exist(name):
    with pytest.raises(BuildError, match=rf"en\.md:7: .*{name}.*shapes, softmax"):
        demo.calls(block(name), None)


def test_every_step_must_be_explained():
    with pytest.raises(BuildError, match=r"en\.md:7: .*6 steps.*explains 5"):
        demo.context(block("fold", steps=5), None, [Reply({}, [], None)])


def test_the_frames_of_the_second_lesson_stay_small():
    data = "".join(demo.embedded_json(each, "bn") for each in (shapes, activations, softmax, fold))
    assert len(gzip.compress(data.encode())) < 15_000
