"""Each language in a voice of its own, with names that it can say."""

import threading
from contextlib import closing

import pytest

from companion.cli.options import RunConfig
from companion.cli.voice_fetching import FETCH_VOICE, may_fetch_voice
from companion.languages import LANGUAGES, language
from companion.messages import listed, msg, sentences, who
from companion.narration import SystemVoice, make_renderer
from companion.narration.playback.phrases import marked, phrases_of
from companion.narration.speech import prerender
from companion.narration.voice_upgrade import VoiceUpgrade
from companion.settings import parse
from companion.table.seating.evening import Player
from tests.support.room import Room
from tests.support.tables import seat
from tests.support.voice_hub import NAME as DEFAULT_VOICE
from tests.support.voice_hub import voice_hub


def said(tag, message, *names):
    return phrases_of(marked(message, language(tag)), list(map(Player, names)), language(tag))


@pytest.mark.parametrize(
    ("tag", "name", "spoken"),
    [
        ("en", "Дмитрий", "Dmitriy"),
        ("en", "Zoë", "Zoë"),
        ("ru", "Дмитрий", "Дмитрий"),
        ("ru", "Anna", "Anna"),
        ("zh", "美咲", "美咲"),
        ("de", "美咲", "Mei Xiao"),
        ("zh", "Νίκος", "Nikos"),
        ("en", "🙂", "Seat one"),
    ],
)
def test_a_name_is_said_or_transliterated_before_it_becomes_a_number(tag, name, spoken):
    assert said(tag, listed([who(1)]), name) == (f"{spoken},",)


@pytest.mark.parametrize("tag", LANGUAGES)
def test_each_sentence_and_each_name_of_a_list_is_a_phrase(tag):
    team = msg("The team: {names}.", names=listed(map(who, (1, 2, 3))))
    phrases = said(tag, sentences(team, msg("Vote now.")), "Ann", "Ben", "Cleo")
    holding = [sum(name in phrase for name in ("Ann", "Ben", "Cleo")) for phrase in phrases]
    assert holding == [0, 1, 1, 1, 0]


def test_the_systems_voice_differs_by_language():
    assert len({SystemVoice(language=tag).render("7") for tag in LANGUAGES}) == len(LANGUAGES)


def install(voices, name):
    voices.mkdir(exist_ok=True)
    (voices / f"{name}.onnx").write_text("model")
    (voices / f"{name}.onnx.json").write_text("{}")


@pytest.mark.parametrize("named", [None, DEFAULT_VOICE])
def test_an_english_voice_never_reads_another_language(tmp_path, named):
    install(voices := tmp_path / "voices", DEFAULT_VOICE)
    install(voices, LANGUAGES["de"].piper_voice)
    with closing(make_renderer(tmp_path / "clips", named, 1.0, voices)) as renderer:
        used = []
        for tag in ("en", "de", "es", "en"):
            renderer.speak(language(tag))
            used.append(renderer.description.partition("-")[0])
            if tag == "es":
                job = renderer.order("7", (settled := threading.Event()).set)
                assert settled.wait(60)
                assert job.sound == SystemVoice(language="es").render("7")
    assert used == ["en_US", "de_DE", "the system's own", "en_US"]


def test_a_languages_voice_is_fetched_by_name(table, tmp_path, monkeypatch, caplog):
    name, room = LANGUAGES["de"].piper_voice, Room(table, caplog)
    path = f"/rhasspy/piper-voices/resolve/main/de/de_DE/thorsten/medium/{name}.onnx"
    monkeypatch.setattr(prerender, "ANSWERS", 30)
    table.narration.tune(seat(table)[0], "language", "de")
    voices = tmp_path / "voices"
    with (
        voice_hub(tmp_path, monkeypatch) as hub,
        closing(make_renderer(tmp_path / "clips", None, 1.0, voices, language("de"))) as renderer,
    ):
        hub.files = {path: b"model", f"{path}.json": b"{}"}
        upgrade = VoiceUpgrade(table, room.narrator, renderer, voices, 1.0, threading.Event())
        upgrade.run(language("de"), installs_engine=False)
        room.listen()
        assert renderer.description == f"{name} (natural)"
    assert room.language is language("de")


def test_choosing_a_language_is_enough_to_fetch_its_voice(tmp_path, monkeypatch):
    config = RunConfig(tmp_path, "127.0.0.1", 0, parse(""), None, "auto")
    monkeypatch.delenv(FETCH_VOICE, raising=False)
    assert [may_fetch_voice(config, language(tag)) for tag in ("en", "es")] == [False, True]
    monkeypatch.setenv(FETCH_VOICE, "0")
    assert not may_fetch_voice(config, language("es"))
