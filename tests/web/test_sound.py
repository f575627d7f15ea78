import base64
import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from companion.narration import Mixer
from companion.table.machine.state import Audio
from tests.support.server import CODE
from web.app import create_app
from web.routes import sound

SPEAKING = "html[data-speaking]"
COUNT_SOUND = """() => {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (time) {
    if (this.buffer.getChannelData(0).some((height) => height > 0.15)) document.title = "Heard";
    start.call(this, time);
  };
}"""


@pytest.fixture
def mixer():
    return Mixer()


@pytest.fixture
def client(table, mixer):
    return create_app(table, None, (), mixer).test_client(use_cookies=False)


@pytest.fixture
def listen(client):
    with ExitStack() as opened:
        yield lambda query, **more: opened.enter_context(client.get(f"/live/sound?{query}", **more))


def events(response):
    for message in response.response:
        name, data = (line.partition(": ")[2] for line in message.decode().strip().split("\n"))
        if name != "ping":
            yield name, json.loads(data)


def test_a_page_gets_the_mixers_own_sound_until_it_hangs_up(table, mixer, listen):
    page, speech = listen(f"code={CODE}&page=a"), b"\1\2" * sound.CHUNK
    assert table.snapshot.machine.audio is Audio.BROWSER
    mixer.speak(bytes(len(speech)) + speech)
    assert next(events(page)) == ("sound", base64.b64encode(speech).decode())
    page.close()
    assert (table.snapshot.machine.audio, mixer.attached) == (Audio.WANTED, False)


def test_a_newer_tap_takes_the_sound_but_a_reconnection_does_not(table, listen):
    older = listen(f"code={CODE}&page=a")
    listen(f"code={CODE}&page=b")
    assert list(events(older)) == [("taken", {})]
    assert table.snapshot.machine.audio is Audio.BROWSER
    assert listen(f"code={CODE}&page=a&again").status_code == 409
    assert listen(f"code={CODE}&page=b&again").status_code == 200


def test_a_real_speaker_comes_first(table, mixer, listen):
    page = listen(f"code={CODE}&page=a")
    mixer.attach()
    assert list(events(page)) == [("taken", {})]
    assert table.snapshot.machine.audio is Audio.SPEAKER
    assert listen(f"code={CODE}&page=a").status_code == 409


def test_a_page_that_stops_answering_lets_go(table, mixer, client, listen, monkeypatch):
    page, start = listen(f"code={CODE}&page=a"), table.clock()
    monkeypatch.setattr(table, "clock", lambda: start + sound.PATIENCE + 1)
    client.post(f"/live/sound?code={CODE}&page=a")
    mixer.speak(b"\1\2")
    assert next(events(page))[0] == "sound"
    monkeypatch.setattr(table, "clock", lambda: start + 2 * sound.PATIENCE + 2)
    assert list(events(page)) == []
    assert table.snapshot.machine.audio is Audio.WANTED


def test_of_the_phones_only_the_hosts_may_play(client, listen):
    joined = [client.post("/api/join", json={"code": CODE, "name": n}) for n in ("Ada", "Bo")]
    host, guest = ({"Authorization": f"Bearer {each.json['token']}"} for each in joined)
    statuses = [listen("page=a", headers=who).status_code for who in ({}, guest, host)]
    assert statuses == [401, 403, 200]


def play_on(page):
    page.wait_for_load_state()
    page.evaluate("import('/static/sound.js')")
    page.get_by_role("button", name="Play the sound here").click()
    expect(page.locator(SPEAKING)).to_have_count(1)


def test_the_hosts_menu_moves_the_sound_and_stops_it(serve, devices):
    served = serve("--audio", "browser")
    tv, phone = devices.tv(served), devices.phone(served, "Ada")
    play_on(tv)
    phone.locator("[data-open=menu-sheet]").first.click()
    expect(phone.get_by_text("Stop the sound here")).to_be_hidden()
    phone.evaluate("import('/static/sound.js')")
    phone.get_by_text("Move the sound here").click()
    expect(tv.locator(SPEAKING)).to_have_count(0)
    phone.get_by_text("Stop the sound here").click()
    play_on(tv)


def test_one_tap_makes_a_page_the_speaker_even_through_a_restart(serve, devices):
    served = serve("--audio", "browser")
    tv, phone = devices.tv(served), devices.phone(served, "Ada")
    play_on(tv)
    for page in (phone, tv):
        expect(page.locator("#sound button")).to_have_count(0)
    served.kill()
    expect(tv.locator(SPEAKING)).to_have_count(0)
    served.start()
    expect(tv.locator(SPEAKING)).to_have_count(1)
    tv.evaluate(COUNT_SOUND)
    served.join("Bo", "Cy", "Di", "Ed")
    host = phone.context.cookies()[0]["value"]
    served.post("/api/games", {"game": "resistance", "options": {}}, host)
    expect(tv).to_have_title("Heard")
