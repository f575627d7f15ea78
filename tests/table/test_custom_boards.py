import pytest

from companion.games.specter_ops.boards import COLD_HARBOUR
from companion.script import Refused
from companion.table.faults import NotAllowed
from tests.support.tables import board, seat

OURS = COLD_HARBOUR.replace("Cold Harbour", "Ours").replace(" 1 . .", " 1 # .")


def test_a_kept_board_is_chosen_and_outlasts_a_restart_and_a_new_evening(open_table):
    table = open_table()
    host, guest = seat(table, 2)
    with pytest.raises(NotAllowed):
        table.custom_boards.keep(guest, "specter_ops", OURS)
    table.custom_boards.keep(host, "specter_ops", OURS)
    table.hosting.new_evening(host)
    table = open_table()
    table.play.start(seat(table, 2)[0])
    assert table.snapshot.evening.custom_boards == {"specter_ops": {"Ours": OURS}}
    assert board(table)["map"][0].startswith("#.")


def test_a_game_keeps_the_board_that_it_started_on(open_table):
    table = open_table()
    host, _ = seat(table, 2)
    table.custom_boards.keep(host, "specter_ops", OURS)
    table.play.start(host)
    table.custom_boards.keep(host, "specter_ops", OURS.replace(" 1 # .", " 1 . #"), replace=True)
    table.custom_boards.discard(host, "specter_ops", "Ours")
    table = open_table()
    assert board(table)["map"][0].startswith("#.")
    table.hosting.end_game(host)
    assert table.snapshot.effective_setup.options["board"] == COLD_HARBOUR


def test_a_board_is_replaced_only_on_purpose_and_the_next_game_has_the_new_one(table):
    host, _ = seat(table, 2)
    redrawn = OURS.replace(" 1 # .", " 1 . #")
    table.custom_boards.keep(host, "specter_ops", OURS)
    table.play.start(host)
    with pytest.raises(Refused, match="already a board called Ours"):
        table.custom_boards.keep(host, "specter_ops", redrawn)
    assert table.snapshot.evening.custom_boards == {"specter_ops": {"Ours": OURS}}
    table.custom_boards.keep(host, "specter_ops", redrawn, replace=True)
    table.hosting.end_game(host)
    table.play.start(host)
    assert board(table)["map"][0].startswith(".#")


def test_the_shipped_board_cannot_be_overwritten(table):
    with pytest.raises(Refused, match="another name"):
        table.custom_boards.keep(
            seat(table, 1)[0], "specter_ops", OURS.replace("Ours", "Cold Harbour")
        )
