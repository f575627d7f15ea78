"""Claims and suspects over HTTP and in a browser, and what must not show of either."""

from contextlib import closing
from unittest.mock import patch

from playwright.sync_api import expect

from companion.table import Table
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.support.screens import touring
from tests.support.server import CODE, eventually
from tests.support.tables import NAMES, Clock, check_in, end_pauses, propose, seat
from tests.support.talk import after_look, claim, looks, play_to, the_end
from tests.web.test_ending_twins import LIVE, RECORDS, Ending, differences
from web.layouts import Phone
from web.layouts.phone import main
from web.layouts.talk import talk_regions

INQUISITOR = {"first_leader": 1, "inquisitor": True}


def post(client, path, token, **body):
    return client.post(path, json=body, headers={"Authorization": f"Bearer {token}"})


def join(client, name, **body):
    return client.post("/api/join", json={"code": CODE, "name": name, **body})


def test_a_program_waits_only_where_it_cannot_sit(table, client):
    assert join(client, "Zoe", wait=True).json["seat"] == 1
    seat(table, 9)
    assert join(client, "Yan").status_code == 409
    assert join(client, "Yan", wait="yes").status_code == 422
    first, again = (join(client, "Yan", wait=True, key="k") for _ in range(2))
    assert (first.status_code, first.json["seat"], again.json) == (201, None, first.json)
    table.lobby.remove(HOST_PAD, "Ann")
    table.play.start(HOST_PAD)
    assert table.snapshot.evening.seats_of(first.json["token"]) == [2]
    assert join(client, "Xia", wait=True).json["seat"] is None


def test_the_routes_refuse_by_who_then_when_then_what(table, client):
    host, *_ = seat(table)
    assert post(client, "/api/suspects", "nobody", seats=[2]).status_code == 401
    assert post(client, "/api/suspects", host, seats="x").status_code == 409
    table.play.start(host, options={"characters": ["commander"]})
    watcher = join(client, "Zoe", wait=True).json["token"]
    for seats in (None, 2, [0], [6], [True], ["2"], [[2]]):
        assert post(client, "/api/suspects", host, seats=seats).status_code == 422
    assert post(client, "/api/suspects", host, seats=[3], seat=2).status_code == 403
    assert post(client, "/api/suspects", watcher, seats=[4, 2]).status_code == 204
    marks = client.get("/api/suspects", headers={"Authorization": f"Bearer {watcher}"})
    assert marks.json == {"seats": [2, 4]}
    assert post(client, "/api/claims", watcher, said="commander").status_code == 403
    assert post(client, "/api/claims", host).status_code == 422
    assert post(client, "/api/claims", host, said="commander").status_code == 204
    (shown,) = client.get(f"/api/view?code={CODE}").json["claims"]
    assert (shown["seat"], shown["look"], shown["said"]) == (1, None, "commander")
    play_to(table, the_end)
    (game,) = client.get(f"/api/history?code={CODE}").json["games"]
    assert game["claims"] == [{"seat": 1, "look": None, "said": "commander"}]


def all_that_shows(folder, spies, marks):
    """Seat 5 says that seat 1 is a spy, and each marker marks at every stage."""
    with (
        patch("time.time", lambda: 1_800_000_000),
        closing(Table(folder, code=CODE, pace=Pace.QUICK, clock=Clock(), seed=1)) as table,
    ):
        tokens = seat(table)
        table.play.start(HOST_PAD, options=INQUISITOR | {"check_in": True})
        tokens.append(table.latecomers.join_or_wait("Zoe")[1])
        ending = Ending(table)
        check_in(table, spies)
        for look in (1, 2):
            play_to(table, after_look(look))
            before = table.snapshot
            for marker, seats in marks.items():
                table.suspects.mark(tokens[marker - 1], seats)
            assert table.snapshot is before
            ending.look(("offered", look), LIVE, tokens)
            claim(table, looks(table.snapshot)[-1], "spies")
            ending.look(("claimed", look), LIVE, tokens)
        play_to(table, the_end)
        ending.look("result", LIVE + RECORDS, tokens)
        table.unmasking.unmask(HOST_PAD)
        end_pauses(table)
        return ending.seen, list(table.history.export())


