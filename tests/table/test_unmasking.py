import pytest

from companion.script import Refused, WrongMoment
from companion.table.errors import NotAllowed
from companion.table.state.preferences import Pace
from tests.support.tables import answer, answer_all, end_pauses, play_until


def steps(table):
    return [step["event"] for step in table.snapshot.unmasking.shown]


def winners(table):
    return {score.name for score in table.history.scores(tonight=True).players if score.won}


def test_screens_are_never_ahead_of_the_voice_and_the_end_stays_up(open_table, start):
    table = open_table(Pace.QUICK)
    host = start(table, roles="dealt", characters=["commander"])
    play_until(table, "assassinate")
    answer_all(table, 1)
    end_pauses(table)
    table.unmasking.unmask(host)
    for told in range(1, 13):
        assert len(steps(table)) == told
        table.presenter.end_pause(table.snapshot.pause.id)
    assert steps(table) == [
        "unmasking_began",
        *["seat_turned"] * 3,
        "only_spies_left",
        *["seat_turned"] * 2,
        "shot_recalled",
        "turning_point",
        *["award_given"] * 3,
    ]
    assert table.snapshot.unmasking.over
    shown = table.snapshot.unmasking.shown
    restarted = open_table(Pace.QUICK).snapshot
    assert (restarted.unmasking.shown, restarted.pause) == (shown, None)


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
    """Ann has played three Fails; Ben is the other spy."""
    host = start(table, characters=["commander"])
    for _ in range(3):
        play_until(table, "card")
        answer(table, 1, "fail")
        answer_all(table, "success")
    table.unmasking.unmask(host)
    return [player.token for player in table.snapshot.players]


def test_everyone_gives_their_own_side_and_the_game_reaches_the_scores(table, box_game):
    assert table.snapshot.playing.sides_asked.sides == {1: "spies"}
    with pytest.raises(NotAllowed):
        table.unmasking.give_side(box_game[2], 2, "spies")
    with pytest.raises(Refused, match="Ann played a Fail card"):
        table.unmasking.give_side(box_game[0], 1, "resistance")
    for seat, token in enumerate(box_game[1:], 2):
        assert (table.snapshot.unmasking, winners(table)) == (None, set())
        table.unmasking.give_side(token, seat, "spies" if seat == 2 else "resistance")
    assert (winners(table), steps(table)[-1]) == ({"Ann", "Ben"}, "award_given")
    with pytest.raises(WrongMoment):
        table.unmasking.give_side(box_game[1], 2, "resistance")


def test_too_many_spies_are_queried_and_not_saved(open_table, table, box_game):
    for seat in range(2, 6):
        table.unmasking.give_side(box_game[0], seat, "spies" if seat < 4 else "resistance")
    asked = table.snapshot.playing.sides_asked
    assert (asked.answers_in, winners(table)) == (1, set())
    assert "had 2 spies" in str(asked.query)
    assert open_table().snapshot.playing.sides_asked.answers_in == 1


def test_when_every_spy_has_played_a_fail_nobody_is_asked(table, start):
    host = start(table)
    play_until(table, "card")
    answer_all(table, "fail")
    play_until(table)
    table.unmasking.unmask(host)
    assert (table.snapshot.playing.sides_asked, winners(table)) == (None, {"Cleo", "Dev", "Eva"})


def test_the_lesson_goes_a_step_at_a_time_and_can_be_stopped(open_table):
    table = open_table(Pace.QUICK)
    _, host = table.lobby.join("Ann")
    table.narration.teach(host)
    table.presenter.end_pause(table.snapshot.pause.id)
    assert [step["topic"] for step in table.snapshot.lesson.shown] == ["spies", "night"]
    table.narration.skip(host)
    assert (table.snapshot.lesson, table.snapshot.pause) == (None, None)
