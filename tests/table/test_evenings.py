"""Tonight, and each game's date, on a machine that may not know the date."""

import pytest

from companion.cli.serve import announce_ready
from companion.script import WrongMoment
from companion.table.machine.state import Audio
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from companion.table.seating.evenings import LONGEST_BREAK
from tests.support.machine import FRIDAY, WEEK, Machine
from tests.support.pads import BACK, HOST, NEXT, Fingers
from tests.support.tables import answer, board, end_pauses, play_until, seat


class Pi(Machine):
    def play(self):
        self.table.play.start(HOST_PAD)
        play_until(self.table)
        self._clock.advance(1800)
        self.table.tick()

    @property
    def tonight(self):
        counted = sum(side.won for side in self.table.history.scores(tonight=True).sides)
        assert sum(self.table.snapshot.past.standings.tonight.values()) == counted
        return counted

    @property
    def dates(self):
        """Newest first, from that Friday."""
        return [e.started - FRIDAY if e.dated else None for e in self.table.history.entries()]

    @property
    def asking(self):
        return self.table.snapshot.asking_if_same_evening


@pytest.fixture
def pi(open_table, clock, monkeypatch):
    """One game was played on pads on a Friday, online."""
    pi = Pi(open_table, clock, monkeypatch)
    for number in range(1, 6):
        pi.table.lobby.sit(Pad(number))
    pi.play()
    return pi


@pytest.mark.parametrize(("after", "tonight"), [(60, 1), (WEEK, 0)])
def test_a_machine_that_knows_the_date_asks_nothing(pi, after, tonight):
    pi.restart(after)
    assert (pi.asking, pi.tonight, len(pi.table.snapshot.names)) == (False, tonight, 5)


@pytest.mark.parametrize(("after", "tonight"), [(60, 1), (WEEK, 0)])
def test_offline_the_first_phone_settles_it(pi, after, tonight):
    pi.restart(after, online=False)
    assert pi.asking
    pi.phone_connects()
    assert (pi.asking, pi.tonight) == (False, tonight)
    pi.play()
    assert (pi.tonight, pi.dates) == (tonight + 1, [after + 1800, 0])


@pytest.mark.parametrize(("key", "tonight"), [(NEXT, 1), (BACK, 0)])
def test_with_no_date_the_pads_are_asked_once(pi, key, tonight):
    pi.restart(WEEK, online=False)
    fingers = Fingers(pi.table)
    assert fingers.said[0].startswith("Is this still the same evening?")
    fingers.tap(HOST, key)
    assert (pi.asking, pi.tonight, pi.table.snapshot.in_game) == (False, tonight, False)
    with pytest.raises(WrongMoment):
        pi.table.evenings.answer(same=False)
    pi.play()
    assert (pi.tonight, pi.dates) == (tonight + 1, [None, 0])
    fingers.pads.close()


def test_saying_that_it_is_ready_does_not_cut_off_the_question(pi):
    pi.restart(WEEK, online=False)
    fingers = Fingers(pi.table)
    pi.table.status.set_audio(Audio.SPEAKER)
    announce_ready(pi.table, [])
    assert fingers.said[-1].startswith("The companion is ready. Is this still the same evening?")
    fingers.pads.close()


def test_a_leader_who_begins_to_choose_takes_the_question_off_the_display(pi):
    pi.table.play.start(HOST_PAD)
    play_until(pi.table, "team")
    pi.restart(60, online=False)
    draft = pi.table.snapshot.draft
    assert pi.asking
    pi.table.drafts.point_at_next(Pad(draft.chooser), draft.prompt.id)
    assert (pi.asking, pi.tonight) == (False, 1)


def test_what_people_have_said_is_not_overruled_by_a_phone(pi):
    pi.restart(WEEK, online=False)
    pi.table.evenings.answer(same=True)
    pi.phone_connects()
    assert pi.tonight == 1


def test_a_date_that_comes_late_puts_the_games_since_the_start_right(pi):
    pi.restart(WEEK, online=False)
    pi.play()
    assert not pi.asking
    pi.phone_connects()
    assert (pi.tonight, pi.dates) == (1, [WEEK + 1800, 0])


def test_joining_a_wifi_in_mid_evening_keeps_tonights_score(pi):
    pi.restart(WEEK, online=False)
    pi.table.evenings.answer(same=False)
    pi.play()
    pi.online = True
    pi.table.tick()
    pi.play()
    assert (pi.asking, pi.tonight, pi.dates) == (False, 2, [WEEK + 3600, WEEK + 1800, 0])
    pi.restart(60)
    assert (pi.asking, pi.tonight) == (False, 2)


def test_after_an_evening_with_no_date_only_people_can_say(pi):
    pi.restart(WEEK, online=False)
    pi.table.evenings.answer(same=False)
    pi.play()
    pi.restart(60)
    assert (pi.asking, pi.tonight) == (True, 1)


def test_one_phone_with_a_wrong_date_is_outvoted(pi):
    pi.restart(60, online=False)
    for token, off_by in (("a", 0), ("b", 0), ("c", 52 * WEEK), ("c", 52 * WEEK)):
        pi.phone_connects(token, off_by)
    for nonsense in (0, -1, 10**30):
        pi.table.evenings.hear_time("a", nonsense)
    pi.play()
    assert (pi.tonight, pi.dates) == (2, [1860, 0])


def test_a_clock_that_jumps_ends_no_evening_by_itself(pi):
    pi.sleep(WEEK)
    pi.table.tick()
    assert (pi.asking, pi.tonight) == (True, 1)


def test_a_table_that_is_left_on_begins_another_evening(pi, clock):
    clock.advance(LONGEST_BREAK)
    pi.table.tick()
    assert (pi.asking, pi.tonight) == (False, 0)


def test_a_game_that_goes_on_a_week_later_is_of_that_evening(pi):
    pi.table.play.start(HOST_PAD)
    pi.restart(WEEK)
    play_until(pi.table)
    assert pi.tonight == 1


def test_a_table_with_no_game_yet_is_not_asked(open_table):
    seat(open_table(calendar=lambda: None))
    assert not open_table(calendar=lambda: None).snapshot.asking_if_same_evening


def test_the_question_outlasts_a_vote_that_is_counted_at_the_start(pi, open_table):
    table = open_table(Pace.QUICK)
    table.play.start(HOST_PAD)
    play_until(table, "vote")
    for voter in range(1, 6):
        answer(table, voter, "approve")
    table = open_table(Pace.QUICK, calendar=lambda: None)
    end_pauses(table)
    assert (board(table)["asking"], table.snapshot.asking_if_same_evening) == ("card", True)
