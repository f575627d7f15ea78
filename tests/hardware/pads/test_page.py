"""Gamepads and keypads that a table page reads, from the server's side."""

import json
from contextlib import closing

import pytest

from companion.table import Table
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.gamepads import BUZZ, SETS, PageFingers
from tests.support.pads import HOST, NEXT, NO, YES
from tests.support.server import CODE
from tests.support.tables import Clock, answer_all, board, end_pauses, play_until, propose
from web.layouts.table import table_page

ELSEWHERE = {"REMOTE_ADDR": "192.168.1.30"}
ALLOWED = "A table page now reads the pads. It sees every press, and shows none."


def at_the_table(table, folder):
    fingers = PageFingers(table, folder)
    fingers.pair(range(6))
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    assert len(table.snapshot.evening.players) == 5
    fingers.wait(6)
    fingers.wait(1)
    return fingers


@pytest.fixture
def fingers(open_table, tmp_path):
    return at_the_table(open_table(Pace.QUICK, code=CODE, seed=1), tmp_path)


def go_to(fingers, prompt):
    """The page is not heard while the game is hurried on, so it opens a new link."""
    fingers.table.play.start(HOST_PAD, options={"first_leader": 1})
    play_until(fingers.table, prompt)
    fingers.open()
    fingers.wait(2)
    fingers.heard.clear()
    return fingers.table


def stranger(fingers):
    client = fingers.app.test_client()
    client.environ_base.update(ELSEWHERE)
    return client


def trouble(fingers):
    return str(fingers.table.snapshot.machine.troubles.get("pads", ""))


def test_a_page_that_is_not_allowed_is_refused_even_while_it_asks(fingers):
    other, table = stranger(fingers), fingers.table
    press = fingers.batch(fingers.edge(HOST, NEXT, "down"), fingers.edge(HOST, NEXT, "up"))
    assert other.post("/pads/ask").status_code == 401
    assert other.post(f"/pads/open?code={CODE}").status_code == 403
    assert other.post(f"/pads/ask?code={CODE}").status_code == 200
    number = table.snapshot.seating.page_request.number
    assert other.post("/pads/open").json == {"state": "asking", "number": number}
    assert other.post("/pads/presses", json=press).status_code == 403
    assert (
        other.post("/do/settle-page", json={"number": number, "allowed": True}).status_code == 401
    )
    fingers.stall(0.1)
    assert not table.snapshot.playing


def test_a_host_on_a_phone_decides_even_for_the_machines_own_browser(fingers):
    table, page = fingers.table, fingers.app.test_client()
    host, guest = ({"Cookie": f"seat={table.lobby.join(name)[1]}"} for name in ("Ann", "Ben"))
    phone = fingers.app.test_client(use_cookies=False)

    def settle(by, allowed, off_by=0):
        page.post(f"/pads/ask?code={CODE}")
        number = page.post("/pads/open").json["number"]
        assert f"the number {number} asks" in phone.get("/", headers=host).text
        answer = {"number": number + off_by, "allowed": allowed}
        status = phone.post("/do/settle-page", json=answer, headers=by).status_code
        return status, page.post("/pads/open").json.get("state")

    assert settle(guest, True) == (403, "asking")
    assert settle(host, True, off_by=1) == (409, "asking")
    assert settle(host, False) == (204, None)
    assert settle(host, True) == (204, "reading")
    assert fingers.said.count(ALLOWED) == 2
    assert fingers.client.post("/pads/open").status_code == 403
    assert phone.post("/do/stop-page", headers=guest).status_code == 403
    assert phone.post("/do/stop-page", headers=host).status_code == 204
    assert page.post("/pads/open").status_code == 403


def test_a_proxy_on_this_machine_is_not_its_owner(fingers):
    fingers.app.extensions["site"].guard._hosts.add("table.test")
    fingers.app.test_client().post(f"http://table.test/pads/ask?code={CODE}")
    assert fingers.table.snapshot.seating.page_request


