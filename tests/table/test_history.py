import pytest

from companion.script import Refused, WrongMoment, to_facts
from companion.table.faults import NotAllowed
from companion.table.preferences import Pace
from tests.support.tables import NAMES, answer_all, end_pauses, play_until, propose, seat


def scores(table, tonight=True):
    found = table.history.scores(tonight)
    return {each.name: (each.played, each.won) for each in found.sides + found.players}


def test_a_game_is_no_history_until_its_last_result_has_been_heard(open_table, start):
    table = open_table(Pace.DRAMATIC, seed=1)
    host = start(table)
    for _ in range(3):
        play_until(table, "card")
        answer_all(table, "success")
    while pause := table.snapshot.pause:
        if table.snapshot.in_game:
            assert (table.history.entries(), list(table.history.export())) == ([], [])
            assert scores(table) == scores(table, tonight=False) == {}
            for act in (table.unmasking.unseal, table.history.delete):
                with pytest.raises(WrongMoment):
                    act(host, 1)
        table.presenter.end_pause(pause.id)
    end_pauses(table)
    assert scores(table) == {"resistance": (1, 1)}


def test_what_was_undone_is_gone(table, start):
    host = start(table)
    play_until(table, "team")
    propose(table)
    table.play.undo(host)
    play_until(table)
    table.play.undo(host)
    assert scores(table, tonight=False) == {}
    play_until(table)
    table.unmasking.unseal(host, 1)
    events = [to_facts(event)["event"] for event in table.history.look_up(1)[1].events]
    assert [events.count(e) for e in ("team_proposed", "cards_played", "game_ended")] == [3, 3, 1]
    assert scores(table, tonight=False) == {"resistance": (1, 1)}


def test_an_opened_game_cannot_be_undone_even_after_a_restart(open_table, start):
    host = start(table := open_table())
    play_until(table)
    table.unmasking.unseal(host, 1)
    with pytest.raises(WrongMoment, match="debrief"):
        table.play.undo(host)
    with pytest.raises(WrongMoment, match="debrief"):
        open_table().play.undo(host)


def test_scores_follow_corrections_new_evenings_and_deletions(table, start):
    host = start(table)
    play_until(table)
    table.unmasking.mark(host, [1, 2])
    table.unmasking.mark(host, [2, 3])
    with pytest.raises(Refused):
        table.unmasking.mark(host, [1])
    first = {"resistance": (1, 1)} | {n: (1, n not in ("Ben", "Cleo")) for n in NAMES[:5]}
    assert scores(table) == scores(table, tonight=False) == first
    table.hosting.new_evening(host)
    assert (scores(table), scores(table, tonight=False)) == ({}, first)
    host = start(table)
    play_until(table, card="fail")
    assert scores(table, tonight=False) == first | {"spies": (1, 1)}
    table.history.delete(host, 1)
    assert scores(table) == scores(table, tonight=False) == {"spies": (1, 1)}


def test_only_the_host_opens_or_deletes(table):
    host, guest, *_ = seat(table)
    table.play.start(host)
    play_until(table)
    for act in (table.unmasking.unseal, table.history.delete):
        with pytest.raises(NotAllowed):
            act(guest, 1)
    with pytest.raises(NotAllowed):
        table.history.delete_all(guest)
    assert [entry.unsealed for entry in table.history.entries()] == [False]


@pytest.mark.parametrize("everything", [False, True])
def test_a_deleted_game_leaves_nothing_in_the_data_folder(table, start, tmp_path, everything):
    def traces():
        stored = b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())
        return [word for word in (b"Cleo", b"spies_chosen") if word in stored]

    host = start(table, roles="dealt")
    play_until(table)
    table.unmasking.unseal(host, 1)
    table.hosting.new_evening(host)
    _, host = table.lobby.join("Zoe")
    assert len(traces()) == 2
    if everything:
        table.history.delete_all(host)
    else:
        table.history.delete(host, 1)
    assert traces() == []
