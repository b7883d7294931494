import doctest
from pathlib import Path

import numpy as np

import bhaj

MANUAL = Path(__file__).parents[1] / "docs" / "library.md"


def test_every_example_gives_what_it_shows():
    with np.printoptions():
        failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried) == (0, MANUAL.read_text(encoding="utf-8").count(">>> "))


def test_every_public_name_is_there():
    manual = MANUAL.read_text(encoding="utf-8")
    assert [name for name in bhaj.__all__ if name not in manual] == []
