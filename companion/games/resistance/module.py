"""What a module may add to the game. docs/adding-a-module.md walks through one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.games.resistance.evidence import Proof
from companion.games.resistance.missions import Playable, Result
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import CharacterCard, Role
from companion.games.resistance.sights import Sight
from companion.games.resistance.steps import Steps
from companion.script import Event, Facts, Line, Message, Option, Record, Seat, Term, Undo


def nothing(*_: object) -> tuple[Any, ...]:
    return ()


@dataclass(frozen=True, eq=False)
class Module:
    name: str
    """Also that of its switch, its template and its display frame."""
    options: tuple[Option, ...] = ()
    characters: Mapping[Role, CharacterCard] = field(default_factory=dict)
    advice: Callable[[int, Options], Iterable[Message]] = nothing

    # Its rules.
    pieces: Callable[[int, Options], object] = lambda players, options: {}
    """A dataclass for the board. Every board has its keys, whether or not this is in play."""
    steps: type[Steps] = Steps
    sights: Callable[[Options, list[Sight]], list[Sight]] = lambda options, sights: sights
    """Changes the table of who sees whom."""
    changes_the_night: bool = False
    """Its switch is offered for a night with no game, too."""
    cards: Callable[[Options, Playable], Playable] = lambda options, playable: playable
    """Changes which mission cards are offered, or who may play them."""
    judge: Callable[[Sequence[str], Result], Result] = lambda pile, result: result
    """Changes a mission's result. The debrief calls it too."""
    proofs: Callable[[Facts, Options], Iterable[Proof]] = nothing
    """What one of its recorded events proves about a seat's role."""

    # Its words.
    terms: Mapping[str, Term] = field(default_factory=dict)
    avalon_terms: Mapping[str, Term] = field(default_factory=dict)
    prompts: Mapping[str, Undo] = field(default_factory=dict)
    lines: Callable[[Event, Options], Iterable[Line]] = nothing
    briefing: Callable[[Options], Iterable[Line]] = nothing
    lesson: Callable[[Options], Iterable[Line]] = nothing
    unmasking: Callable[[Record, Options, Mapping[Seat, Role]], Iterable[Event]] = nothing
    """Its steps in the ending, once every seat has turned over."""
    rules_text: Callable[[int, Options], Iterable[Term]] = nothing
    english_keys: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For an event's name: a key that the public API gives it, and the term that fills it."""
