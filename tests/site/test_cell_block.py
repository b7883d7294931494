import pytest

from bhaj.site.build import build
from bhaj.site.errors import BuildError


@pytest.mark.parametrize(
    ("code", "body", "message"),
    [
        ("x = 1\n\nprint(x / 0)\n", "", r"(?s)first\.py:3: The code failed.*ZeroDivisionError"),
        ("print(1)\n", "- A curve.\n", r"en\.md:5: first\.py draws 0 figure.* describes 1"),
    ],
)
def test_a_faulty_cell_stops_the_build_at_its_line(tmp_path, code, body, message):
    lesson = tmp_path / "lessons" / "one"
    lesson.mkdir(parents=True)
    (lesson / "en.md").write_text(f"---\ntitle: One\n---\n\n::: cell first\n{body}:::\n")
    (lesson / "first.py").write_text(code)
    with pytest.raises(BuildError, match=message):
        build(tmp_path / "site", lesson.parent)
