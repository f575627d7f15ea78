"""What a stream pushes, and that it is first to know."""

import json
import threading
import time

import pytest
from markupsafe import Markup

from companion.games import GAMES
from companion.match.referee import Setup
from hardware.display import Display, SimulatedPanel
from tests.support.records import play_at_random
from tests.support.server import CODE, eventually
from web.app import create_app
from web.streams import message


def data_of(pushed):
    name, data, *end = pushed.decode().split("\n")
    assert (name, end) == ("event: view", ["", ""])
    return json.loads(data.removeprefix("data: "))


@pytest.mark.parametrize("name", GAMES)
def test_every_view_is_pushed_as_the_api_gives_it(name):
    game = GAMES[name]
    setup = Setup.read(game, game.players[-1], {})
    for referee in play_at_random(setup, 1).play():
        for view in map(referee.scene.view, (None, 1, 2)):
            assert data_of(message("view", view)) == json.loads(json.dumps(view))


def test_markup_and_line_breaks_arrive_whole():
    assert data_of(message("view", [Markup("<b>李\r\n明</b>")])) == ["<b>李\r\n明</b>"]


def test_the_display_is_drawn_after_the_push(table, monkeypatch):
    panel, head_start = SimulatedPanel(), threading.Event()
    stream = create_app(table).test_client().get(f"/api/stream?code={CODE}").iter_encoded()
    next(stream)
    threading.Thread(target=Display(table, panel.connect).run, daemon=True).start()
    empty = eventually(lambda: panel.png() != SimulatedPanel().png() and panel.png())
    waiting, sleep = threading.Event(), time.sleep

    def held(seconds):
        if threading.current_thread() is threading.main_thread():
            return sleep(seconds)
        waiting.set()
        return head_start.wait(30)

    monkeypatch.setattr(time, "sleep", held)
    table.lobby.join("Ann")
    assert data_of(next(stream))["players"] == [{"seat": 1, "name": "Ann"}]
    assert waiting.wait(30)
    assert panel.png() == empty
    head_start.set()
    eventually(lambda: panel.png() != empty, "the display")
