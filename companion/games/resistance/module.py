"""What a module may add to the game. docs/adding-a-module.md walks through one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.games.resistance.board import Board
from companion.games.resistance.missions import Playable, Result
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, CharacterCard, Role
from companion.games.resistance.record import Proposal
from companion.games.resistance.sights import Sight
from companion.games.resistance.steps import Steps
from companion.script import Event, Facts, Line, Message, Option, Record, Seat, Term, Undo, msg

HIDDEN_AGENDA = msg("Hidden Agenda")
HOSTILE_INTENT = msg("Hostile Intent")
PROMOTIONAL = msg("Promotional cards")
BOXES = HIDDEN_AGENDA, HOSTILE_INTENT, PROMOTIONAL


def nothing(*_: object) -> tuple[Any, ...]:
    return ()


@dataclass(frozen=True, eq=False)
class Module:
    name: str
    """Also that of its switch, its template and its display frame."""
    box: Message | None = None
    """None for the base game's."""
    options: tuple[Option, ...] = ()
    night_options: tuple[str, ...] = ()
    """Those that are offered for a night with no game, too."""
    characters: Mapping[Role, CharacterCard] = field(default_factory=dict)
    """Those that a table may choose."""
    cast: Mapping[Role, CharacterCard] = field(default_factory=dict)
    """Those that always come with it."""
    objections: Callable[[int, Options], Iterable[Message]] = nothing
    """Why this mix cannot be played."""
    changes_cards: Callable[[int], Message | None] = lambda players: None
    """Its name, if with so many players it mixes with no other that changes the mission cards."""
    advice: Callable[[int, Options], Iterable[Message]] = nothing
    from_the_box: Callable[[int, Options], Iterable[Message]] = nothing
    """What to take out, besides role cards."""

    # Its rules.
    pieces: Callable[[int, Options], object] = lambda players, options: {}
    """A dataclass for the board. Every board has its keys, whether or not this is in play."""
    steps: type[Steps] = Steps
    larger_teams: int = 0
    sights: Callable[[int, Options], Iterable[Sight]] = nothing
    """Its rows in the table of who sees whom."""
    hides: Callable[[Options, Sight], Sight] = lambda options, sight: sight
    """Takes roles out of any row, once all are in."""
    mission_cards: Mapping[str, Card | None] = field(default_factory=dict)
    """Its own, each with what it counts as: None if it changes the result in some other way."""
    cards: Callable[[int, Options, Playable], Playable] = lambda players, options, cards: cards
    """Changes which mission cards are offered, or who may play them."""
    played_as: Callable[[Board, Seat, Role, str], str] = lambda board, seat, role, card: card
    """With dealt roles, the card that a seat is taken to have played."""
    judge: Callable[[Sequence[str], Result], Result] = lambda pile, result: result
    """Changes a mission's result."""

    # Its record.
    records: Callable[[Proposal, Facts], object] = nothing
    """Notes one of its events on the latest proposal, for the evidence and the debrief."""
    role_after: Callable[[Facts, Role], Role] = lambda event, role: role
    """The role that a card stands for once this has happened."""
    shows: Callable[[Facts, Options], Iterable[tuple[Seat, Role]]] = nothing
    """The character that one of its public events shows a seat to hold."""

    # Its words.
    terms: Mapping[str, Term] = field(default_factory=dict)
    prompts: Mapping[str, Undo] = field(default_factory=dict)
    lines: Callable[[Event, Options], Iterable[Line]] = nothing
    briefing: Callable[[Options], Iterable[Line]] = nothing
    lesson: Callable[[Options], Iterable[Line]] = nothing
    unmasking: Callable[[Record, Options, Mapping[Seat, Role]], Iterable[Event]] = nothing
    """Its steps in the ending, once every seat has turned over."""
    rules_text: Callable[[int, Options], Iterable[Term]] = nothing
    """Besides its characters' own."""
