"""What phones have for set-ups, regulars, latecomers and the night, on pads."""

from tests.support.pads import HOST, NEXT, YES, Fingers
from tests.support.tables import NAMES, board, play_until, seat, win_as_spies


def test_the_menu_offers_the_set_ups_and_saves_one(table):
    fingers = Fingers(table)
    fingers.menu("Set-up", "Classic")
    assert table.snapshot.next_setup.options["votes"] == "open"
    fingers.choose("Options", "Save as a set-up")
    fingers.choose("Set-up", "First game")
    fingers.choose("Set-up", "Our set-up 1")
    assert table.snapshot.next_setup.options["votes"] == "open"


def test_a_regular_picks_their_name_and_hears_their_standing(table):
    host, *_ = seat(table)
    table.play.start(host, options={"roles": "dealt"})
    spy, _ = win_as_spies(table)
    table.hosting.new_evening(host)
    fingers = Fingers(table)
    fingers.tap(1, YES)
    fingers.menu("Seats and pads", "Name a seat", "Pad 1", spy)
    assert table.snapshot.names == (spy,)
    assert fingers.said[-1] == f"{spy} takes the seat of Pad 1."
    fingers.menu("Standings")
    assert fingers.said[-1].endswith(f"{spy}: 1 win.")


def test_a_pad_is_dealt_in_next_or_handed_a_seat(table):
    fingers = Fingers(table)
    fingers.start()
    fingers.tap(6, YES)
    assert table.snapshot.evening.waiting == ()
    for pad in (6, 7):
        fingers.hold(pad, YES)
    fingers.menu("Seats and pads", "Someone has to leave", "Pad 2", "Hand the seat to Pad 7", "Yes")
    fingers.menu("End the game", "Yes")
    fingers.tap(HOST, NEXT)
    assert [player.pad for player in table.snapshot.players] == [1, 7, 3, 4, 5, 6]
    assert board(table)["players"] == 6


def test_the_menu_narrates_just_the_night(table):
    fingers = Fingers(table)
    fingers.menu("Just the night", "Hidden Agenda", "Commander", "Go back")
    fingers.choose("Players", "7", "Begin")
    assert any("Resistance (3), Commander, Spy (3)" in line for line in fingers.said)
    assert table.snapshot.night
    assert table.snapshot.pause.setup.options["characters"] == ("commander",)


def test_the_menu_merges_and_removes_people_after_saying_what_that_does(table):
    host, *_ = seat(table)
    for newcomer in ("Evie", "Late"):
        table.play.start(host, options={"roles": "dealt"})
        win_as_spies(table)
        table.lobby.seat_regular(host, table.snapshot.names[4], newcomer)
    fingers = Fingers(table)
    fingers.menu("Seats and pads", "Merge or remove people", "Evie", "The same person as Eva")
    assert "Games: 1 and 1, which makes 2." in fingers.said[-1]
    fingers.choose("Yes")
    played = {score.name: score.played for score in table.history.scores(False).players}
    assert played == dict.fromkeys(NAMES[:5], 2)
    fingers.menu("Seats and pads", "Merge or remove people", "Eva", "Remove", "Yes")
    assert fingers.said[-1] == "The host has taken Eva out of the scores."
    assert table.snapshot.regulars == []


def test_a_line_of_the_standings_ends_in_one_full_stop(table):
    fingers = Fingers(table)
    fingers.start()
    play_until(table)
    fingers.menu("Standings")
    assert fingers.said[-1] == "Standings. Tonight: Resistance 1, spies 0."


def test_the_menu_asks_for_the_box_once_and_then_keeps_it_under_the_options(table):
    fingers = Fingers(table)
    fingers.menu("Which box do you have?", "Avalon")
    fingers.choose("Set-up", "Merlin and the Assassin")
    options = table.snapshot.next_setup.options
    assert (options["avalon_names"], options["characters"]) == (True, ("commander",))
    fingers.choose("Options", "Which box do you have?", "The Resistance")
    assert table.snapshot.evening.box == "resistance"
