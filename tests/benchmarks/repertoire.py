"""One example of every kind of line that the narrator has."""

import ast
import re
from contextlib import suppress
from pathlib import Path

from companion.games import DEFAULT_GAME, GAMES
from companion.games.exploit.pieces import ROLES_OF, by_roles
from companion.games.resistance.feats import LINES, Feat
from companion.games.resistance.modules.plots.cards import TERMS
from companion.games.resistance.operations import OPERATIONS
from companion.games.resistance.pieces import Side
from companion.games.resistance.unmasking import SeatTurned
from companion.games.specter_ops import events as ops
from companion.games.specter_ops.board import LAST_ROUND, OBJECTIVES_TO_ESCAPE
from companion.games.specter_ops.grid import COLUMNS, ROWS
from companion.games.specter_ops.pieces import TITLES, Card, Character, Hunter
from companion.messages import ENGLISH, NUMBERS
from companion.narration.playback.phrases import SEAT_MARK, SPACE, marked
from companion.narration.playback.wording import SOUND_CHECK, wordings_of
from companion.narration.speech.prerender import likely_events
from companion.table.preferences import Pace
from tests.support.records import covering_pairs

ROOT = Path(__file__).parents[2]
NUMBER = re.compile(rf"\b({'|'.join(map(str, NUMBERS[1:]))}|\d+)\b", re.IGNORECASE)
NOTICES = "notices"
PIECES = {
    "resistance": [str(term.title) for term in TERMS.values()],
    "exploit": [str(by_roles(identity)) for identity in ROLES_OF],
    "specter_ops": [str(TITLES[piece]) for piece in (*Hunter, *Character, *Card)],
}
BLANKS = {"name": "{3}", "other": "{4}", "names": "{1} and {5}", "seat": "3", "pad": "2"}
RARE = {
    "resistance": [
        SeatTurned(3, Side.SPIES, None, Feat(name, 2, n)) for name in LINES for n in (0, 1)
    ],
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
        *(
            ops.Asked(prompt, 2)
            for prompt in (
                "hunter",
                "character",
                "equipment",
                "allegiance",
                "move",
                "parry",
                "die",
                "act",
                "watch",
            )
        ),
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
    texts = [*texts_of(game, events_of(game)), *(operations() if game is DEFAULT_GAME else ())]
    kinds = list(one_of_each(texts, PIECES[name]))
    return [
        *kinds,
        *dict.fromkeys(texts_of(game, by_default(game, EVERY_COLUMN if game.has_map else []))),
    ]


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
    for line in (line for event, options in events for line in game.lines(event, options)):
        for text in wordings_of(line, Pace.DRAMATIC) + wordings_of(line, Pace.QUICK):
            yield marked(text, ENGLISH)


def operations():
    """Any one game has only five of them."""
    for title, complete, sabotaged in OPERATIONS:
        yield from (f"{title}.", str(complete), str(sabotaged))


def by_default(game, events):
    return [(event, game.read_options({}, game.players[-1])) for event in events]


def events_of(game):
    """Each with the options that it came under, from setups that cover every pair of options."""
    for setup in covering_pairs(game):
        events = [*likely_events(setup)]
        events += [game.night(setup.players, setup.options)] if game.night else []
        yield from ((event, setup.options) for event in events)
    yield from by_default(game, RARE.get(game.name, ()))


def notices():
    """Read from the source, so that a new one joins by itself."""
    for path in sorted([*ROOT.glob("companion/table/**/*.py"), *ROOT.glob("hardware/**/*.py")]):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("Notice" | "Aside" | "Reminder"), arguments):
                    yield from filled(arguments)
    yield from (str(undo.notice) for undo in DEFAULT_GAME.prompts.values())
    yield from (str(line.text) for line in SOUND_CHECK)


def filled(arguments):
    for argument in arguments:
        match argument:
            case ast.Call(ast.Name("msg"), [ast.Constant(text)]):
                with suppress(KeyError):
                    yield text.format(**BLANKS)
