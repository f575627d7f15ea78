"""Thirteen people share an evening, in a browser and through the API."""

from collections import Counter

from playwright.sync_api import expect

from tests.support.browser import button, press, sees
from tests.support.screens import touring
from tests.support.server import CODE, eventually
from tests.support.tables import NAMES, reject_five_teams
from web.app import create_app


def test_thirteen_play_four_games_and_nobody_is_two_ahead(browser, tmp_path):
    with touring(browser, tmp_path, NAMES) as tour:
        table = tour.table
        for name in NAMES:
            table.lobby.join(name)
        kim = tour.phone("door").page
        kim.get_by_label("Your name").fill("Kim")
        press(kim, "Join the table")
        expect(kim.locator("main .turns")).to_have_text("Kim")
        for name in ("Lou", "Max"):
            table.latecomers.join_or_wait(name)
        host, tv, played = tour.phone("lobby", tour.host).page, tour.tv("lobby").page, Counter()
        for game in range(4):
            press(host, "Play again" if game else "Start")
            eventually(lambda: table.snapshot.in_game, "the game to start")
            played.update(table.snapshot.names)
            if game == 1:
                sees(kim, "Which side are you on?")
            reject_five_teams(table)
            if game == 0:
                expect(tv.locator("#waiting")).to_contain_text("Kim for Hugo")
                press(host, "Bench")
                host.locator(".turns li", has_text="Jon").get_by_role("button").click()
                expect(tv.locator("#waiting")).to_contain_text("Kim for Gita")
                host.keyboard.press("Escape")
        assert sorted(played.values()) == [3] * 12 + [4]


def test_three_are_offered_a_game_that_fits_in_place_of_start(browser, tmp_path):
    with touring(browser, tmp_path, NAMES) as tour:
        for name in NAMES[:3]:
            tour.table.lobby.join(name)
        host = tour.phone("lobby", tour.host).page
        expect(host.locator("main button:disabled")).to_have_count(0)
        host.locator("main .thumb").get_by_role("button", name="Play Specter Ops").click()
        expect(button(host, "Start")).to_be_enabled()


def test_a_token_follows_its_holder_off_the_bench_and_on_again(table):
    client = create_app(table).test_client(use_cookies=False)

    def join(name, **body):
        return client.post("/api/join", json={"code": CODE, "name": name, **body})

    def as_(token):
        return {"Authorization": f"Bearer {token}"}

    host, *_, jon = (join(name).json["token"] for name in NAMES)
    assert join("Kim").status_code == 409
    kim = join("Kim", wait=True)
    assert (kim.status_code, kim.json["seat"]) == (201, None)
    seats = []
    for _ in range(3):
        assert client.post("/api/games", json={}, headers=as_(host)).status_code == 201
        views = (client.get("/api/view", headers=as_(each)) for each in (kim.json["token"], jon))
        seats.append([view.json["seat"] for view in views])
        reject_five_teams(table)
    assert seats == [[None, 10], [10, None], [10, 9]]
