"""One example of every kind of line that the narrator has."""

import ast
import re
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from companion.games import GAMES
from companion.games.exploit.pieces import ROLES_OF, by_roles
from companion.games.resistance.pieces import TITLES, Plot
from companion.games.specter_ops import events as ops
from companion.games.specter_ops.board import LAST_ROUND, OBJECTIVES_TO_ESCAPE
from companion.games.specter_ops.grid import COLUMNS, ROWS
from companion.games.specter_ops.lines import QUESTIONS
from companion.games.specter_ops.pieces import Card, Character, Hunter, title
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.narration.playback.wording import SEAT_MARK, SOUND_CHECK, SPACE, wordings_of
from companion.narration.speech.prerender import likely_events
from companion.script import Choice, Refused, Several, Switch, who
from companion.script.lines import NUMBERS
from companion.table.state.preferences import Pace

ROOT = Path(__file__).parents[2]
NUMBER = re.compile(rf"\b({'|'.join(NUMBERS[1:])}|\d+)\b", re.IGNORECASE)
NOTICES = "notices"
PIECES = {
    "resistance": [TITLES[plot] for plot in Plot],
    "exploit": [by_roles(identity) for identity in ROLES_OF],
    "specter_ops": [title(piece) for piece in (*Hunter, *Character, *Card)],
}
BLANKS = {"who(seat)": who(3), "who(chooser)": who(4), "seat": "3", "pad": "2", "pad.number": "2"}
COMPOSED = (
    "The host has taken back the team.",
    "Press Next to take back the vote.",
    "{2} is now the host.",
    "Still waiting for: {1} and {5}.",
    "Still waiting for two answers.",
)
"""Examples of notices that are put together from more than a seat or a pad."""
RARE = {
    "specter_ops": [
        *(ops.CardUsed(card, None) for card in Card),
        *(ops.Unmasked(character) for character in Character),
        *(ops.GameEnded("agent", "escape"), ops.GameEnded("hunters", "hit_points")),
        *(ops.GameEnded("hunters", "time"), ops.RoundBegan(LAST_ROUND)),
        *(ops.ObjectiveDone("K12", OBJECTIVES_TO_ESCAPE), ops.Warned(), ops.DecoyHit()),
        *(ops.Blinded(Hunter.GUN), ops.Stunned(Hunter.BEAST), ops.Smelt(True)),
        *(ops.Rolled(Hunter.GUN, None, 0, True), ops.Rolled(Hunter.PUPPET, 2, 4, False)),
        *(ops.Accused(Hunter.BEAST, Hunter.PUPPET, right) for right in (True, False)),
        *(ops.TraitorRevealed(Hunter.PROPHET, "F9"), ops.Foreseen(None, False)),
        *(ops.Asked(prompt, 2) for prompt in QUESTIONS),
        *(ops.Wounded(left, traitor) for left in (1, 2) for traitor in (False, True)),
        *(ops.Sensed(way, traitor) for way in (None, "here", "east") for traitor in (False, True)),
        *(ops.Spotted("M20", True), ops.LastSeen("R7", True), ops.Foreseen("D15", True)),
    ],
}
"""Events that random play can miss."""
EVERY_COLUMN = [
    ops.LastSeen(f"{column}{at * 7 % ROWS + 1}", False) for at, column in enumerate(COLUMNS)
]


def kinds_of_line(name):
    """Lines that differ only in numbers, spaces, players or pieces are of one kind.

    Even so, every piece is named at least once, and so is every column of a map.
    """
    if name == NOTICES:
        return list(one_of_each(notices(), []))
    game = GAMES[name]
    kinds = list(one_of_each(texts_of(game, events_of(game)), PIECES[name]))
    return [*kinds, *dict.fromkeys(texts_of(game, EVERY_COLUMN if game.has_map else []))]


def one_of_each(texts, pieces):
    piece = re.compile(rf"\b({'|'.join([*pieces, '@'])})\b")
    met = set()
    for text in filter(None, dict.fromkeys(texts)):
        shape = piece.sub("%", NUMBER.sub("#", SPACE.sub("@", SEAT_MARK.sub("@", text))))
        features = {re.sub(r"(@, )*@ and @", "@", shape), *piece.findall(text)}
        if not features <= met:
            met |= features
            yield text


def texts_of(game, events):
    for line in (line for event in events for line in game.lines(event)):
        yield from wordings_of(line, Pace.DRAMATIC) + wordings_of(line, Pace.QUICK)


def events_of(game):
    for setup in setups(game, mixes_to_play(game)):
        yield from likely_events(setup)
    for setup in setups(game, mixes_to_begin(game)):
        yield from (event for scene in Referee(setup, Chance(0)).scenes for event in scene.news)
        yield game.lesson(setup.players, setup.options)
        if game.night:
            yield game.night(setup.options)
    yield from RARE.get(game.name, ())


def options_of(game, kind):
    return [option for option in game.options if isinstance(option, kind)]


def mixes_to_play(game):
    """Each choice's every value, both with nothing else and with everything else."""
    extras = {each.name: list(each.values) for each in options_of(game, Several)}
    everything = extras | {each.name: True for each in options_of(game, Switch)}
    changes = [{each.name: value} for each in options_of(game, Choice) for value in each.values]
    changes = changes or [{}]
    return [*changes, *(everything | change for change in changes), *filter(None, [extras])]


def mixes_to_begin(game):
    """Every selection from a `Several`, with each switch in turn: the night depends on them all."""
    switches = [{}, *({each.name: True} for each in options_of(game, Switch))]
    selections = [
        {each.name: chosen}
        for each in options_of(game, Several)
        for count in range(len(each.values) + 1)
        for chosen in combinations(each.values, count)
    ]
    return [switch | selection for selection in selections or [{}] for switch in switches]


def setups(game, mixes):
    for mix in mixes:
        for players in (game.players[len(game.players) // 2 - 1], game.players[-1]):
            with suppress(Refused):
                yield Setup.read(game, players, mix)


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