def test_the_host_pad_allows_a_page_and_takes_it_back(fingers):
    table, other = fingers.table, stranger(fingers)
    fingers.menu("Seats and pads", "Stop the page reading pads")
    fingers.tap(HOST, NEXT)
    fingers.down(HOST, NEXT)
    fingers.wait(1.1)
    fingers.up(HOST, NEXT)
    fingers.stall(0.1)
    assert fingers.client.post("/pads/open").status_code == 403
    fingers.post(f"/pads/ask?code={CODE}")
    fingers.open()
    other.post(f"/pads/ask?code={CODE}")
    fingers.menu(f"Let page {table.snapshot.seating.page_request.number} read pads")
    fingers.tap(HOST, NEXT)
    fingers.down(HOST, NEXT)
    fingers.wait(1.1)
    fingers.up(HOST, NEXT)
    fingers.stall(0.1)
    assert other.post("/pads/open").json["state"] == "reading"


def test_pairings_and_leave_to_read_outlast_a_restart_but_a_link_does_not(
    fingers, open_table, tmp_path
):
    unconfirmed = fingers.batch(fingers.edge(HOST, NEXT, "down"), fingers.edge(HOST, NEXT, "up"))
    again = PageFingers(open_table(), tmp_path, fingers.client.get_cookie("pad-page").value)
    again.deliver(unconfirmed)
    again.wait(0.1)
    assert not again.table.snapshot.playing
    again.host(NEXT)
    assert again.table.snapshot.in_game


def test_a_pairing_file_of_an_earlier_release_is_kept_whole(table, tmp_path):
    device = "054c:0002 Buzz  input0 at usb-1.1/input0"
    rows = [
        {"pad": 3, "button": button, "device": device, "code": code}
        for button, code in (("YES", 704), ("NO", 705))
    ]
    (tmp_path / "usb-pads.json").write_text(json.dumps(rows))
    PageFingers(table, tmp_path).pair(range(3))
    kept = json.loads((tmp_path / "usb-pads.json").read_text())
    assert (kept[:2], len(kept)) == (rows, 8)


def test_a_batch_that_is_sent_again_presses_once(fingers):
    table = go_to(fingers, "team")
    down = fingers.edge(1, YES, "down")
    fingers.stall(0.1)
    batch = fingers.batch(down, fingers.edge(1, YES, "up"))
    for _ in range(2):
        fingers.deliver(batch)
        fingers.stall(0.2)
    assert list(table.snapshot.draft.chosen) == [1]


def test_a_batch_that_skips_edges_is_not_taken(fingers):
    table = go_to(fingers, "vote")
    fingers.batch(fingers.edge(1, NO, "down"))
    assert fingers.send(fingers.edge(1, YES, "down")) == "closed"
    assert board(table)["answers_in"] == 0


def test_a_late_press_counts_for_its_own_prompt_and_no_later_one(fingers):
    table = go_to(fingers, "vote")
    late = fingers.batch(fingers.edge(1, YES, "down"), fingers.edge(1, YES, "up"))
    fingers.stall(1)
    fingers.deliver(late)
    assert board(table)["answers_in"] == 1
    late = fingers.batch(fingers.edge(1, NO, "down"), fingers.edge(1, NO, "up"))
    answer_all(table, "approve")
    end_pauses(table)
    assert table.snapshot.prompt(1).name == "card"
    fingers.stall(0.6)
    assert fingers.deliver(late) == "reading"
    assert board(table)["answers_in"] == 0


def choosing(fingers):
    """The leader has a whole team: a tap of Yes would change it, and a hold propose it."""
    table = go_to(fingers, "team")
    for key in (YES, NO, YES):
        fingers.tap(1, key)
    assert table.snapshot.draft.complete
    fingers.down(1, YES)
    return table


def test_a_slow_request_does_not_turn_a_tap_into_a_hold(fingers):
    table = choosing(fingers)
    fingers.stall(0.1)
    release = fingers.batch(fingers.edge(1, YES, "up"))
    fingers.stall(2)
    fingers.deliver(release)
    assert (board(table)["asking"], list(table.snapshot.draft.chosen)) == ("team", [1])


