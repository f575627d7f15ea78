"""One example of every kind of line that the narrator has."""

import ast
import re
from pathlib import Path

from companion.games import GAMES
from companion.match.referee import Setup
from companion.narration.passages import SEAT_MARK, SOUND_CHECK, wordings_of
from companion.narration.rehearsal import likely_events
from companion.script import Choice, Refused, Switch, who
from companion.script.lines import NUMBERS
from companion.table.preferences import Pace

ROOT = Path(__file__).parents[2]
NUMBER = re.compile(rf"\b({'|'.join(NUMBERS[1:])})\b", re.IGNORECASE)
BLANKS = {"who(seat)": who(3), "who(chooser)": who(4), "seat": "3", "pad": "2", "pad.number": "2"}
COMPOSED = (
    "The host has taken back the team.",
    "Press Next to take back the vote.",
    "{2} is now the host.",
    "Still waiting for: {1} and {5}.",
    "Still waiting for two answers.",
)
"""Examples of notices that are put together from more than a seat or a pad."""


def kinds_of_line():
    """Lines that differ only in their numbers, or in whom they name, are of one kind."""
    kinds = {}
    for text in (*game_lines(), *notices()):
        shape = re.sub(r"(@, )*@ and @", "@", SEAT_MARK.sub("@", NUMBER.sub("#", text)))
        kinds.setdefault(shape, text)
    return [text for text in kinds.values() if text]


def game_lines():
    for setup in setups():
        for event in likely_events(setup):
            for line in setup.game.lines(event):
                yield from wordings_of(line, Pace.DRAMATIC) + wordings_of(line, Pace.QUICK)


def setups():
    """Each option's every value, both alone and with every switch on."""
    for game in GAMES.values():
        switches = {each.name: True for each in game.options if isinstance(each, Switch)}
        choices = [each for each in game.options if isinstance(each, Choice)]
        changes = [{each.name: value} for each in choices for value in each.values]
        changes += [{name: True} for name in switches]
        mixes = changes + [switches | change for change in changes if switches]
        for mix in mixes or [{}]:
            for players in (game.players[len(game.players) // 2 - 1], game.players[-1]):
                try:
                    yield Setup.read(game, players, mix)
                    break
                except Refused:
                    continue


def notices():
    """Read from the source, so that a new one joins by itself."""
    for path in sorted([*ROOT.glob("companion/table/*.py"), *ROOT.glob("hardware/**/*.py")]):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("Notice" | "Aside"), [text, *_]) | ast.Call(
                    ast.Name("Reminder"), [_, text]
                ):
                    parts = text.values if isinstance(text, ast.JoinedStr) else [text]
                    if None not in (words := [filled(part) for part in parts]):
                        yield "".join(words)
    yield from COMPOSED
    yield from (line.text for line in SOUND_CHECK)


def filled(part):
    if isinstance(part, ast.FormattedValue):
        return BLANKS.get(ast.unparse(part.value))
    return part.value if isinstance(part, ast.Constant) else None
