import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.script import Refused, WrongMoment
from companion.table.seating.requests import COUNTDOWN
from tests.support.browser import vote
from tests.support.moves import begin, next_move, play_on, views
from tests.support.records import a_few_setups, label
from tests.support.server import eventually
from tests.support.tables import NAMES, answer_all, board, play_until, seat
from web.app import create_app

every_game = pytest.mark.parametrize("setup", list(a_few_setups())[1::3], ids=label)


def at_once(command, *arguments, times=4):
    """What each of the calls that were not refused returned."""
    line = threading.Barrier(times)

    def call(_):
        line.wait()
        try:
            return [command(*arguments)]
        except Refused:
            return []

    with ThreadPoolExecutor(times) as pool:
        return [result for results in pool.map(call, range(times)) for result in results]


@pytest.mark.parametrize(("key", "taken"), [("key", 4), (None, 1)])
def test_simultaneous_joins_take_one_seat(table, key, taken):
    joins = at_once(table.lobby.join, "Ann", key)
    assert (len(joins), len(set(joins)), table.snapshot.evening.names) == (taken, 1, ("Ann",))


@every_game
def test_a_join_retried_after_the_start_and_a_restart_gets_its_seat(table, open_table, setup):
    joined = [table.lobby.join(name, name) for name in NAMES[: setup.players]]
    assert len(at_once(table.play.start, joined[0][1], setup.game.name, setup.options)) == 1
    assert open_table().lobby.join("Ben", "Ben") == joined[1]


@every_game
def test_simultaneous_undos_take_back_one_step(table, setup):
    host, dice = begin(table, setup), random.Random(1)
    play_on(table, dice, 2 * setup.players)
    while not table.snapshot.playing.undoable:
        play_on(table, dice, 1)
    assert len(at_once(table.play.undo, host, table.snapshot.playing.step)) == 1


@every_game
def test_a_game_with_every_answer_repeated_and_late_is_the_same_game(table, open_table, setup):
    host, dice, sent = begin(table, setup), random.Random(1), []
    while table.snapshot.in_game:
        sent.append((*next_move(table, dice), len(sent)))
        assert at_once(table.play.answer, *sent[-1])
        before = views(table)
        at_once(table.play.answer, *dice.choice(sent), times=1)
        assert views(table) == before
    assert len(table._writer._journal.steps.game(1).steps) == 1 + len(sent)
    table.play.start(host)
    for late in sent:
        with pytest.raises(WrongMoment):
            table.play.answer(*late)


@pytest.fixture
def voting(table):
    """Seat 1's token and the id of its open vote."""
    host, *_ = seat(table)
    table.play.start(host)
    play_until(table, "vote")
    return host, table.snapshot.prompt(1).id


def post(table, token, prompt, value, serial):
    body = {"prompt": prompt, "value": value, "serial": serial}
    client, headers = create_app(table).test_client(), {"Authorization": f"Bearer {token}"}
    return client.post("/api/answer", json=body, headers=headers).status_code


def test_an_older_answer_never_replaces_a_newer_even_after_a_restart(table, open_table, voting):
    assert post(table, *voting, "approve", 1) == post(table, *voting, "reject", 2) == 204
    table = open_table()
    statuses = [post(table, *voting, "approve", serial) for serial in (1, None, 2)]
    answer_all(table, "approve")
    assert (statuses, board(table)["last_vote"]["reject"]) == ([409, 409, 204], 1)


def test_a_seat_s_new_phone_counts_afresh(table, voting):
    host, prompt = voting
    table.play.answer(host, prompt, "approve", 99)
    phone = table.devices.admit()
    table.requests.claim(phone, "Ann")
    table.clock.advance(COUNTDOWN)
    table.tick()
    table.play.answer(phone, prompt, "reject", 1)
    answer_all(table, "approve")
    assert board(table)["last_vote"]["reject"] == 1


def test_a_bad_serial_is_refused(table, voting):
    bad = (-1, 2**64, 1.5, "1", True, [])
    assert {post(table, *voting, "approve", serial) for serial in bad} == {422}


def test_a_page_s_serial_rises_through_a_reload_and_a_clock_set_back(serve, devices):
    served, serials = serve(), []
    served.join(*NAMES[:4])
    page = devices.phone(served, "Eva")
    page.on(
        "request",
        lambda sent: (
            serials.append(sent.post_data_json["serial"])
            if sent.url.endswith("/api/answer")
            else None
        ),
    )
    served.post("/api/games", {"options": {"first_leader": 1}}, served.tokens[0])
    page.locator("[data-confirm]").click()
    eventually(lambda: served.board()["answers_in"])
    served.play_until("vote")
    page.add_init_script("Date.now = () => 0")
    page.reload()
    vote(page, "Reject")
    eventually(lambda: page.title() is not None and len(serials) == 2)
    assert serials[0] < serials[1]
