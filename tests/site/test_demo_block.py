import gzip
import json
from pathlib import Path
from types import SimpleNamespace

import pytest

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


def test_the_page_carries_only_the_default_frames():
    assets = []
    page = SimpleNamespace(language="bn", asset=lambda data, suffix: assets.append(data) or "url")
    embedded = "".join(
        demo.context(block(name, steps=6), page, [Reply({}, [], None)])["data"]
        for name in ("shapes", "activations", "softmax", "fold")
    )
    assert len(gzip.compress(embedded.encode())) < 4_500
    assert [len(json.loads(frames)) for frames in assets] == [49, 105, 5]
