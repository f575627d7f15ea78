"""The voice keeps up with the presses, and the game's lines are still all said."""

import pytest

from companion.messages import msg
from companion.table.cues import Aside, Notice
from companion.table.preferences import Pace
from tests.support.room import STEP
from tests.support.tables import answer_all, board, play_until, propose

MENU = "Menu."


def press(room, text=MENU):
    room.table.presenter.say(Aside(msg(text)))


@pytest.mark.parametrize("pace", list(Pace))
def test_an_aside_cuts_into_the_briefing_which_goes_on_from_that_line(open_room, pace):
    plain = open_room(pace).start()
    first, second, *rest = plain.listen()
    took = plain.took
    plain.table.close()
    room = open_room(pace)
    room.table.hosting.new_evening(plain.host)
    room.listen()
    room.start().plans[second] = lambda: press(room)
    assert room.listen() == [first, second, MENU, second, *rest]
    assert room.took == pytest.approx(took + STEP + 1.2, abs=2 * STEP)


def test_quick_presses_are_each_heard_at_once_and_the_question_follows(room):
    play_until(room.start().table, "team")
    press(room, "Ann?")
    room.plans = {"Ann?": lambda: press(room, "Ben?"), "Ben?": lambda: press(room, "Cleo?")}
    said = room.listen()
    assert said[:3] == ["Ann?", "Ben?", "Cleo?"]
    assert said[-1] == "Ann, you lead. Choose two players."


def reach_the_cards(room):
    play_until(room.start().table, "card")
    room.listen()
    answer_all(room.table, "success")


def test_a_pause_outlasts_an_aside_and_then_ends(room):
    reach_the_cards(room)
    pauses = []
    room.plans["The cards are in, and shuffled."] = lambda: (
        pauses.append(room.table.snapshot.pause.id),
        press(room),
    )
    room.plans[MENU] = lambda: pauses.append(room.table.snapshot.pause.id)
    said = room.listen()
    assert said[:3] == ["The cards are in, and shuffled.", MENU, "The cards are in, and shuffled."]
    assert pauses[0] == pauses[1]
    assert (room.table.snapshot.pause, board(room.table)["asking"]) == (None, "team")


def test_an_aside_in_the_wait_after_a_line_does_not_repeat_the_line(room):
    reach_the_cards(room)

    def press_in_the_silence():
        if room.said() and not room.mixer._speech and MENU not in room.said():
            room.meanwhile = lambda: None
            press(room)

    room.meanwhile = press_in_the_silence
    said = room.listen()
    assert said[:2] == ["The cards are in, and shuffled.", MENU]
    assert said.count(said[0]) == 1
    assert board(room.table)["asking"] == "team"


@pytest.mark.parametrize("pace", [Pace.QUICK, Pace.DRAMATIC])
def test_the_team_is_read_to_its_end_whatever_is_pressed(open_room, pace):
    room = open_room(pace)
    play_until(room.start().table, "team")
    room.listen()
    propose(room.table)
    team = "Ann and Ben." if pace is Pace.QUICK else "The team: Ann and Ben."
    room.plans[team] = lambda: press(room)
    assert room.listen() == [team, MENU, team, "Vote now."]


def test_lines_that_the_game_has_left_behind_are_not_taken_up_again(room):
    play_until(room.start().table, "team")
    call = "Ann, you lead. Choose two players."
    room.plans = {call: lambda: press(room), MENU: lambda: propose(room.table)}
    assert room.listen()[-4:] == [call, MENU, "The team: Ann and Ben.", "Vote now."]


def test_an_aside_waits_for_the_end_of_the_night(room):
    room.nightfall().plans["Everyone, close your eyes."] = lambda: press(room)
    said = room.listen()
    assert said.count("Everyone, close your eyes.") == 1
    assert MENU not in said[: said.index("Everyone, open your eyes.")]


def test_presses_cannot_keep_a_notice_from_being_heard(room):
    room.start()
    room.table.presenter.say(Notice(msg("Taken back.")))
    press(room, "One.")
    room.plans["Taken back."] = lambda: press(room, "Two.")
    assert room.listen()[:3] == [
        "Taken back.",
        "Two.",
        "Five players: three Resistance, two spies.",
    ]
