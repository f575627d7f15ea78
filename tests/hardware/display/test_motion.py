"""What moves on the display, filmed by a clock that the test turns."""

import random
from dataclasses import replace

import pytest

from companion.games import GAMES
from companion.match.referee import Setup
from companion.messages import msg
from companion.table.play.looking_back import PastTeam
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from hardware.display.display import Display
from hardware.display.motion import PRELUDE_SECONDS, STEPS
from hardware.display.simulated_panel import SimulatedPanel
from hardware.display.slides import TURN_SECONDS, slides
from tests.support.display import drawn, picture, shows
from tests.support.frames import check_frame
from tests.support.pads import Fingers
from tests.support.recorded_tables import moments, table_for
from tests.support.records import play_at_random
from tests.support.tables import answer_all, board, end_pauses, play_until, propose, seat
from tests.support.twins import public_events, twins_of


class Camera:
    def __init__(self, table):
        self.table, self.panel = table, SimulatedPanel()
        self.display = Display(table, self.panel.connect, clock=table.clock)

    def film(self, seconds, now=None):
        """A picture for each time that the display asks to be refreshed."""
        pictures, end = [], self.table.clock() + seconds
        while self.table.clock() < end:
            wait = self.display.refresh(now or self.table.snapshot)
            pictures.append(picture(self.panel.png()))
            self.table.clock.advance(wait)
        return pictures


def different(pictures):
    return len({each.tobytes() for each in pictures})


@pytest.fixture
def table(open_table):
    table = open_table(Pace.DRAMATIC, seed=1)
    seat(table)
    table.play.start(HOST_PAD, options={"first_leader": 1})
    return table


def test_the_eye_closes_and_the_victory_rises_and_both_come_to_rest(table):
    camera = Camera(table)
    for reach in (lambda: answer_all(table, "ready"), lambda: play_until(table)):
        reach()
        pictures = camera.film(1)
        assert different(pictures) == STEPS + 1
        assert pictures[-1].tobytes() == drawn(table.snapshot).tobytes()
        assert different([pictures[-1], *camera.film(10)]) == 1


def test_the_last_card_is_held_and_then_turns_alone(table):
    camera = Camera(table)
    play_until(table, "card")
    answer_all(table, "success")
    table.presenter.end_pause(table.snapshot.pause.id)
    check_frame(table.snapshot, "last card")
    camera.film(1)
    assert different(camera.film(2)) == 2
    table.presenter.end_pause(table.snapshot.pause.id)
    turning = camera.film(1)
    assert different(turning) == STEPS + 1
    assert different(each.crop((0, 16, 64, 50)) for each in turning) == 1


def test_the_fifth_team_is_foretold_and_opens_on_a_warning(table):
    camera = Camera(table)
    for _ in range(4):
        play_until(table, "vote")
        assert shows(drawn(table.snapshot), "5th")
        assert shows(drawn(table.snapshot), "Eva")
        answer_all(table, "reject")
    end_pauses(table)
    assert all(shows(each, "spies win") for each in camera.film(PRELUDE_SECONDS))
    assert shows(camera.film(1)[0], "Choose 2")
    check_frame(table.snapshot, "last try")
    propose(table)
    assert board(table)["asking"] == "vote"
    assert shows(drawn(table.snapshot), "Last try")


def test_the_discussion_timer_runs_and_a_notice_still_gets_its_turn(open_table):
    table = open_table(Pace.QUICK, seed=1)
    Fingers(table).start()
    table.narration.tune(HOST_PAD, "discussion_minutes", 3)
    play_until(table, "team")
    pictures = Camera(table).film(TURN_SECONDS + 1, replace(table.snapshot, notice=msg("Hello.")))
    assert shows(pictures[0], "3:00")
    assert shows(pictures[1], "2:59")
    assert shows(pictures[-1], "Hello")


@pytest.mark.parametrize("votes", ["open", "anonymous"])
def test_twin_games_have_the_same_slides_and_so_move_alike(votes, tmp_path_factory):
    def film(record):
        with table_for(record, tmp_path_factory.mktemp("twin"), Pace.DRAMATIC) as table:
            every = list(moments(table, record))
        teams = [
            PastTeam(msg("Past"), team=each)
            for each in max((now.stage.past() for now in every), key=len)
        ]
        assert teams
        return [slides(now) for now in (*every, *(replace(every[-1], overlay=t) for t in teams))]

    game = GAMES["resistance"]
    record = play_at_random(Setup.read(game, 5, {"roles": "dealt", "votes": votes}), seed=2)
    twins = filter(None, (make(record, random.Random(1)) for make in twins_of(game)))
    alike = [t.record for t in twins if public_events(t.record) == public_events(record)]
    assert alike
    original = film(record)
    assert all(film(twin) == original for twin in alike)


def test_the_warning_of_the_last_try_gives_way_to_the_leaders_first_pick(table):
    for _ in range(4):
        play_until(table, "vote")
        answer_all(table, "reject")
    play_until(table, "team")
    draft = table.snapshot.draft
    assert slides(table.snapshot)[0].subject.prelude
    table.drafts.choose(table.snapshot.evening.player(draft.chooser).actor, draft.prompt.id, [1])
    assert not slides(table.snapshot)[0].subject.prelude
