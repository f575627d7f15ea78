"""Avalon's words, laid over the messages."""

import re
from string import Formatter

import pytest

from companion.games import DEFAULT_GAME, GAMES
from companion.games.resistance import RULEBOOK
from companion.messages import ENGLISH, msg, plural
from tests.support.catalogue import avalon_wordings

RESISTANCE_WORDS = re.compile(
    r"(?<!\{)\b(missions?|spy|spies|resistance|commander|inquisitor|defectors?|sergeant|reverser?)\b",
    re.IGNORECASE,
)
AVALON = ENGLISH.themed(RULEBOOK.avalon)


def placeholders(text):
    return sorted((key, form) for _, key, form, _ in Formatter().parse(text or "") if key)


def test_each_wording_keeps_its_values():
    for _, forms, themed, _ in avalon_wordings():
        assert list(map(placeholders, forms)) == list(map(placeholders, themed)), forms


def test_a_message_has_one_wording_wherever_it_is_used():
    first = {}
    for context, forms, themed, path in avalon_wordings():
        assert first.setdefault((context, forms), themed) == themed, path


def test_no_word_of_the_resistance_is_left():
    wordings = (themed for context, _, themed, _ in avalon_wordings() if context != "box")
    forms = (form for themed in wordings for form in themed if form)
    assert list(filter(RESISTANCE_WORDS.search, forms)) == []


@pytest.mark.parametrize(
    "game", [g for g in GAMES.values() if g is not DEFAULT_GAME], ids=lambda g: g.name
)
def test_the_other_games_keep_their_words_in_a_lobby_set_to_avalon(game):
    for text in (game.title, game.summary, *(option.title for option in game.options)):
        assert AVALON.render(text) == str(text)


def test_a_theme_reaches_plurals_and_messages_within_messages_but_never_a_name():
    went = plural("Went on {count:words} mission.", "Went on {count:words} missions.", 3)
    assert AVALON.render(went) == "Went on three quests."
    assert AVALON.render(msg("{card}.", card=msg("Commander"))) == "Merlin."
    assert AVALON.render(msg("A spy: {spies}.", spies="Commander")) == "An evil player: Commander."


def test_a_wording_beside_its_message_comes_first():
    assert AVALON.render(msg("A spy!", avalon="Evil!")) == "Evil!"
