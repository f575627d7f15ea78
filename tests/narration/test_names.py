"""Names as people say them, checked against the phonemes of both voices."""

import subprocess

import pytest
from piper.phonemize_espeak import EspeakPhonemizer

from companion.languages import language
from companion.messages import ENGLISH, msg, who
from companion.narration.playback import spoken_names
from companion.narration.playback.phrases import marked, phrases_of
from companion.table.cues import Aside
from companion.table.seating.evening import Player
from companion.table.seating.naming import sound_alikes


def phrase(name, tag="en", text="{1} was"):
    return " ".join(phrases_of(text, [Player(name)], language(tag)))


def espeak(text, voice="en-us"):
    command = ["espeak-ng", "-q", "-x", "-v", voice, text]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def piper(text, voice="en-us"):
    return " ".join(map("".join, EspeakPhonemizer().phonemize(voice, text)))


@pytest.mark.parametrize(
    ("name", "sounds"),
    [
        ("TOM", "t'0m"),
        ("AL", "'al"),
        ("JO", "dZ'oU"),
        ("Sam A.", "s'am 'eI"),
        ("sam a", "s'am 'eI"),
        ("A.J.", "'eI dZ'eI"),
        ("AJ", "'eI dZ'eI"),
        ("JP", "dZ'eI p'i:"),
        ("R2D2", "'A@ t'u: d'i: t'u:"),
        ("To\u200bm", "t'0m"),
        ("To\u00adm 🐱", "t'0m"),
        ("محمد", "m@h'amI2d"),
        ("דוד", "s'i:t w'Vn"),
    ],
)
def test_a_name_sounds_right_in_both_voices(name, sounds):
    assert espeak(phrase(name)).startswith(f"{sounds} w")
    same = subprocess.run(
        ["espeak-ng", "-q", "--ipa", "-v", "en-us", phrase(name)], capture_output=True, text=True
    )
    assert piper(phrase(name)) == same.stdout.strip()


@pytest.mark.parametrize(
    ("tag", "name", "said"),
    [
        ("en", "MARY-JANE O'BRIEN", "Mary-Jane O'Brien"),
        ("en", "An-dre-a", "An-dre-a"),
        ("en", "007", "007"),
        ("en", "سارة", "Sara"),
        ("en", "Nguyễn", "Nguyen"),
        ("en", "Мари\u0301я", "Mariya"),
        ("en", "Henry VIII", "Henry 8"),
        ("en", "कमल", "Kamal"),
        ("en", "李明", "Lee Ming"),
        ("en", "ИВАН", "Ivan"),
        ("en", "สมชาย 2", "Seat one"),
        ("es", "Ortega y Gasset", "Ortega y Gasset"),
        ("es", "Ana Y.", "Ana i griega"),
        ("ru", "Юля Б.", "Юля бэ"),
    ],
)
def test_a_name_is_respelt_for_the_voice(tag, name, said):
    assert phrase(name, tag) == f"{said} was"


def test_with_no_espeak_a_name_without_vowels_is_its_seat(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(spoken_names, "with_vowels", spoken_names.with_vowels.__wrapped__)
    assert phrase("محمد") == "Seat one was"


def test_a_name_is_said_the_same_once_it_has_no_seat(room):
    _, token = room.table.lobby.join("TOM A.")
    room.table.narration.introduce("TOM A.")
    room.listen()
    room.table.lobby.remove(token, "TOM A.")
    room.table.presenter.say(Aside(msg("{name} has left.", name="TOM A.")))
    room.listen()
    assert room.ordered == ["Tom Eigh is playing.", "Tom Eigh has left."]


@pytest.mark.parametrize(
    "pair",
    [
        "Jon/John",
        "Sara/Sarah",
        "Marc/Mark",
        "Chris/Kris",
        "Ann/Anne",
        "Sean/Shawn",
        "Stephen/Steven",
        "Bryan/Brian",
        "Tom 🐱/Tom 🐶",
        "AJ/A.J.",
        "Zoe/Zoë",
        "Ivan/Иван",
    ],
)
def test_names_that_sound_alike_are_found(pair):
    assert sound_alikes([Player("Maya"), *map(Player, pair.split("/"))]) == [(2, 3)]


@pytest.mark.parametrize(
    "pair",
    [
        "Tim/Tom",
        "Jon/Joan",
        "Jan/Jane",
        "Dan/Dana",
        "Sam A./Sam B.",
        "Pad 1/Pad 11",
        "Lee/Leo",
        "🐱/🐶",
    ],
)
def test_names_that_sound_different_are_left_alone(pair):
    assert sound_alikes(list(map(Player, pair.split("/")))) == []


def test_chinese_keeps_its_pauses_in_piper():
    chinese = language("zh")
    text = marked(msg("{name}, you lead.", name=who(1)), chinese)
    assert "\uff0c" in text
    (said,) = phrases_of(text, [Player("李明")], chinese)
    assert [mark for mark in piper(said, "cmn") if mark in ",?"] == [","]
    assert said.endswith(".")


def test_english_punctuation_is_unchanged():
    assert phrases_of("At 10:30, 1,000 won.", [], ENGLISH) == ("At 10:30, 1,000 won.",)
