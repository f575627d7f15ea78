"""Changes that queue behind a slow write share the next one."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial

import pytest

from companion.messages import verbatim
from companion.script import Refused
from companion.table.faults import NotSaved
from companion.table.storage.checkpoints import Checkpoints
from companion.table.storage.journal import Journal
from tests.support.server import eventually
from tests.support.tables import answer, board, play_until, seat

SEATS = range(1, 6)


@pytest.fixture
def voting(table):
    table.play.start(seat(table)[0])
    play_until(table, "vote")
    return table


def at_once(table, *commands):
    """Each queues up before any is let in. Returns what each raised."""
    with ThreadPoolExecutor(len(commands)) as threads:
        with table._writer._lock:
            results = [threads.submit(command) for command in commands]
            eventually(lambda: len(table._writer._queued) == len(commands))
        return [result.exception() for result in results]


def votes(table, seats=SEATS):
    return [partial(answer, table, voter, "approve") for voter in seats]


def test_five_votes_take_one_commit_and_outlast_a_restart(voting, open_table, monkeypatch):
    commits = []
    monkeypatch.setattr(Checkpoints, "update_file", lambda self: commits.append(self))
    assert at_once(voting, *votes(voting)) == [None] * 5
    assert len(commits) == 1
    voting.close()
    assert board(open_table())["last_vote"]["approve"] == 5


def test_none_is_acknowledged_or_shown_before_the_commit(voting, monkeypatch):
    commit, acknowledged, seen = Journal.commit, threading.Event(), []

    def watched(journal):
        seen.append((acknowledged.wait(0.2), board(voting)["answers_in"]))
        commit(journal)

    def acknowledging(vote):
        return lambda: (vote(), acknowledged.set())

    monkeypatch.setattr(Journal, "commit", watched)
    assert at_once(voting, *map(acknowledging, votes(voting, [1, 2, 3]))) == [None] * 3
    assert seen == [(False, 0)]
    assert board(voting)["answers_in"] == 3


def test_a_failed_commit_refuses_them_all_and_they_can_be_given_again(voting, monkeypatch):
    def full(journal):
        journal.sql.rollback()
        raise NotSaved("Full.")

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "commit", full)
        assert [type(error) for error in at_once(voting, *votes(voting))] == [NotSaved] * 5
    assert (board(voting)["asking"], board(voting)["answers_in"]) == ("vote", 0)
    assert at_once(voting, *votes(voting)) == [None] * 5
    assert board(voting)["last_vote"]["approve"] == 5


def third_change_does(table, fault):
    """Four votes at once, of which whichever comes third meets that after it is written."""
    turns = iter(range(4))

    def vote(voter):
        with table._writer.change(shares=True) as (_, change):
            answer(table, voter, "approve")
            if next(turns) == 2:
                fault(change.journal.sql)

    return at_once(table, *(partial(vote, voter) for voter in range(1, 5)))


def test_one_that_is_refused_takes_back_only_its_own(voting, open_table):
    def refuse(sql):
        raise Refused("No.")

    errors = third_change_does(voting, refuse)
    assert errors.count(None) == 3
    assert board(voting)["waiting_for"] == [errors.index(next(filter(None, errors))) + 1, 5]
    waiting = board(voting)["waiting_for"]
    voting.close()
    assert board(open_table())["waiting_for"] == waiting


def test_when_sqlite_takes_back_the_earlier_ones_too_they_are_refused(voting, open_table):
    def roll_back(sql):
        sql.rollback()
        raise sqlite3.OperationalError("database or disk is full")

    errors = third_change_does(voting, roll_back)
    assert [type(error) for error in errors if error] == [NotSaved] * 3
    assert board(voting)["answers_in"] == 1
    voting.close()
    assert board(open_table())["answers_in"] == 1


@contextmanager
def batch_held_open(table):
    """One vote is written, and waits for a second that is queued until the end of this block."""
    with ThreadPoolExecutor(2) as threads:
        table._writer._queued.add(0)
        first = threads.submit(answer, table, 1, "approve")
        eventually(lambda: table._writer.latest.view()["board"]["answers_in"] == 1)
        yield threads
        table._writer._queued.discard(0)
        with suppress(NotSaved):
            answer(table, 2, "approve")
        first.exception()


def test_closing_waits_for_the_commit(voting, open_table):
    with batch_held_open(voting) as threads:
        threads.submit(voting.close)
        eventually(lambda: voting.closed)
    assert board(open_table())["answers_in"] == 2


def test_a_change_that_is_no_answer_does_not_fail_with_them(voting, monkeypatch):
    def full_once(journal):
        monkeypatch.undo()
        journal.sql.rollback()
        raise NotSaved("Full.")

    with batch_held_open(voting) as threads:
        monkeypatch.setattr(Journal, "commit", full_once)
        report = threads.submit(voting.status.report, "display", verbatim("Loose."))
        assert not wait([report], timeout=0.1).done
    assert report.exception() is None
    assert (board(voting)["answers_in"], list(voting.snapshot.machine.troubles)) == (0, ["display"])
