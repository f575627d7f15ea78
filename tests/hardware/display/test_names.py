import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.messages import verbatim
from companion.moments.parts import Drawing, Poster
from hardware.display import font
from hardware.display.lettering import Lettering
from hardware.display.names import label
from hardware.display.words import fold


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


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("Pad 5", "The team is Ann, Ben and {}."),
        ("Mary Jo Lee", "Cleo and {} hold the Close Eye"),
        ("李小明", "现在轮到{}选择队员"),
    ],
)
def test_a_name_is_broken_only_where_it_is_wider_than_a_line(name, sentence):
    text = Lettering(names=(name,)).text(verbatim(sentence.format(name)))
    for room in range(font.width(f"{name}."), 129):
        lines = [line.replace(font.JOINER, "") for line in fold(text, font.width, room)]
        assert any(name in line for line in lines), lines


def test_a_name_that_is_wider_than_a_line_breaks_between_its_words():
    text = Lettering(names=("Christopher Adams",)).text(verbatim("Ask Christopher Adams"))
    assert fold(text, font.width, 70) == ["Ask", "Christopher", "Adams"]


def test_the_names_under_a_poster_are_kept_whole():
    lettering = Lettering(names=tuple(f"Pad {seat}" for seat in range(1, 6)))
    poster = Poster(Drawing.SPY, verbatim("Spies"), verbatim("They were"), (2, 4, 5))
    for room in range(40, 129):
        lines = fold(lettering.note(poster, room), font.width, room)
        assert not any(line[0].isdigit() for line in lines), lines
