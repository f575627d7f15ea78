"""Which box a table has, and what follows from the answer."""

import pytest

from companion.games.resistance import RESISTANCE
from companion.script import Refused, Several
from companion.table.faults import NotAllowed
from companion.table.play.setups import is_chosen, offered
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.tables import board, seat


def owned(table):
    now = table.snapshot
    boxes = {(box := now.box_for(each)) and box.name for each in (now.next_setup, now.night_setup)}
    assert len(boxes) == 1
    return boxes.pop()


def test_the_answer_outlasts_set_ups_a_programs_game_and_the_evening(table):
    seat(table, 5)
    assert owned(table) is None
    table.setups.save(HOST_PAD, "Ours")
    table.night.choose(HOST_PAD)
    table.setups.choose_box(HOST_PAD, "avalon")
    for name in ("merlin", "saved:Ours"):
        table.setups.choose(HOST_PAD, name)
        now = table.snapshot
        assert [each.name for each in offered(now) if is_chosen(now, each)] == [name]
        assert owned(table) == "avalon"
    table.play.start(HOST_PAD, "resistance", {})
    assert board(table)["options"]["avalon_names"] is False
    table.hosting.new_evening(HOST_PAD)
    assert owned(table) == "avalon"
    table.setups.choose_box(HOST_PAD, "resistance")
    assert owned(table) == "resistance"


def test_a_table_with_avalons_names_owns_avalon(table):
    table.play.prepare(HOST_PAD, options={"avalon_names": True})
    table.setups.choose(HOST_PAD, "first_game")
    assert owned(table) == "avalon"


def test_only_the_host_answers_and_only_with_a_box(table):
    seat(table, 5)
    with pytest.raises(NotAllowed):
        table.setups.choose_box(Pad(3), "avalon")
    with pytest.raises(Refused, match="resistance, avalon"):
        table.setups.choose_box(HOST_PAD, "chess")
    assert owned(table) is None


@pytest.mark.parametrize(
    ("players", "more"),
    [(5, None), (6, None), (7, "Oberon"), (8, "Mordred"), (10, "Mordred and Oberon")],
)
def test_avalons_set_ups_fit_the_table(table, players, more):
    for number in range(players):
        table.lobby.add(Pad(number + 1), f"Player {number}")
    table.setups.choose_box(HOST_PAD, "avalon")
    now = table.snapshot
    assert [now.themed.render(each.title) for each in offered(now)[1:-1]] == [
        "Merlin and the Assassin",
        "With Percival and Morgana",
        *([f"With {more}", "Lady of the Lake"] if more else []),
    ]


def test_each_box_offers_every_option_once_but_the_names():
    def entries(groups):
        options = (option for group in groups for option in group.options)
        return sorted(
            str(each) for o in options for each in (o.values if type(o) is Several else [o.name])
        )

    everything = entries(RESISTANCE.grouped())
    assert "avalon_names" not in everything
    for box in RESISTANCE.boxes:
        assert entries(RESISTANCE.grouped(box=box) + RESISTANCE.beyond(box)) == everything
    first = entries(RESISTANCE.grouped(box=RESISTANCE.boxes[1]))
    assert {"commander", "inquisitor"} <= set(first)
    assert "hunter" not in first


def test_only_a_saved_set_up_changes_the_house_rules(table):
    seat(table, 5)
    table.setups.save(HOST_PAD, "Ours")
    table.play.prepare(HOST_PAD, options={"fifth_team": "goes", "early_inquisitor": True})
    table.setups.choose(HOST_PAD, "classic")
    options = table.snapshot.next_setup.options
    assert (options["votes"], options["fifth_team"]) == ("open", "goes")
    table.setups.choose(HOST_PAD, "saved:Ours")
    assert table.snapshot.next_setup.options["fifth_team"] == "vote"
