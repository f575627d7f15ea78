import logging
import sys
import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from companion.cli.options import RunConfig
from companion.cli.voice_fetching import FETCH_VOICE, may_fetch_voice
from companion.languages import language
from companion.messages import ENGLISH
from companion.narration import make_renderer
from companion.narration.speech import prerender
from companion.narration.voice_upgrade import VoiceUpgrade
from companion.narration.voices import piper_package
from companion.settings import parse
from tests.support.voice_hub import files_of, voice_hub

FAILED = "No natural voice this time; the next start will try again."


def pip_that(monkeypatch, program):
    monkeypatch.setattr(piper_package, "PIP", (sys.executable, "-c", program))


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    pip_that(monkeypatch, "import sys; assert sys.argv[-1].startswith('piper-tts')")
    monkeypatch.setattr(prerender, "ANSWERS", 30)
    with voice_hub(tmp_path, monkeypatch) as hub:
        yield hub


@pytest.fixture
def renderer(tmp_path):
    with closing(make_renderer(tmp_path / "clips", None, 1.0, tmp_path / "voices")) as renderer:
        yield renderer


@pytest.fixture
def stop():
    return threading.Event()


@pytest.fixture
def upgrade(room, renderer, stop, tmp_path, caplog):
    caplog.set_level(logging.INFO, "companion.voice")
    return VoiceUpgrade(room.table, room.narrator, renderer, tmp_path / "voices", 1.0, stop).run


def test_the_voice_is_fetched_with_progress_and_comes_with_its_lines(room, renderer, upgrade):
    upgrade()
    assert "Getting the natural voice: 100% downloaded." in room.caplog.messages
    assert not renderer.is_natural
    room.listen()
    assert "(natural)" in renderer.description
    assert renderer.order("Everyone, close your eyes.", lambda: None).sound


def test_the_voice_does_not_change_until_the_night_is_over(room, renderer, upgrade):
    def order(text, notify):
        voices.append(renderer.is_natural)
        return plain_order(text, notify)

    def arrive_and_start_again():
        upgrade()
        room.table.presenter.repeat()

    room.nightfall().plans["Everyone, close your eyes."] = arrive_and_start_again
    voices, plain_order, room.order = [], room.order, order
    assert room.listen().count("Everyone, close your eyes.") == 2
    assert set(voices) == {False}
    assert renderer.is_natural


@pytest.mark.parametrize("fault", ["no pip", "no hub", "cut short", "damaged"])
def test_after_a_failure_all_is_as_before(
    room, renderer, upgrade, hub, fault, monkeypatch, tmp_path
):
    if fault == "no pip":
        pip_that(monkeypatch, "raise SystemExit(1)")
    elif fault == "no hub":
        hub.shutdown()
        hub.server_close()
    elif fault == "cut short":
        hub.missing = 1
    else:
        hub.files = dict.fromkeys(hub.files, b"rubbish")
    upgrade()
    assert room.caplog.messages[-1].startswith(FAILED)
    assert "Error at" not in room.caplog.text
    assert room.start().listen()
    assert not renderer.is_natural
    assert list(tmp_path.glob("voices/*")) == []


def test_a_voice_of_unknown_licence_is_not_fetched_unasked(room, upgrade, hub, tmp_path):
    hub.files = files_of("zh_CN-huayan-medium")
    upgrade(language("zh"))
    assert list(tmp_path.glob("voices/*")) == []
    assert room.caplog.messages[-1].endswith("companion voice --language zh")


def test_stopping_ends_an_install_without_a_word(room, upgrade, stop, monkeypatch):
    pip_that(monkeypatch, "import time; time.sleep(600)")
    monkeypatch.setattr(stop, "wait", lambda _: stop.set() or True)
    upgrade()
    assert room.caplog.messages == ["Getting the natural voice: installing its engine."]


def test_it_is_fetched_only_through_run_and_where_it_would_be_heard(tmp_path, monkeypatch):
    config = RunConfig(tmp_path, "127.0.0.1", 0, parse(""), None, "auto")
    monkeypatch.delenv(FETCH_VOICE, raising=False)
    assert not may_fetch_voice(config, ENGLISH)
    monkeypatch.setenv(FETCH_VOICE, "1")
    assert may_fetch_voice(config, ENGLISH)
    assert not may_fetch_voice(replace(config, audio="off"), ENGLISH)
    assert not may_fetch_voice(
        replace(config, settings=parse('[narrator]\nvoice = "system"')), ENGLISH
    )
    monkeypatch.setattr(piper_package, "LEAST_MEMORY", 10**18)
    assert not may_fetch_voice(config, ENGLISH)
