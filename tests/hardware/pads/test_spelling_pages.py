import pytest

from companion.table.seating.evening import Pad
from companion.table.seating.naming import alike_warning, sound_alikes
from hardware.pads.people_pages import spelling_pages


@pytest.mark.parametrize(
    ("title", "spoken"),
    [
        ("With the number 2 after it", "John 2"),
        ("Letter by letter", "J O H N"),
        ("As it is written", None),
    ],
)
def test_two_buttons_can_change_how_a_name_is_said(table, title, spoken):
    for pad, name in enumerate(("Jon", "John", None), 1):
        table.lobby.sit(Pad(pad), name)
    assert str(alike_warning(table.snapshot)).endswith("open the menu.")
    (page,) = spelling_pages(table, table.snapshot)
    assert [str(each.title) for each in page.items()] == ["Jon", "John"]
    {str(way.title): way for way in page.items()[1].items()}[title].act()
    players = table.snapshot.evening.players
    assert players[1].spoken == spoken
    assert sound_alikes(players) == ([] if spoken else [(1, 2)])
