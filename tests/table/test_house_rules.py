"""The house rules that need a table: its last game, its clock, its pads and its pages."""

import pytest

from companion.messages import ENGLISH
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.support.pads import NO, YES, Fingers
from tests.support.tables import (
    answer_all,
    board,
    end_pauses,
    play_until,
    propose,
    reject_five_teams,
    seat,
)
from web.app import create_app
from web.layouts import Phone
from web.layouts.phone import prompts_on


def first_leader(table, **options):
    """By name, in a new game that the spies then win."""
    table.play.start(HOST_PAD, options=options)
    name = table.snapshot.evening.name_of(board(table)["leader"])
    reject_five_teams(table)
    return name


def test_the_lead_goes_on_round_unless_the_host_chooses(table):
    seat(table)
    assert first_leader(table, first_lead="next", first_leader=4) == "Dev"
    assert [first_leader(table) for _ in range(2)] == ["Eva", "Ann"]
    assert first_leader(table, first_leader=5) == "Eva"


@pytest.mark.parametrize(("out", "leader"), [("Ann", "Dev"), ("Cleo", "Dev"), ("Dev", "Eva")])
def test_the_next_seat_follows_the_person_through_the_bench(table, out, leader):
    seat(table, 6)
    assert first_leader(table, first_lead="next", first_leader=3) == "Cleo"
    table.latecomers.sit_out(HOST_PAD, out)
    assert first_leader(table) == leader


@pytest.mark.parametrize(
    ("rule", "names"), [("winner", {"Ann", "Ben"}), ("loser", {"Cleo", "Dev", "Eva"})]
)
def test_a_winner_or_a_loser_leads_as_the_scores_show_them(table, rule, names):
    seat(table)
    first_leader(table, first_lead=rule, check_in=True)
    assert {first_leader(table) for _ in range(8)} == names


def test_chance_chooses_while_the_last_games_sides_are_unknown(table):
    seat(table)
    for _ in range(2):
        first_leader(table, first_lead="winner", check_in=False)
        assert table.snapshot.playing.setup.options["first_leader"] is None


@pytest.mark.parametrize("pace", [Pace.INSTANT, Pace.QUICK])
def test_the_floor_ends_at_a_press_or_in_time_and_a_late_press_is_no_vote(open_table, pace):
    fingers = Fingers(table := open_table(pace))
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    table.play.start(HOST_PAD, options={"going_round": True, "first_leader": 1})
    play_until(table, "team")
    propose(table)
    for pad in range(1, 5):
        fingers.wait(1)
        assert (board(table)["asking"], board(table)["waiting_for"]) == ("has_floor", [pad])
        fingers.tap(pad, YES if pad % 2 else NO)
    fingers.wait(29)
    table.tick()
    assert board(table)["asking"] == "has_floor"
    fingers.wait(1)
    table.tick()
    fingers.wait(0.5)
    fingers.tap(5, YES)
    end_pauses(table)
    assert (board(table)["asking"], board(table)["waiting_for"]) == ("vote", [1, 2, 3, 4, 5])
    fingers.wait(2)
    fingers.tap(5, YES)
    assert board(table)["waiting_for"] == [1, 2, 3, 4]


def table_page(table):
    return create_app(table).test_client().get(f"/table?code={table.snapshot.evening.code}").text


@pytest.mark.parametrize("hidden", [False, True])
def test_from_memory_hides_past_teams_until_the_end(table, hidden):
    seat(table)
    table.play.start(HOST_PAD, options={"from_memory": hidden})
    play_until(table, "card")
    play_until(table, "team")
    stage, page = table.snapshot.playing.scene.stage, table_page(table)
    shown = stage.past(), stage.pieces.proposals, "Led by" in page, "evidence wide" in page
    assert [bool(each) for each in shown] == [not hidden] * 4
    assert ("From memory" in page) == hidden
    play_until(table)
    assert len(table.snapshot.playing.scene.stage.pieces.proposals) == 3


def test_a_fifth_team_that_went_is_recorded_as_having_had_no_vote(table):
    seat(table)
    table.play.start(HOST_PAD, options={"fifth_team": "goes"})
    for _ in range(4):
        play_until(table, "vote")
        answer_all(table, "reject")
    assert "spies win" not in table_page(table)
    play_until(table, "card")
    play_until(table, "team")
    (line,) = table.snapshot.playing.scene.stage.past()[0].lines
    assert ENGLISH.render(line.text).endswith("goes without a vote. Mission complete.")
    page = table_page(table)
    assert ("No vote" in page, "Not yet voted on" in page) == (True, False)
    play_until(table)
    table.unmasking.unseal(HOST_PAD, 1)
    debrief = create_app(table).test_client().get("/history/1?code=BCDFG").text
    assert "The fifth team goes without a vote." in debrief


def test_on_a_shared_screen_one_tap_ends_the_floor(table):
    host, *_ = seat(table)
    table.devices.share(host, "Ben", "Ann")
    table.play.start(host, options={"roles": "dealt", "going_round": True, "first_leader": 1})
    play_until(table, "team")
    propose(table)
    assert [prompt.name for prompt in prompts_on(Phone(table.snapshot, host))] == ["has_floor"]
