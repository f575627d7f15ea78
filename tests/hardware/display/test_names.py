import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.display import font
from hardware.display.names import label


@pytest.mark.parametrize(
    ("names", "room", "expected"),
    [
        (["Zoë"], 128, "ZOË"),
        (["Søren 🙂"], 128, "SØREN"),
        (["李明"], 128, "李明"),
        (["李明"], 23, "李"),
        (["Дмитрий"], 128, "ДМИТРИЙ"),
        (["Jose\u0301", "Jose"], 128, "JOSÉ"),
        (["שרה"], 128, "SRH"),
        (["🙂"], 128, "SEAT 1"),
        (["🙂"], 23, "S1"),
        (["Ann 🙂", "Ann"], 128, "SEAT 1"),
        (["Christopher", "Ann"], 30, "CHRIS."),
        (["Christopher", "Christine"], 30, "CHRI.R"),
        (["Pad 7", "Pad 2"], 10, "7"),
        (["Pad 10", "Pad 1"], 23, "P10"),
    ],
)
def test_a_name_is_shortened_only_while_it_is_still_one_persons(names, room, expected):
    assert label(1, names, room) == expected


@given(st.lists(st.text(max_size=20), min_size=10, max_size=10), st.integers(10, 128))
def test_any_name_gets_a_label_that_fits_and_can_be_written(names, room):
    text = label(10, names, room)
    assert text.strip()
    assert font.can_write(text)
    assert font.width(text) <= room
