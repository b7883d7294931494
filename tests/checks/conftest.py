import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

HERE = Path(__file__).parent
SAMPLES = SimpleNamespace(**runpy.run_path(str(HERE / "samples.py")))
CORPUS = "".join(path.read_text(encoding="utf-8") for path in sorted(HERE.glob("corpus/*.txt")))


@pytest.fixture
def samples():
    return SAMPLES


@pytest.fixture
def corpus():
    return CORPUS


def pytest_generate_tests(metafunc):
    if "sample" in metafunc.fixturenames:
        parsed = SAMPLES.parse(CORPUS)
        names = [f"{task}-{'+'.join(codes) or 'correct'}" for task, codes, _, _ in parsed]
        metafunc.parametrize("sample", parsed, ids=names)
