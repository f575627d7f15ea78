"""Only a vote's verdict holds the table. Each phrase here lasts a second."""

import pytest

from companion.table.preferences import Pace
from tests.support.tables import answer, answer_all, board, end_pauses, play_until, propose

TALLY = "One in favour. Four against."


def voted(room, votes="anonymous"):
    room.start(votes=votes)
    play_until(room.table, "vote")
    room.listen()
    answer(room.table, 1, "approve")
    answer_all(room.table, "reject")
    return room.table


@pytest.mark.parametrize("speaker", [True, False])
@pytest.mark.parametrize(("pace", "allowed"), [(Pace.QUICK, 1.5), (Pace.DRAMATIC, 3.5)])
@pytest.mark.parametrize(("votes", "tally"), [("anonymous", TALLY), ("open", "In favour: Ann.")])
def test_the_next_leader_chooses_while_the_tally_is_said(
    open_room, speaker, pace, allowed, votes, tally
):
    room = open_room(pace, speaker)
    table, held = voted(room, votes), []
    start = table.clock()
    table.listen(lambda cue: held.append(table.clock() - start))
    said = room.listen()
    assert said[:2] == ["Rejected.", tally] or said[1:3] == ["Rejected.", tally]
    assert board(table)["asking"] == "team"
    assert round(held[-1], 1) <= allowed + 0.2 * speaker  # This room hears in steps of 0.1 s.
    assert board(table)["last_vote"]["approve"] == 1


def test_speech_does_not_pile_up_behind_a_quick_table(open_room):
    room = open_room(Pace.QUICK)
    table = voted(room)
    room.plans[TALLY] = lambda: (propose(table), end_pauses(table))
    said = room.listen()
    assert said[:3] == ["Rejected.", TALLY, "The same two again."]
