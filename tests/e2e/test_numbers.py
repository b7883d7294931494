"""Typed numbers, read by the page and checked against the way Python writes them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bhaj.messages import ProseFormatter
from bhaj.site.bundler import bundle
from bhaj.site.paths import WEB

BANGLA = str.maketrans("0123456789-", "০১২৩৪৫৬৭৮৯−")


@pytest.fixture(scope="module")
def parse(module_visit, tmp_path_factory):
    entry, out = {"numbers": WEB / "lib" / "numbers.js"}, tmp_path_factory.mktemp("numbers")
    script = bundle(entry, out, format="iife", globalName="numbers")["numbers"].file
    page = module_visit("en/mlp/")
    page.evaluate("() => {" + script.read_text(encoding="utf-8") + "window.numbers = numbers; }")

    def read(text, **expected):
        result = page.evaluate("(typed) => numbers.parseNumber(...typed)", [text, expected])
        return result["error"] if "error" in result else float(result["value"])

    return read


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_float_is_read_back_in_either_script(parse, value):
    assert parse(repr(value)) == parse(repr(value).translate(BANGLA)) == value


@given(st.integers(-(10**12), 10**12), st.sampled_from(["bn", "en"]), st.sampled_from(", \u202f'"))
def test_grouping_in_lakhs_or_thousands_changes_nothing(parse, value, language, mark):
    text = ProseFormatter(language).format("{}", value).replace(",", mark)
    assert parse(text, integer=True) == value
    assert parse(text + ".25") == float(f"{value}.25")


@given(st.text("0123456789,. -e", max_size=12) | st.text())
def test_any_text_gives_a_message_or_a_number_with_the_same_digits(parse, text):
    result = parse(text)
    if not isinstance(result, str) and "e" not in text.lower():
        digits = "".join(str(int(letter)) for letter in text if letter.isdecimal())
        assert f"{abs(result):.12f}".replace(".", "").strip("0").startswith(digits.strip("0")[:3])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,5", 1.5),
        ("0,125", 0.125),
        ("1.234,5", 1234.5),
        ("1.234", 1.234),
        (" +.5 ", 0.5),
        ("5.", 5),
        ("– ৩", -3),
        ("\u200e12", 12),
        ("1E−3", 0.001),
    ],
)
def test_other_ways_of_writing(parse, text, value):
    assert parse(text) == value


@pytest.mark.parametrize(
    ("text", "expected", "message"),
    [
        ("-1,250", {}, "-1250 or -1.250"),
        ("", {}, "Type a number"),
        ("1,2,3", {}, "not a number"),
        ("1 2", {}, "not a number"),
        ("0x10", {}, "not a number"),
        ("1e999", {}, "too large"),
        ("1" * 401, {}, "at most 400 characters"),
        ("2.5", {"integer": True}, "whole number"),
        ("0", {"min": 1, "max": 32}, "from 1 to 32"),
    ],
)
def test_the_message_names_the_cause(parse, text, expected, message):
    assert message in parse(text, **expected)
