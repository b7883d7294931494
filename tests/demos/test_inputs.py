"""Inputs also come from links, so a demo must answer anything with a frame or a message."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bhaj import InputError, set_language
from bhaj.bridge import to_json
from bhaj.demos import activations, fold, shapes, softmax, xor

INPUTS = [
    (demo, name) for demo in (activations, fold, shapes, softmax, xor) for name in demo.DEFAULTS
]
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.floats(-2, 2) | st.text()
anything = (
    scalars | st.lists(scalars, max_size=10) | st.dictionaries(st.text(), scalars, max_size=1)
)


@given(st.sampled_from(INPUTS), anything, st.booleans())
def test_any_value_gives_a_frame_or_a_message_about_its_field(chosen, value, as_item):
    demo, name = chosen
    default = demo.DEFAULTS[name]
    if as_item and isinstance(default, list):
        value = [value, *default[1:]]
    try:
        assert to_json(demo.frames(**demo.DEFAULTS | {name: value}))
    except InputError as error:
        assert error.field.partition(".")[0] == name
        assert len(str(error)) < 200


def test_the_message_is_in_the_language_of_the_page():
    set_language("bn")
    with pytest.raises(InputError, match="১ থেকে ১,০০,০০০") as raised:
        shapes.frames(6, [4, 0, 8, 3])
    assert raised.value.field == "sizes.1"
