from companion.table.storage.checkpoints import Checkpoints
from hardware.pads.gestures import Gestures
from tests.support.pads import HOST, NEXT, NO, YES
from tests.support.tables import board, end_pauses


def test_votes_pressed_together_take_one_commit_and_the_last_can_be_mended(at_prompt, monkeypatch):
    table, fingers = at_prompt("vote")
    commits = []
    monkeypatch.setattr(Checkpoints, "update_file", lambda self: commits.append(self))
    for pad in range(1, 6):
        fingers.pin(pad, YES).drive_low()
    fingers.wait(0.1)
    assert (len(commits), board(table)["answers_in"]) == (1, 5)
    for pad in range(1, 6):
        fingers.pin(pad, YES).drive_high()
    fingers.wait(0.1)
    fingers.tap(5, NO)
    fingers.wait(2)
    end_pauses(table)
    assert (board(table)["last_vote"]["approve"], board(table)["last_vote"]["reject"]) == (4, 1)


def test_after_a_backlog_the_time_to_mend_runs_from_when_all_are_shown_as_in(at_prompt):
    table, fingers = at_prompt("vote")
    for pad in range(1, 6):
        fingers.flick(pad, YES)
    table.clock.advance(2.6)
    fingers.tap(5, NO)
    fingers.wait(2)
    end_pauses(table)
    assert board(table)["last_vote"]["reject"] == 1


def test_a_vote_is_saved_before_the_hosts_button_comes_up(at_prompt, monkeypatch):
    table, fingers = at_prompt("vote")
    answers_in, feed = [], Gestures.feed

    def watched(gestures, edge):
        answers_in.append(board(table)["answers_in"])
        feed(gestures, edge)

    monkeypatch.setattr(Gestures, "feed", watched)
    fingers.pin(HOST, NEXT).drive_low()
    fingers.flick(1, YES)
    fingers.up(HOST, NEXT)
    assert answers_in == [0, 0, 0, 1]
