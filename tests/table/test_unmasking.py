import pytest

from companion.games.resistance import RESISTANCE
from companion.script import Refused, WrongMoment
from companion.table.faults import NotAllowed
from companion.table.preferences import Pace
from tests.support.snapshots import steps_shown
from tests.support.tables import answer_all, end_pauses, play_until, seat


def steps(table):
    return [step["event"] for step in steps_shown(table.snapshot.unmasking)]


def winners(table):
    return {score.name for score in table.history.scores(tonight=True).players if score.won}


def test_screens_are_never_ahead_of_the_voice_and_the_end_stays_up(open_table, start):
    table = open_table(Pace.QUICK)
    host = start(table, roles="dealt", characters=["commander"])
    play_until(table, "assassinate")
    answer_all(table, 1)
    end_pauses(table)
    table.unmasking.unmask(host)
    for told in range(1, 9):
        assert len(steps(table)) == told
        table.presenter.end_pause(table.snapshot.pause.id)
    end_pauses(table)
    assert steps(table)[8:] in ([], ["turning_point"])
    assert steps(table)[:8] == [
        "unmasking_began",
        *["seat_turned"] * 3,
        "only_spies_left",
        *["seat_turned"] * 2,
        "shot_recalled",
    ]
    assert table.snapshot.unmasking.over
    shown = steps_shown(table.snapshot.unmasking)
    restarted = open_table(Pace.QUICK).snapshot
    assert (steps_shown(restarted.unmasking), restarted.pause) == (shown, None)


def test_the_host_can_skip_it_or_start_again_in_the_middle(open_table, start):
    table = open_table(Pace.QUICK)
    host = start(table, roles="dealt")
    for go_on in (table.narration.skip, table.play.start):
        play_until(table)
        table.unmasking.unmask(host)
        go_on(host)
        assert table.snapshot.pause is None
        assert table.snapshot.in_game or table.snapshot.unmasking.over
        if not table.snapshot.in_game:
            table.play.start(host)
    assert table.snapshot.unmasking is None


@pytest.fixture
def box_game(table, start):
    """Ann and Ben have both played Fail. Returns the seats' tokens."""
    start(table)
    play_until(table, card="fail")
    return [player.token for player in table.snapshot.players]


def test_marking_the_spies_scores_a_game_and_leaves_it_sealed(open_table, table, box_game):
    assert (table.snapshot.past.last_marking.wanted, winners(table)) == (True, set())
    table.unmasking.mark(box_game[0], [5, 2])
    assert str(table.snapshot.notice) == "The host has marked the spies: Ben and Eva."
    table = open_table()
    now = table.snapshot
    assert (now.past.last_marking.wanted, now.past.last_unsealed, now.unmasking) == (
        False,
        False,
        None,
    )
    assert winners(table) == {"Ben", "Eva"}


def test_a_marked_game_whose_end_is_taken_back_leaves_the_scores(table, box_game):
    table.unmasking.mark(box_game[0], [1, 2])
    table.play.undo(box_game[0], table.snapshot.playing.step)
    assert (table.snapshot.past.last_marking, winners(table)) == (None, set())
    table.hosting.end_game(box_game[0])
    assert winners(table) == set()


def test_an_unmasking_waits_for_the_spies_and_takes_the_tables_word(table, box_game):
    table.unmasking.unmask(box_game[0])
    assert (table.snapshot.unmasking, winners(table)) == (None, set())
    table.unmasking.mark(box_game[0], [4, 5])
    assert (winners(table), steps(table)[-1]) == ({"Dev", "Eva"}, "secret_told")
    slips = [
        each["seats"]
        for each in steps_shown(table.snapshot.unmasking)
        if each.get("topic") == "slip"
    ]
    assert slips == [[1, 2, 3]]


def test_only_the_host_corrects_an_old_game_and_the_table_is_told(table, box_game):
    host = box_game[0]
    table.unmasking.mark(host, [1, 2])
    table.play.start(host, options={"roles": "dealt"})
    with pytest.raises(NotAllowed):
        table.unmasking.mark(box_game[2], [1, 3], number=1)
    with pytest.raises(Refused, match="had 2 spies"):
        table.unmasking.mark(host, [3], number=1)
    with pytest.raises(WrongMoment):
        table.unmasking.mark(host, [1, 3], number=2)
    assert winners(table) == {"Ann", "Ben"}
    table.unmasking.mark(host, [1, 3], number=1)
    assert winners(table) == {"Ann", "Cleo"}
    assert (
        str(table.snapshot.notice) == "The host has corrected game 1. Its spies were Ann and Cleo."
    )


def test_a_correction_starts_again_an_unmasking_that_is_being_told(open_table, start):
    table = open_table(Pace.QUICK)
    host = start(table, check_in=True)
    play_until(table)
    table.unmasking.unmask(host)
    table.presenter.end_pause(table.snapshot.pause.id)
    table.unmasking.mark(host, [4, 5])
    assert steps(table) == ["unmasking_began"]
    end_pauses(table)
    turned = [each for each in steps_shown(table.snapshot.unmasking) if each.get("side") == "spies"]
    assert [each["seat"] for each in turned] == [4, 5]


def test_the_lesson_goes_a_step_at_a_time_and_can_be_stopped(open_table):
    table = open_table(Pace.QUICK)
    _, host = table.lobby.join("Ann")
    table.narration.teach(host)
    table.presenter.end_pause(table.snapshot.pause.id)
    assert [step["topic"] for step in steps_shown(table.snapshot.lesson)] == ["spies", "night"]
    table.narration.skip(host)
    assert (table.snapshot.lesson, table.snapshot.pause) == (None, None)


def test_the_lesson_takes_down_the_last_games_notice(open_table):
    table = open_table(Pace.QUICK)
    host = seat(table)[0]
    table.play.start(host)
    table.hosting.end_game(host)
    assert table.snapshot.notice
    table.narration.teach(host)
    assert (bool(table.snapshot.lesson), table.snapshot.notice) == (True, None)


def test_the_lesson_ends_by_saying_that_the_practice_is_over():
    options = RESISTANCE.read_options({}, 5)
    said = [str(line.text) for line in RESISTANCE.lines(RESISTANCE.lesson(5, options)[-1], options)]
    assert said == [
        "The practice is over, and those spies were made up.",
        "From here on, it is the real game.",
    ]


def test_a_restart_does_not_ask_for_an_unmasking_that_has_been(open_table):
    table = open_table()
    host = seat(table)[0]
    table.play.start(host, "resistance", {"roles": "dealt"})
    play_until(table)
    assert open_table().snapshot.playing.scene.news
    open_table().unmasking.unmask(host)
    assert not open_table().snapshot.playing.scene.news
