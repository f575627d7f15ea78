from dataclasses import replace

import pytest

from companion.games import GAMES
from companion.script import Refused, WrongMoment
from companion.table.faults import NotAllowed
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.tables import answer, board, play_until, propose, seat
from tests.support.toys import doors, fails_at_once, toy


def test_a_stale_or_borrowed_prompt_is_refused(table, start):
    host = start(table)
    own, borrowed = table.snapshot.prompt(1).id, table.snapshot.prompt(2).id
    with pytest.raises(WrongMoment):
        table.play.answer(host, borrowed, "ready")
    play_until(table, "vote")
    with pytest.raises(WrongMoment):
        table.play.answer(host, own, "approve")


def test_a_changed_answer_counts_but_wakes_no_screen(table, start, listen):
    start(table)
    play_until(table, "vote")
    for voter in range(1, 5):
        answer(table, voter, "approve")
    heard = listen(table)
    heard.clear()
    before = table.snapshot
    answer(table, 1, "reject")
    assert table.snapshot is before
    assert heard == []
    answer(table, 5, "approve")
    assert board(table)["last_vote"] == {"approve": 4, "reject": 1}


def test_undo_is_the_hosts_is_announced_and_two_taps_undo_once(table, start, listen):
    host = start(table)
    play_until(table, "card")
    heard, step = listen(table), table.snapshot.view()["step"]
    heard.clear()
    with pytest.raises(NotAllowed):
        table.play.undo(table.snapshot.evening.players[1].actor)
    table.play.undo(host, step)
    with pytest.raises(WrongMoment):
        table.play.undo(host, step)
    assert heard == ["notice", "team_proposed", "vote_opened"]
    assert (board(table)["asking"], board(table)["last_vote"]) == ("vote", None)


def test_a_refused_undo_says_nothing(table, start, listen):
    host, heard = start(table), listen(table)
    with pytest.raises(WrongMoment, match="nothing to undo"):
        table.play.undo(host)
    assert heard == ["game_began"]


def test_a_draft_follows_the_cursor_and_is_confirmed_only_as_seen(table):
    for number in range(1, 6):
        table.lobby.sit(Pad(number))
    table.play.start(HOST_PAD, options={"first_leader": 5})
    play_until(table, "team")
    choosing, leader, prompt = table.drafts, Pad(5), table.snapshot.prompt(5).id
    with pytest.raises(WrongMoment, match="Choose 2"):
        choosing.confirm(leader, choosing.toggle(leader, prompt))
    choosing.point_at_next(leader, prompt)
    seen = choosing.toggle(leader, prompt)
    assert seen.chosen == (1, 5)
    changed = choosing.choose(leader, prompt, [3, 5])
    with pytest.raises(WrongMoment, match="just changed"):
        choosing.confirm(leader, seen)
    for other in (Pad(3), HOST_PAD):
        with pytest.raises(WrongMoment):
            choosing.confirm(other, changed)
    choosing.confirm(leader, changed)
    assert (board(table)["team"], table.snapshot.draft) == ([3, 5], None)


def test_only_the_chooser_drafts_and_undo_starts_the_draft_afresh(table, start):
    host = start(table)
    play_until(table, "team")
    prompt = table.snapshot.prompt(1).id
    table.drafts.choose(host, prompt, [4, 2])
    guest = table.snapshot.evening.players[1].actor
    for actor, options in [(guest, [1]), (host, [6]), (host, [1, 1]), (host, 1), (host, [True])]:
        with pytest.raises(Refused):
            table.drafts.choose(actor, prompt, options)
    assert table.snapshot.draft.chosen == (2, 4)
    propose(table)
    table.play.undo(host)
    assert table.snapshot.draft.chosen == ()


@pytest.mark.parametrize("script", [doors, fails_at_once])
def test_a_script_that_raises_is_refused_and_logged_without_its_text(
    table, monkeypatch, caplog, script
):
    game = replace(toy(script), check=lambda *_: None, glossary=lambda _: {})
    monkeypatch.setitem(GAMES, "toy", game)
    for number in range(1, 6):
        table.lobby.sit(Pad(number))
    if script is doors:
        table.play.start(HOST_PAD, "toy")
    before = table.snapshot
    with pytest.raises(Refused, match="fault") as refusal:
        answer(table, 1, "trap") if script is doors else table.play.start(HOST_PAD, "toy")
    assert table.snapshot is before
    assert "ValueError" in caplog.text
    assert "the ace" not in caplog.text + str(refusal.value)
    if script is doors:
        answer(table, 1, "exit")
    table.play.start(HOST_PAD, "resistance")
    assert board(table)["asking"] == "ready"


def test_a_listener_that_raises_stops_neither_the_game_nor_the_others(table, start, listen, caplog):
    table.listen(lambda cue: 1 / 0)
    heard = listen(table)
    start(table)
    assert heard == ["game_began"]
    assert "ZeroDivisionError" in caplog.text


def test_an_answer_behind_a_screen_changes_nothing_that_others_see(table, clock):
    host, _ = seat(table, 2)
    table.play.start(host, "specter_ops", {"agent": 2})
    answer(table, 1, "beast")
    answer(table, 1, "gun")
    answer(table, 2, "cobra")
    answer(table, 2, table.snapshot.prompt(2).options[:3])
    table.hosting.hand_over(host, "Ben")

    def public():
        now = table.snapshot
        return now.view(1), now.notice, now.playing.undoable, now.playing.last_activity_at

    before = public()
    clock.advance(20)
    answer(table, 2, "pass")
    assert table.snapshot.prompt(2).name == "move"
    assert public() == before