def unplug(fingers):
    del fingers.gamepads[0]
    fingers.send(fingers.edge(1, YES, "lost"))


@pytest.mark.parametrize(
    ("mishap", "told"),
    [
        (lambda fingers: fingers.send(away="unfocused"), "Click on the table page."),
        (lambda fingers: fingers.send(away="hidden"), "Bring the table page to the front."),
        (lambda fingers: fingers.stall(2.6), "The table page is closed or out of reach."),
        (unplug, "Not found: the host pad, pad 1, pad 2 and pad 3."),
    ],
)
def test_a_lost_release_is_no_hold_and_the_host_is_told(fingers, mishap, told):
    table = choosing(fingers)
    draft = table.snapshot.draft
    fingers.wait(1.5)
    mishap(fingers)
    fingers.stall(0)
    fingers.stall(1.1)
    assert told in trouble(fingers)
    assert (fingers.said[-1], str(table.snapshot.overlay.text)) == (trouble(fingers),) * 2
    fingers.gamepads = SETS
    fingers.open()
    fingers.up(1, YES)
    fingers.wait(1.1)
    assert (trouble(fingers), fingers.said[-1]) == ("", "The pads are working again.")
    assert table.snapshot.draft == draft


def test_a_second_press_with_no_release_between_is_a_tap(fingers):
    table = choosing(fingers)
    fingers.wait(2)
    fingers.tap(1, YES)
    assert (board(table)["asking"], list(table.snapshot.draft.chosen)) == ("team", [1])


def test_only_the_newest_tab_is_read(fingers):
    table = go_to(fingers, "vote")
    old = fingers.batch(fingers.edge(1, YES, "down"))
    fingers.open()
    assert (fingers.deliver(old), board(table)["answers_in"]) == ("replaced", 0)


def test_what_evdev_reads_is_not_read_again_by_a_browser_on_the_same_machine(
    fingers, hub, tmp_path
):
    hub.plug(1)
    fingers.pads.connect_usb(tmp_path)
    assert fingers.send(fingers.edge(HOST, NEXT, "down")) == "closed"
    assert fingers.post("/pads/open")["state"] == "direct"
    assert "USB cable" not in trouble(fingers)
    fingers.client.environ_base.update(ELSEWHERE)
    assert fingers.post("/pads/open")["state"] == "reading"
    fingers.pads.close()


def test_a_gamepad_is_known_again_in_another_slot(fingers):
    table = go_to(fingers, "vote")
    fingers.sets[1] = f"{BUZZ} #3"
    fingers.gamepads = fingers.sets[:2]
    fingers.send()
    fingers.tap(5, YES)
    assert (list(board(table)["waiting_for"]), trouble(fingers)) == ([1, 2, 3, 4], "")


def test_identical_gamepads_that_may_have_changed_slots_are_asked_which_they_are(fingers):
    table = go_to(fingers, "vote")
    fingers.gamepads = []
    fingers.send()
    fingers.sets[:2] = SETS[1], SETS[0]
    fingers.gamepads = [SETS[0]]
    fingers.send()
    fingers.tap(5, YES)
    assert fingers.said[-1].startswith("Is this the host pad, pad 1, pad 2 and pad 3?")
    fingers.tap(5, YES)
    fingers.hold(5, YES)
    assert (fingers.said[-1], board(table)["answers_in"]) == ("That is pad 4 and pad 5.", 0)
    fingers.gamepads = SETS[:2]
    fingers.send()
    fingers.tap(5, YES)
    fingers.tap(2, YES)
    assert list(board(table)["waiting_for"]) == [1, 3, 4]


def test_the_pads_of_gamepads_that_are_gone_can_be_paired_on_others(fingers):
    fingers.gamepads = fingers.sets = ["Another model #0"]
    fingers.send()
    fingers.tap(HOST, NEXT)
    assert fingers.said[-1].endswith("Host, press Next.")


