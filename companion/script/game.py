"""All that the rest of the program knows about a game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from companion.script.data import Event, Facts, Json, Outcome
from companion.script.debrief import Debrief
from companion.script.lines import Line
from companion.script.options import Labels, Option, Several, Switch
from companion.script.refusals import Refused
from companion.script.requests import Script


class Term(NamedTuple):
    title: str
    explanation: str


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: str
    summary: str
    version: int
    """Raised whenever old answers would no longer replay into the same questions and events."""
    players: range
    options: tuple[Option, ...]
    set_up: Callable[[int, Mapping[str, Any]], tuple[object, Script[Outcome]]]
    """From a player count and options: the public board, and the script that plays on it."""
    prompts: Mapping[str, str]
    """What each prompt settles, to follow "Take back": "the team"."""
    lines: Callable[[Event], Iterable[Line]]
    lesson: Callable[[int, Mapping[str, Any]], Event]
    """The event whose lines teach the game, for a player count and options."""
    needs_screens: Callable[[Mapping[str, Any]], bool]
    """Whether these options give seats secrets that a pad could not show."""
    debrief: Debrief
    bot: Callable[[Facts, Random], Json]
    """A sensible answer to the prompt in a seat's view, or None where any will do."""
    demo: tuple[int, Facts]
    """The player count and options that the bots play with."""
    glossary: Callable[[Mapping[str, Any]], Mapping[str, Term]] = lambda options: {}
    """What cards and the like are called, for every screen and for the pads' voice."""
    check: Callable[[int, Mapping[str, Any]], None] = lambda players, options: None
    """Refuses options that do not fit this many players."""
    advice: Callable[[int, Mapping[str, Any]], Iterable[str]] = lambda players, options: ()
    has_map: bool = False
    """Its template draws a `board` for phones and a `table` for the table page."""
    night: Callable[[Mapping[str, Any]], Event] | None = None
    """The eyes-closed reveal for these options, for narrating with no game."""

    def check_players(self, players: object) -> None:
        if type(players) is not int or players not in self.players:
            fewest, most = self.players[0], self.players[-1]
            raise Refused(f"{self.title} takes {fewest} to {most} players, not {players!r}.")

    def variants(self, options: Mapping[str, Any]) -> list[str]:
        """The titles of the switches and extras that are not at their defaults."""
        titles = []
        for option in self.options:
            value = options[option.name]
            if isinstance(option, Several):
                titles += [option.values[each][0] for each in value]
            elif isinstance(option, Switch | Labels) and value != option.default:
                titles.append(option.title if value else f"{option.title}: off")
        return titles

    def read_options(self, given: Json, players: int) -> dict[str, Any]:
        """Every option's value, with defaults for those not given."""
        if not isinstance(given, Mapping):
            raise Refused("The options must be names with their values.")
        known = [option.name for option in self.options]
        for name in given:
            if name not in known:
                raise Refused(f"{self.title} has no option {name!r}; it has {', '.join(known)}.")
        return {
            option.name: option.read(given.get(option.name, option.default), players)
            for option in self.options
        }
