"""The scores page, where the host puts people right, and what it says of each game."""

import pytest
from playwright.sync_api import expect

from companion.table.seating.evening import HOST_PAD
from tests.support.browser import press, sees
from tests.support.server import CODE
from tests.support.tables import NAMES, play_until, seat
from web.app import create_app


def play(served):
    served.start_game(roles="dealt")
    served.play_until()
    served.post("/api/evening", token=served.tokens[0])
    served.tokens = []


def scores(served):
    return {each["name"]: each["played"] for each in served.get("/api/scores")["players"]}


def test_the_host_respells_merges_and_removes_after_a_preview(serve, devices):
    served = serve()
    play(served)
    served.join(*NAMES[:4], "Evie")
    play(served)
    page = devices.phone(served, "Ann")

    def person(name):
        page.goto(f"/history?code={CODE}")
        page.get_by_text("Respell, merge or remove people").click()
        page.get_by_role("link", name=name, exact=True).click()

    def confirm(preview, label):
        sees(page, preview)
        press(page, label)
        expect(page.locator("h1")).to_have_text("Past games")

    person("Ben")
    page.get_by_label("Name").fill("<b>Rob")
    press(page, "Respell")
    confirm("Ben will be called <b>Rob, in 2 games.", "Rename")
    person("Evie")
    page.get_by_text("The same person as someone else").click()
    page.get_by_role("link", name="Dev").click()
    sees(page, "so they are two people")
    page.get_by_label("Name").fill("eva")
    press(page, "Respell")
    confirm("Evie and Eva will be one person, called Eva.", "Merge")
    person("Dev")
    page.get_by_role("link", name="Remove from the scores").click()
    confirm("Dev will be taken out of the scores, and out of 2 games.", "Remove")
    assert scores(served) == dict.fromkeys(["Ann", "<b>Rob", "Cleo", "Eva"], 2)
    sees(page, "Ann, <b>Rob, Cleo, #4, Eva")


@pytest.mark.parametrize("action", ["", "/respell", "/merge", "/remove"])
def test_nobody_else_can(table, client, action):
    _, guest, *_ = seat(table)
    table.play.start(HOST_PAD)
    play_until(table)
    ask, headers = client.post if action else client.get, {"Cookie": f"seat={guest}"}
    assert ask(f"/people/1{action}", json={"name": "X"}, headers=headers).status_code == 403
    assert "/people/" not in client.get("/history", headers=headers).text


def test_the_list_of_games_names_both_holders_of_a_seat_and_no_doubtful_date(open_table):
    table = open_table(code=CODE, calendar=lambda: None)
    table.play.start(seat(table)[0])
    table.latecomers.deal_in_next(table.devices.admit(), "Hal")
    table.latecomers.hand_seat(HOST_PAD, "Ben", "Hal")
    play_until(table)
    page = create_app(table).test_client().get(f"/history?code={CODE}").text
    assert 'Hal</bdi> (after <bdi translate="no">Ben</bdi>)' in page
    assert "The Resistance, date unknown" in page
    debrief = create_app(table).test_client().get(f"/history/1?code={CODE}").text
    assert ">Ben / Hal</bdi>" in debrief
