import pytest

from companion import Match, Refused
from tests.support.matches import begun, board, mission, propose, vote


def everything(match):
    return [(match.view(seat), match.events(seat)) for seat in (None, 1, 2, 3, 4, 5)]


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        *(({"players": players}, "5 to 10 players") for players in (4, 11, True, 5.0, "5", None)),
        *(({"game": game}, "no such game") for game in ("chess", None, [])),
        *(({"first_leader": seat}, "seat from 1 to 5") for seat in (0, 6, True, 1.0, "1")),
        *(({"roles": roles}, "one of: box, dealt") for roles in ("hat", None, ["box"])),
        *(({"seed": seed}, "whole number") for seed in ("1", True)),
        ({"colour": "red"}, "no option 'colour'"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_reason(settings, why):
    with pytest.raises(Refused, match=why):
        Match(**{"game": "resistance", "players": 5} | settings)


@pytest.mark.parametrize(
    ("seat", "value", "why"),
    [
        *((1, team, "exactly 2") for team in ([], [1], [1, 2, 3], 1, "12", None)),
        *((1, [other, 2], "not on offer") for other in (0, 6, True, 1.0, "1", [1])),
        *((seat, [1, 2], "no seat") for seat in (0, 6, True, 1.0, "1", None)),
        (1, [2, 2], "different"),
        (2, [1, 2], "nothing to answer"),
    ],
)
def test_a_bad_answer_is_refused_and_changes_nothing(seat, value, why):
    match = begun()
    before = everything(match)
    with pytest.raises(Refused, match=why):
        match.answer(seat, value)
    assert everything(match) == before


@pytest.mark.parametrize("look", [Match.view, Match.events, Match.prompt])
@pytest.mark.parametrize("seat", [0, 6, True, "1"])
def test_nobody_looks_from_a_seat_that_is_not_there(look, seat):
    with pytest.raises(Refused, match="no seat"):
        look(begun(), seat)


def test_a_finished_game_takes_no_answer_but_can_be_undone():
    match = begun()
    for _ in range(3):
        mission(match)
    with pytest.raises(Refused, match="over"):
        match.answer(1, "success")
    match.undo()
    assert (match.outcome, match.prompt(1).name) == (None, "card")


def test_an_answer_can_be_changed_until_the_last_is_in():
    match = begun()
    propose(match, [4, 2])
    assert board(match)["team"] == [2, 4]
    match.answer(5, "approve")
    match.answer(5, "reject")
    assert (match.prompt(5).answered, board(match)["answers_in"]) == (True, 1)
    for seat in range(1, 5):
        match.answer(seat, "approve")
    assert board(match)["last_vote"] == {"approve": 4, "reject": 1}


def test_the_table_is_not_told_whose_card_is_late():
    match = begun()
    propose(match)
    vote(match, 5)
    match.answer(1, "fail")
    assert (board(match)["answers_in"], board(match)["waiting_for"]) == (1, [])


def test_undo_goes_back_to_the_start_and_keeps_an_unseeded_deal():
    match = begun(10, roles="dealt", seed=None)
    secrets = [match.view(seat)["secrets"] for seat in range(1, 11)]
    propose(match)
    match.answer(1, "approve")
    match.undo()
    match.undo()
    assert (board(match)["asking"], board(match)["answers_in"]) == ("ready", 0)
    assert [match.view(seat)["secrets"] for seat in range(1, 11)] == secrets
    with pytest.raises(Refused, match="nothing to undo"):
        match.undo()
