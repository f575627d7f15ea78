"""The order in which a table sees the cards, and the evidence that it is left with."""

from itertools import combinations_with_replacement, permutations

import pytest

from companion.games.resistance.pieces import Card
from companion.games.resistance.staging import is_open, keeping_it_open
from companion.table.preferences import Pace
from tests.support.matches import begun, board, mission, propose, vote
from tests.support.tables import answer, answer_all, play_until, seat

TWO_CARDS = {"success": Card.SUCCESS, "fail": Card.FAIL}
THIRD_CARDS = {"chief_fail": Card.FAIL, "rogue_success": Card.SUCCESS, "reverse": None}


def stays_open_for(order, needed, counting):
    return sum(is_open(order, turned, needed, counting) for turned in range(len(order)))


@pytest.mark.parametrize("needed", [1, 2])
@pytest.mark.parametrize("size", [2, 3, 4, 5])
@pytest.mark.parametrize("third", [None, *THIRD_CARDS])
def test_no_order_keeps_the_result_open_longer(third, size, needed):
    counting = TWO_CARDS | ({third: THIRD_CARDS[third]} if third else {})
    for cards in combinations_with_replacement(counting, size):
        piles = set(permutations(cards))
        (order,) = {keeping_it_open(pile, needed, counting) for pile in piles}
        assert order in piles
        longest = max(stays_open_for(pile, needed, counting) for pile in piles)
        assert stays_open_for(order, needed, counting) == longest


def test_with_a_reverser_the_result_is_open_until_the_last_card():
    counting = TWO_CARDS | {"reverse": None}
    order = keeping_it_open(("reverse", "fail", "success"), 1, counting)
    assert order == ("success", "fail", "reverse")
    assert stays_open_for(("fail", "fail", "fail"), 1, counting) == 3


@pytest.mark.parametrize(
    ("pace", "fails", "shown"),
    [
        (Pace.DRAMATIC, 1, ["", "s", "ss held", "ssf"]),
        (Pace.DRAMATIC, 3, ["", "f", "fff"]),
        (Pace.QUICK, 3, ["fff"]),
    ],
)
def test_the_turns_that_the_table_sees(open_table, pace, fails, shown):
    table, seen = open_table(pace), []
    table.play.start(seat(table, 8)[0])
    play_until(table, "card")
    for member in range(1, fails + 1):
        answer(table, member, "fail")
    if not table.snapshot.pause:
        answer_all(table, "success")
    while (turn := table.snapshot.view()["board"]["showing"])["event"] == "cards_turned":
        assert set(turn) == {"event", "cards", "pile", "held"}
        seen.append("".join(card[0] for card in turn["cards"]) + " held" * turn["held"])
        table.presenter.end_pause(table.snapshot.pause.id)
    assert seen == shown


@pytest.mark.parametrize("votes", ["open", "anonymous"])
def test_the_evidence_holds_what_is_public_and_no_more(votes):
    match = begun(votes=votes)
    mission(match, fails=1, team=[2, 4])
    propose(match)
    vote(match, 2)
    pieces = match._referee.scene.stage.pieces
    went, rejected = pieces.proposals
    assert [file.played for file in pieces.missions] == [went, None, None, None, None]
    assert (went.leader, went.team, went.fails, went.failed_by) == (1, (2, 4), 1, None)
    assert (rejected.attempt, rejected.tally.approve, rejected.approved) == (1, 2, False)
    assert rejected.approved_by == ((1, 2) if votes == "open" else None)
    for _ in range(3):
        assert match._referee.scene.stage.pieces.fifth_leader == 1
        propose(match)
        vote(match, 0)
    assert (board(match)["leader"], board(match)["rejections"]) == (1, 4)