def test_typing_is_never_taken_for_pairing_even_beside_a_paired_keypad(table, tmp_path):
    fingers = PageFingers(table, tmp_path)
    fingers.type("KeyA", "KeyB")
    assert table.snapshot.overlay is None
    for move in ("down", "up"):
        fingers.key("Numpad1", move)
        fingers.key("Numpad2", move)
        fingers.wait(3.1)
    fingers.type("Numpad1", "Numpad2", "Numpad2")
    assert fingers.replies[-1] == {
        "state": "reading",
        "keys": ["Numpad1", "Numpad2"],
        "pairing": False,
    }
    fingers.type("KeyA", "KeyB")
    assert fingers.said[-1].startswith("Pairing is over.")
    fingers.tap(1, YES)
    fingers.type("KeyA", "KeyB")
    assert str(table.snapshot.overlay.text) == "Pad 1, press Yes."


@pytest.mark.parametrize(
    "spoilt",
    [{"edges": 3}, {"edges": [{}]}, {"sent": "soon"}, {"gamepads": [1]}, {"away": "fishing"}],
)
def test_a_batch_that_makes_no_sense_is_refused(fingers, spoilt):
    reply = fingers.client.post("/pads/presses", json=fingers.batch() | spoilt)
    assert (reply.status_code, fingers.send()) == (422, "reading")


def seen_by_the_page(table, folder, against, saboteur):
    """Every push, page and reply of a vote and a mission. One rejects, and one plays Fail."""
    fingers = at_the_table(table, folder)
    go_to(fingers, "team")
    follower, seen = fingers.app.extensions["site"].regions.follower(table_page), []
    table.watch(lambda now: seen.append(follower(now)))
    propose(table)
    for pads, odd_one in ((range(1, 6), against), ((1, 2), saboteur)):
        end_pauses(table)
        fingers.wait(1)
        for pad in pads:
            fingers.tap(pad, NO if pad == odd_one else YES)
            seen.append(fingers.client.get(f"/table?code={CODE}").text)
        fingers.wait(2)
    end_pauses(table)
    assert (board(table)["results"][0], table.snapshot.evening.seats_of(Pad(2))) == ("fail", [2])
    return seen, fingers.replies, fingers.said


def test_twin_games_give_the_same_pages_pushes_and_replies(tmp_path):
    seen = []
    for against, saboteur in ((3, 1), (4, 2)):
        folder = tmp_path / str(against)
        with closing(Table(folder, code=CODE, pace=Pace.QUICK, clock=Clock(), seed=1)) as table:
            seen.append(seen_by_the_page(table, folder, against, saboteur))
    assert seen[0] == seen[1]
    assert len(list(filter(None, seen[0][0]))) > 14


def test_a_neighbours_press_is_not_paired_as_half_of_a_pad(open_table, tmp_path):
    table = open_table(Pace.QUICK, code=CODE, seed=1)
    fingers = PageFingers(table, tmp_path)
    for pad, key in ((HOST, NEXT), (HOST, NEXT), (HOST, NO), (1, YES), (9, YES), (1, NO)):
        fingers.tap(pad, key)
    fingers.tap(HOST, NO)
    fingers.tap(1, YES)
    fingers.wait(6)
    assert [player.pad for player in table.snapshot.evening.players] == [1]
    fingers.hold(1, NO)
    assert not table.snapshot.evening.players


def test_a_leader_who_keeps_holding_is_told_to_let_go_and_an_idle_player_is_not(fingers):
    table = go_to(fingers, "team")
    for key in (YES, NO, YES):
        fingers.tap(1, key)
    for pad, told in ((3, False), (1, True)):
        fingers.down(pad, YES)
        fingers.wait(2.5)
        assert ("Now let go." in fingers.said) is told
        fingers.up(pad, YES)
    fingers.wait(0.1)
    assert board(table)["team"] == [1, 2]
