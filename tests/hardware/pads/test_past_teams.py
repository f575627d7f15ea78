import pytest

from companion.table.cues import Repeat
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.support.display import drawn, shows
from tests.support.frames import check_frame
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers
from tests.support.tables import NAMES, answer, answer_all, board, end_pauses, play_until, propose


@pytest.fixture
def arguing(open_table):
    """Ann's mission was sabotaged, Ben's team was rejected, and Cleo leads."""

    def arguing(votes="open"):
        table = open_table(Pace.QUICK, seed=1)
        fingers = Fingers(table, names=dict(enumerate(NAMES, 1)))
        for pad in range(1, 6):
            fingers.tap(pad, YES)
        table.play.start(HOST_PAD, options={"first_leader": 1, "votes": votes})
        play_until(table, "vote")
        answer(table, 5, "reject")
        play_until(table, "card")
        answer(table, 1, "fail")
        play_until(table, "vote")
        answer(table, 2, "approve")
        answer_all(table, "reject")
        end_pauses(table)
        fingers.wait(1)
        fingers.heard.clear()
        return table, fingers

    return arguing


def test_back_shows_and_speaks_each_team_newest_first_and_then_the_game(arguing):
    table, fingers = arguing()
    game = drawn(table.snapshot)
    for name, words in (("rejected", "1 for: Ben"), ("sabotaged", "1 against: Eva")):
        fingers.tap(HOST, BACK)
        check_frame(table.snapshot, f"past team {name}")
        assert shows(drawn(table.snapshot), words)
    fingers.tap(HOST, BACK)
    assert drawn(table.snapshot) == game
    assert fingers.said == [
        "Mission two, led by {2}. The team: {1}, {2} and {3}. In favour: {2}. Rejected.",
        "Mission one, led by {1}. The team: {1} and {2}. Against: {5}. Sabotaged. One Fail card.",
        "That was the first team. {3}, please choose.",
    ]


def test_an_anonymous_vote_is_only_a_tally(arguing):
    table, fingers = arguing("anonymous")
    fingers.tap(HOST, BACK)
    assert shows(drawn(table.snapshot), "1 for, 4 against")
    assert "One in favour. Four against." in fingers.said[-1]


def test_it_gives_way_to_the_leader_and_to_the_narrator(arguing):
    table, fingers = arguing()
    for move, words in (
        (lambda: fingers.tap(3, NO), "Choose 3"),
        (lambda: propose(table), "0/5 voted"),
    ):
        fingers.host(BACK)
        assert shows(drawn(table.snapshot), "Led by")
        move()
        assert shows(drawn(table.snapshot), words)


def test_next_closes_it_and_confirms_nothing(arguing):
    table, fingers = arguing()
    fingers.pick(3, [1, 2, 4])
    fingers.tap(HOST, BACK)
    fingers.tap(HOST, NEXT)
    assert shows(drawn(table.snapshot), "Team is full")


def test_votes_count_while_it_is_up_and_back_repeats_on_a_mission(arguing):
    table, fingers = arguing()
    play_until(table, "vote")
    fingers.wait(1)
    fingers.tap(HOST, BACK)
    assert fingers.said[-1].endswith("The vote is still open.")
    fingers.tap(1, YES)
    assert board(table)["answers_in"] == 1
    play_until(table, "card")
    fingers.host(BACK)
    assert fingers.heard[-1] == Repeat()


def test_any_pad_reaches_it_by_the_menu(arguing):
    table, fingers = arguing()
    fingers.call_menu(5)
    fingers.choose("Past teams", pad=5)
    fingers.tap(5, YES)
    assert shows(drawn(table.snapshot), "Sabotaged")
    assert fingers.said[-1].endswith("One Fail card.")
