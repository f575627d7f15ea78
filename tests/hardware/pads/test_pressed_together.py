from companion.table.storage.checkpoints import Checkpoints
from tests.support.pads import NO, YES
from tests.support.tables import board, end_pauses


def test_votes_pressed_together_take_one_commit_and_the_last_can_be_mended(at_prompt, monkeypatch):
    table, fingers = at_prompt("vote")
    commits = []
    monkeypatch.setattr(Checkpoints, "update_file", lambda self: commits.append(self))
    for pad in range(1, 6):
        fingers.pin(pad, YES).drive_low()
    fingers.wait(0.1)
    assert (len(commits), board(table)["answers_in"]) == (1, 4)
    for pad in range(1, 6):
        fingers.pin(pad, YES).drive_high()
    fingers.wait(0.1)
    fingers.tap(5, NO)
    fingers.wait(2)
    end_pauses(table)
    assert (board(table)["last_vote"]["approve"], board(table)["last_vote"]["reject"]) == (4, 1)
