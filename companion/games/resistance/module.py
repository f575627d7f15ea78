"""What a module may add to the game. docs/adding-a-module.md walks through one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.games.resistance import house_rules
from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.options import Listing, Options
from companion.games.resistance.pieces import Playable, Result, Role, Side, Sight
from companion.games.resistance.proposal import Acting, Proposal
from companion.games.resistance.steps import Steps
from companion.messages import Message, Seat, msg
from companion.moments.figures import Holding
from companion.moments.lines import Line
from companion.moments.moment import Moment
from companion.moments.parts import Term
from companion.script import Event, Outcome, Record, Script, Undo

HIDDEN_AGENDA = msg("Hidden Agenda")
HOSTILE_INTENT = msg("Hostile Intent")
PROMOTIONAL = msg("Promotional cards")
AVALON = msg("Avalon")
BOXES = HIDDEN_AGENDA, HOSTILE_INTENT, PROMOTIONAL, AVALON, house_rules.HEADING


def nothing(*_: object) -> tuple[Any, ...]:
    return ()


def as_it_is(hidden: Hidden, seat: Seat, side: Side) -> Script[Side]:
    yield from ()
    return side


class Ending(NamedTuple):
    """How a game ended."""

    sentence: Message
    brief: Message | None = None


class LookKind(NamedTuple):
    """One kind of private look, for the claims that follow it."""

    answers: Callable[[int, Options], Sequence[str]]
    """The keys of the glossary that it can show. With two, a pad's Yes claims the first."""
    by_hand: Callable[[Role, int, Options], Iterable[str]] | None = None
    """Those that the holder of a role may show, where a real card is passed."""


@dataclass(frozen=True, eq=False)
class Module(Listing):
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
    sights: Callable[[int, Options], Iterable[Sight]] = nothing
    """Its rows in the table of who sees whom."""
    hides: Callable[[Options, Sight], Sight] = lambda options, sight: sight
    """Takes roles out of any row, once all are in."""
    opens_night: Callable[[Options], Iterable[Line]] = nothing
    """A look at thumbs that comes before that table's."""
    at_dusk: Callable[[Options], Iterable[Line]] = nothing
    """Said while every eye is still open."""
    may_show: Mapping[Role, tuple[Side, ...]] = field(default_factory=dict)
    """Its characters that need not show their own side at a look, and what they may show."""
    appears: Callable[[Hidden, Seat, Side], Script[Side]] = as_it_is
    """With dealt roles, changes the side that a look at a seat is about to show."""
    cards: Callable[[int, Options, Playable], Playable] = lambda players, options, cards: cards
    """Changes which mission cards are offered, or who may play them."""
    played_as: Callable[[Board, Seat, Role, str], str] = lambda board, seat, role, card: card
    """With dealt roles, the card that a seat is taken to have played."""
    judge: Callable[[Sequence[str], Result], Result] = lambda pile, result: result
    """Changes a mission's result."""

    # Its record.
    records: Callable[[Proposal, Event], object] = nothing
    """Notes one of its events on the latest proposal, for the evidence and the debrief."""
    acting_after: Callable[[Event, Acting], Acting] = lambda event, acting: acting
    shows: Callable[[Event, Options], Iterable[tuple[Seat, Role]]] = nothing
    """The character that one of its public events shows a seat to hold."""
    looks: Mapping[str, LookKind] = field(default_factory=dict)
    """Its own kinds, by their `Looking.what`."""

    # Its moments.
    describe: Callable[[Event, Options], Moment | None] = lambda event, options: None
    """Each of its events, for the voice and every screen. A question goes by the last before it."""
    on_the_pile: Callable[[Sequence[str]], Iterable[Line]] = nothing
    """What the narrator adds to a mission's result."""
    holdings: Callable[[Board], Iterable[Holding]] = nothing
    mission_open: Callable[[Board], bool] = lambda board: False
    """Whether the next mission is still to be chosen."""
    ending: Callable[[Outcome, Sequence[Event], Options], Ending | None] = lambda *_: None
    unmasking: Callable[[Record, Options, Mapping[Seat, Role]], Iterable[Event]] = nothing
    """Its steps in the ending, once every seat has turned over. `secret_told` makes one."""
    winners: Mapping[str, Message] = field(default_factory=dict)
    """Its characters that can win alone."""
    prompts: Mapping[str, Undo] = field(default_factory=dict)

    avalon: Mapping[str, str] = field(default_factory=dict)
    """What Avalon says in place of each of its phrases."""

    # What players are taught.
    briefing: Callable[[Options], Iterable[Line]] = nothing
    lesson: Callable[[Options], Iterable[Line]] = nothing
    rules_text: Callable[[int, Options], Iterable[Term]] = nothing
    """Besides its characters' own."""
    night_rule: Message | None = None
    end_rule: Message | None = None
    """These two stand in for the base game's, on the rules sheet."""
    goal: Callable[[Side, Role | None, Options], Message | None] = lambda *_: None
    shown: Mapping[str, Callable[[Sequence[Seat]], Message]] = field(default_factory=dict)
    """The dossier's line for each `Sight.shown_as` of its own."""


def every_module(options: Options) -> list[Module]:
    return [module for module in options.modules if isinstance(module, Module)]


def in_play(options: Options) -> list[Module]:
    return [module for module in options.in_play if isinstance(module, Module)]


def sides_shown(role: Role, options: Options) -> tuple[Side, ...]:
    """What a look at the side of this role's holder may show."""
    own = (module.may_show.get(role) for module in in_play(options))
    return next(filter(None, own), (options.side_of(role),))


def titles_in_play(options: Options) -> list[Message]:
    """The chosen characters, then each module that is switched on."""
    switches = (o for m in options.in_play for o in m.options if o.name == m.name)
    characters = (options.terms[role].title for role in options["characters"])
    return [*characters, *(switch.title for switch in switches), *house_rules.amendments(options)]
