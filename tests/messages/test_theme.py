"""Avalon's words, laid over the messages."""

import re
from string import Formatter

from companion.games.resistance.rulebook import AVALON
from companion.messages import ENGLISH, msg, plural
from tests.support.catalogue import in_the_source

RESISTANCE_WORDS = re.compile(
    r"(?<!\{)\b(missions?|spy|spies|resistance|commander|inquisitor|defectors?|sergeant|reverser?)\b",
    re.IGNORECASE,
)
NEVER_THEMED = re.compile(r"exploit|specter|bench|scores\.py|templates/table\.html")
TALLIES = re.compile(r"\{won\} wins? for")
"""Of all past games, whatever their theme."""


def forms_of(message):
    return message.id if message.pluralizable else (message.id,)


def placeholders(text):
    return sorted((key, form) for _, key, form, _ in Formatter().parse(text) if key)


def test_each_wording_replaces_a_whole_message_and_keeps_its_values():
    messages = [forms_of(message) for message in in_the_source()]
    assert AVALON.wordings.keys() <= {form for forms in messages for form in forms}
    assert all(len({form in AVALON.wordings for form in forms}) == 1 for forms in messages)
    for old, new in AVALON.wordings.items():
        assert placeholders(old) == placeholders(new), old


def test_no_word_of_the_resistance_is_left():
    left = [
        form
        for message in in_the_source()
        if not all(NEVER_THEMED.search(path) for path, _ in message.locations)
        for form in forms_of(message)
        if RESISTANCE_WORDS.search(AVALON.wordings.get(form, form)) and not TALLIES.match(form)
    ]
    assert left == []


def test_a_theme_reaches_plurals_and_messages_within_messages():
    avalon = ENGLISH.themed(AVALON)
    went = plural("Went on {count:words} mission.", "Went on {count:words} missions.", 3)
    assert avalon.render(went) == "Went on three quests."
    assert avalon.render(msg("{card}.", card=msg("Commander"))) == "Merlin."
