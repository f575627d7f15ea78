"""Every catalogue has every message, with the right placeholders."""

import re
from functools import cache
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from companion import languages
from companion.languages import FOLDER, LANGUAGES, language
from companion.messages import ENGLISH, msg, plural
from companion.narration.playback.phrases import RADIO_ALPHABET
from companion.narration.voices.install import NAME
from tests.support.catalogue import catalogue

TAGS = [tag for tag in LANGUAGES if tag != ENGLISH.tag]
FORMS = {"", "words", "Words", "capital"}


@cache
def translations(tag):
    with (FOLDER / f"{tag}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def as_tuple(text):
    return (text,) if isinstance(text, str) else tuple(text)


def placeholders(text):
    return {(key, form) for _, key, form, _ in Formatter().parse(text) if key is not None}


def keys(text):
    return {key for key, _ in placeholders(text)}


def faults_in(translated, english):
    wanted = {(each.context, as_tuple(each.id)) for each in english if each.id}
    given = {(each.context, as_tuple(each.id)): each for each in translated if each.id}
    yield from (f"missing: {key}" for key in wanted - given.keys())
    yield from (f"no longer used: {key}" for key in given.keys() - wanted)
    for (_, source), message in given.items():
        texts, needed = as_tuple(message.string), set().union(*map(keys, source))
        if message.fuzzy or not all(texts):
            yield f"not translated: {source}"
        for at, text in enumerate(texts):
            # "One" may be spelt out, to agree with its noun.
            optional = {"count"} if source[1:] and (at == 0 or "count" not in needed) else set()
            if keys(text) | optional != needed | optional:
                yield f"wrong placeholders: {text}"
            elif not {form for _, form in placeholders(text)} <= FORMS:
                yield f"unknown form: {text}"


def test_there_are_seven_languages():
    assert set(LANGUAGES) >= {"en", "es", "de", "fr", "pt", "ru", "zh"}


@pytest.mark.parametrize("tag", TAGS)
def test_no_message_is_missing_and_no_placeholder_is_wrong(tag):
    assert sorted(faults_in(translations(tag), catalogue())) == []


def test_each_kind_of_fault_is_noticed():
    english, translated = Catalog(), Catalog()
    for text, given in {"A {x}": "B {y}", "C {x}": "D {x:upper}", "E": "", "F": None}.items():
        english.add(text)
        if given is not None:
            translated.add(text, given)
    translated.add("G", "H")
    kinds = {fault.partition(":")[0] for fault in faults_in(translated, english)}
    assert len(kinds) == 5


@pytest.mark.parametrize("tag", TAGS)
def test_a_language_has_a_voice_of_its_own_and_a_word_for_each_letter(tag):
    assert NAME.fullmatch(LANGUAGES[tag].piper_voice)["language"] == tag
    assert len(language(tag).render(RADIO_ALPHABET).split()) == 26


@pytest.mark.parametrize("tag", TAGS)
def test_no_sentence_is_left_in_english(tag):
    def words(text):
        return re.findall(r"[^\W\d]{2,}", re.sub(r"\{.*?\}", "", text))

    same = [m.id for m in translations(tag) if m.id == m.string and len(words(m.id)) > 2]
    assert same == []


def test_russian_has_three_plural_forms():
    def said(count):
        return language("ru").render(plural("{count} player", "{count} players", count))

    assert [said(count).split()[1] for count in (1, 3, 5, 21)] == [
        "игрок",
        "игрока",
        "игроков",
        "игрок",
    ]


def test_a_new_language_is_one_file_and_an_edit_is_noticed(tmp_path, monkeypatch):
    def written(word):
        text = (FOLDER / "de.po").read_text("utf-8").partition("\n\n")[0]
        text += f'\n\nmsgid "Night"\nmsgstr "{word}"\n'
        (tmp_path / "nl.po").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        return language.__wrapped__("nl").render(msg("Night"))

    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    assert [written("Nacht"), written("Nachtje")] == ["Nacht", "Nachtje"]
    assert languages.details_in(tmp_path / "nl.po") == LANGUAGES["de"]


def test_a_catalogue_that_gives_no_licence_has_a_voice_whose_licence_is_unknown(tmp_path):
    text = (FOLDER / "de.po").read_text("utf-8")
    (file := tmp_path / "nl.po").write_text(re.sub("# Voice licence.*\n", "", text), "utf-8")
    assert (LANGUAGES["de"].is_voice_licensed, languages.details_in(file).is_voice_licensed) == (
        True,
        False,
    )
