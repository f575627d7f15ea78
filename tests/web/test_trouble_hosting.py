"""Dead phones, wrong teams and short memories: what the host and the menus put right."""

import socket
import threading
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from waitress import wasyncore
from waitress.server import create_server

from companion.table.seating.requests import COUNTDOWN
from tests.support import tables
from tests.support.browser import press, sees, vote
from tests.support.server import HOST, eventually
from web.app import create_app


@pytest.fixture
def hosted(serve, devices):
    """Ann hosts on a phone among programs, with a vote open."""

    def hosted(*flags, players=5, **options):
        served = serve(*flags)
        host = devices.phone(served, "Ann")
        served.tokens.append(host.context.cookies()[0]["value"])
        served.start_game(players, **options)
        served.play_until("vote")
        sees(host, "proposes")
        return served, host

    return hosted


@pytest.fixture
def in_process(table):
    """Serves the table whose clock the test moves."""
    listener, channels = socket.create_server(("127.0.0.1", 0)), {}
    server = create_server(create_app(table, hosts=[HOST]), channels, sockets=[listener], threads=8)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    yield SimpleNamespace(port=listener.getsockname()[1])
    server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
    thread.join()
    server.task_dispatcher.shutdown(timeout=0)


def confirm(page, name):
    press(page, name)
    press(page, "Yes")


def move(host, name, destination):
    press(host, "Host")
    host.locator(f"#menu li[data-key={name}] summary").click()
    confirm(host, destination)


def told(page, text):
    expect(page.locator("#caption")).to_contain_text(text)


def test_a_seat_moves_to_a_new_phone_and_the_old_one_only_watches(hosted, devices):
    served, host = hosted()
    old, new = devices.open(served), devices.open(served)
    old.context.add_cookies([{"name": "seat", "value": served.tokens[1], "url": old.url}])
    old.reload()
    expect(old.locator(".me")).to_have_text("Ben")
    press(new, "I already have a seat")
    press(new, "Ben")
    expect(new.locator("#alerts")).to_contain_text("Show the host the number 1")
    confirm(host, "Move it")
    vote(new, "Approve")
    sees(new, "Vote cast")
    assert served.board()["waiting_for"] == [1, 3, 4, 5]
    assert served.request("GET", "/api/view", token=served.tokens[1])[0] == 401
    expect(old.locator(".me")).to_have_text("Watching")
    expect(old.locator("#secrets")).to_be_empty()
    eventually(lambda: "Ben now plays on a new phone." in served.said())


def test_a_seat_moves_to_the_shared_device(hosted):
    served, host = hosted()
    move(host, "Ben", "This device")
    told(host, "Ben now shares a screen with Ann.")
    for name in ("Ann", "Ben"):
        press(host, f"I am {name}")
        vote(host, "Approve")
    sees(host, "2 of 5 in")
    assert served.request("GET", "/api/view", token=served.tokens[1])[0] == 401


def test_a_seat_moves_to_a_pad(hosted):
    served, host = hosted("--bench", roles="box")
    move(host, "Ben", "Pad 3")
    told(host, "Ben now plays on pad 3.")
    assert served.request("GET", "/api/view", token=served.tokens[1])[0] == 401
    eventually(lambda: served.tap(3, 0) or 2 not in served.board()["waiting_for"], seconds=10)
    sees(host, "1 of 5 in")


def test_a_host_whose_phone_died_gets_back_in_on_another(table, clock, in_process, devices):
    dead, *_ = tables.seat(table)
    table.play.start(dead)
    tables.play_until(table, "vote")
    page = devices.open(in_process)
    press(page, "I already have a seat")
    with page.expect_navigation():
        confirm(page, "Take over as host")
    told(page, "unless someone objects")
    clock.advance(COUNTDOWN)
    table.requests.follow_takeover()
    move(page, "Ann", "This device")
    vote(page, "Approve")
    sees(page, "Vote cast")
    assert tables.board(table)["waiting_for"] == [2, 3, 4, 5]
    assert not table.snapshot.evening.knows(dead)


def test_the_host_undoes_pauses_and_ends_and_the_table_is_told(hosted, devices):
    served, host = hosted()
    tv = devices.tv(served)
    press(host, "Host")
    host.get_by_role("button", name="Take back").click()
    press(host, "Yes")
    told(tv, "The host has taken back")
    assert served.board()["asking"] == "team"

    served.play_until("vote")
    vote(host, "Approve")
    sees(host, "Vote cast")
    press(host, "Host")
    press(host, "Pause")
    sees(tv, "Paused")
    host.locator("main").get_by_role("button", name="Go on").click()
    sees(host, "Vote cast")

    press(host, "Host")
    confirm(host, "End the game")
    told(tv, "The host has ended the game.")
    sees(host, "At the table")


def test_the_history_and_this_tables_rules_are_one_tap_away(hosted):
    served, host = hosted(players=7)
    served.answer_all(vote="reject")
    served.play_until("card", vote="approve")
    served.play_until("team", card="success")
    press(host, "History")
    expect(host.locator("#history td.count")).to_contain_text(
        ["0 for, 7 against. Rejected.", "7 for, 0 against. Approved."]
    )
    expect(host.locator("#history .fails.success")).to_contain_text("No Fail cards")
    press(host, "Close")
    press(host, "Rules")
    rules = host.get_by_role("dialog", name="Rules")
    expect(rules).to_contain_text("7 players: 4 Resistance, 3 spies")
    expect(rules.get_by_role("row", name="Team size").locator("td")).to_have_text(list("23344"))