def test_neither_a_mark_nor_the_truth_of_a_claim_shows_before_the_unmasking(tmp_path):
    plain, exported = all_that_shows(tmp_path / "plain", (1, 2), {})
    marked, with_marks = all_that_shows(tmp_path / "marked", (1, 2), {1: [3], 4: [1, 2], 6: [5]})
    assert (differences(plain, marked), with_marks) == ([], exported)
    assert "says 1 is a spy" in " ".join(plain["result", "voice"])
    lying, _ = all_that_shows(tmp_path / "lying", (2, 3), {})
    assert differences(plain, lying) == []


def test_the_offer_is_the_same_whatever_the_screen_showed(open_table):
    offers = {}
    for seed in range(6):
        table = open_table(seed=seed)
        table.hosting.new_evening(HOST_PAD)
        tokens = seat(table)
        table.play.start(HOST_PAD, options=INQUISITOR | {"roles": "dealt"})
        play_to(table, after_look())
        phone = Phone(table.snapshot, tokens[4])
        saw = table.snapshot.view(5)["secrets"]["looks"][0]["saw"]
        offers[saw] = talk_regions(phone, main(phone))
    assert offers["spies"]["talk"].inputs["offer"]
    assert offers["spies"] == offers["resistance"]


def open_suspects(page):
    page.locator("[data-open=suspects-sheet]").click()
    expect(page.locator("#suspects form")).not_to_have_attribute("inert", "")
    return page.locator("#suspects")


def test_a_phone_claims_in_one_tap_and_holds_its_marks_only_while_they_are_open(browser, tmp_path):
    with touring(browser, tmp_path, NAMES) as tour:
        table = tour.table
        tokens = seat(table)
        table.play.start(HOST_PAD, options=INQUISITOR)
        play_to(table, after_look())
        page = tour.phone("", tokens[4]).page
        page.locator("#talk").get_by_role("button", name="Spy", exact=True).click()
        expect(tour.tv("").page.locator(".claims")).to_contain_text("Eva says Ann is a spy.")
        expect(page.locator("#talk .say")).to_have_count(0)
        expect(tour.tv("").page.locator("#in-play")).to_have_text("In play Inquisitor")
        sheet = open_suspects(page)
        sheet.get_by_label("Ann").check()
        sheet.get_by_label("Dev").check()
        eventually(lambda: table.suspects.marked(tokens[4]) == [1, 4], "the marks")
        page.keyboard.press("Escape")
        expect(sheet.locator(":checked")).to_have_count(0)
        open_suspects(page)
        expect(sheet.locator(":checked")).to_have_count(2)
        propose(table)
        expect(page.get_by_role("button", name="Approve")).to_be_visible()
        expect(sheet).to_be_hidden()

        watcher = tour.phone("").page
        open_suspects(watcher).get_by_label("Eva").check()
        eventually(lambda: len(table.snapshot.evening.devices) == 6, "the watcher's token")
        assert table.suspects.marked(table.snapshot.evening.devices[-1].token) == [5]
        play_to(table, the_end)
        expect(watcher.locator("#suspects-sheet")).to_be_hidden()


def test_a_shared_screen_takes_marks_and_never_shows_them_again(browser, tmp_path):
    with touring(browser, tmp_path, NAMES) as tour:
        table = tour.table
        device = table.lobby.join_several(NAMES[:5])
        table.play.start(HOST_PAD, options=INQUISITOR)
        play_to(table, after_look())
        page = tour.phone("", device).page
        expect(page.locator("#talk .say")).to_contain_text("Eva, tell the table?")
        before, sheet = table.snapshot, open_suspects(page)
        sheet.get_by_role("combobox").select_option("Cleo")
        sheet.get_by_role("checkbox", name="Ben").check()
        sheet.get_by_role("button").click()
        expect(sheet).to_be_hidden()
        assert table.snapshot is before
        expect(open_suspects(page).locator("input:checked")).to_have_count(0)
        assert page.evaluate("fetch('/api/suspects').then((reply) => reply.status)") == 403
        play_to(table, the_end)
        table.unmasking.unmask(device)
        assert table.history.look_up(1)[1].suspects == {3: {2}}
