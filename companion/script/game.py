"""All that the rest of the program knows about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct, convert

from companion.messages import Message, Seat, Theme, listed, msg
from companion.moments.lines import Line
from companion.moments.moment import Moment
from companion.moments.parts import Term
from companion.moments.stage import Private, Rules, Stage
from companion.moments.talk import Talk
from companion.script.data import Event, Facts, Json, Outcome, Refused
from companion.script.debrief import Claim, Debrief
from companion.script.options import Choice, Labels, Option, OptionGroup, Several, Switch
from companion.script.requests import Question, Script
from companion.script.stand_ins import StandInRules


class Undo(NamedTuple):
    """The words for taking back one kind of prompt."""

    offer: Message
    """ "Take back the team"."""
    notice: Message
    """ "The host has taken back the team." """


UNDO_LOOK = Undo(
    msg("Take back the end of the look"), msg("The host has taken back the end of the look.")
)


class Staging(NamedTuple):
    """What a table knows that the rules do not."""

    dramatic: bool
    number: int
    """The game's, which rises by one from each to the next."""


BoardT = TypeVar("BoardT")


class Play(Struct, Generic[BoardT], frozen=True):
    """A game as everyone can see it, from one question or pause to the next."""

    board: BoardT
    """A copy, which never changes."""
    number: int
    events: tuple[Event, ...]
    """Those told to everyone."""
    latest: Event | None
    """Whatever was last told or said to everyone."""
    paused: bool = False
    """The table is held until the latest has been heard."""
    asking: str | None = None
    asked: tuple[Seat, ...] = ()
    """Empty where that is a secret."""
    window: bool = False
    outcome: Outcome | None = None
    unmasking: tuple[Event, ...] = ()
    """Its steps so far."""
    unmasked: bool = False
    """The last of them has been told."""
    claims: tuple[Claim, ...] = ()
    """They are no part of the script: the table adds them."""


class NamedSetup(NamedTuple):
    name: str
    title: Message
    line: Message
    options: Facts
    """Whatever is left out takes the lobby's default."""
    lesson: bool = False
    """The game opens with it."""


def narrowed(groups: Iterable[OptionGroup], only: Sequence[str] | None) -> list[OptionGroup]:
    left = (
        OptionGroup(title, tuple(o for o in options if only is None or o.name in only))
        for title, options in groups
    )
    return [group for group in left if group.options or group.title is None]


class Box(NamedTuple):
    """One edition of a game, which a table may own."""

    name: str
    title: Message
    options: Facts
    """Those that owning it settles. No device offers them one by one."""
    groups: tuple[OptionGroup, ...]
    """What is in it."""
    others: tuple[OptionGroup, ...]
    """The rest, which is offered one step further on."""


@dataclass(frozen=True, eq=False)
class Game:
    name: str
    title: Message
    summary: Message
    version: int
    """Raised whenever old answers would no longer replay into the same questions and events."""
    players: range
    options: tuple[Option, ...]
    set_up: Callable[[int, Mapping[str, Any]], tuple[object, Script[Outcome]]]
    """From a player count and options: the public board, and the script that plays on it."""
    prompts: Mapping[str, Undo]
    describe: Callable[[Event, Mapping[str, Any]], Moment | None]
    """From a public event and the game's options."""
    stage: Callable[[Play[Any]], Stage]
    private: Callable[[Play[Any], Sequence[Event], Question | None], Private]
    """From the events that were confided to one seat, and the question that is open to it.

    For that seat, the play's `asking` is the question's own name, even behind a screen.
    """
    rules: Callable[[int, Mapping[str, Any]], Rules]
    lesson: Callable[[int, Mapping[str, Any]], Sequence[Event]]
    """The steps whose lines teach the game, for a player count and options."""
    needs_screens: Callable[[Mapping[str, Any]], bool]
    """Whether these options give seats secrets that a pad could not show."""
    debrief: Debrief
    bot: Callable[[Facts, Random], Json]
    """A sensible answer to the prompt in a seat's view, or None where any will do."""
    demo: tuple[int, Facts]
    """The player count and options that the bots play with."""
    groups: tuple[OptionGroup, ...] = ()
    """Options that are offered under a heading, such as the box that they come in."""
    boxes: tuple[Box, ...] = ()
    """The first is played until a table says which it has."""
    house_rules: tuple[str, ...] = ()
    """The options that the game's own set-ups leave as they are."""
    table_defaults: Facts = field(default_factory=dict)
    """Where the lobby and the pads begin otherwise than a program does."""
    theme: Callable[[Mapping[str, Any]], Theme | None] = lambda options: None
    """Other words for its messages, under these options."""
    glossary: Callable[[Mapping[str, Any]], Mapping[str, Term]] = lambda options: {}
    """What cards and the like are called, for every screen and for the pads' voice."""
    option_titles: Mapping[str, Message] = field(default_factory=dict)
    """What the pads' voice calls options that have no place in the glossary."""
    check: Callable[[int, Mapping[str, Any]], None] = lambda players, options: None
    """Refuses options that do not fit this many players."""
    advice: Callable[[int, Mapping[str, Any]], Iterable[Message]] = lambda players, options: ()
    staged: Callable[[Event, Staging], Event | None] = lambda event, staging: event
    """How a table shows and says a public event. None leaves out a pause that holds only that."""
    has_map: bool = False
    """Its template draws a `board` for phones and a `table` for the table page."""
    night: Callable[[int, Mapping[str, Any]], Event] | None = None
    """The eyes-closed reveal for a player count and options, for narrating with no game."""
    night_options: tuple[str, ...] = ()
    """Those that change the night, or the cards that it is played with."""
    role_cards: Callable[[int, Mapping[str, Any]], Iterable[Message]] = lambda players, options: ()
    """What to take out of the box."""
    setups: Callable[[int, bool, Mapping[str, Any]], Iterable[NamedSetup]] = lambda *_: ()
    """For a player count, whether every seat has a screen, and the options as they stand."""
    winners: Mapping[str, Message] = field(default_factory=dict)
    """For each `Outcome.winner` that is not a seat, its words in the list of past games."""
    talk: Callable[[Play[Any]], Talk] = lambda play: Talk()
    """What may be claimed, and what has been."""
    has_suspects: bool = False
    """Sides are hidden, so players and watchers may mark whom they suspect."""
    in_play: Callable[[Mapping[str, Any]], Iterable[Message]] = lambda options: ()
    """The titles of the characters and modules that these options bring."""
    suspicion: Callable[..., list[float]] | None = None
    """Each seat's chance of being a spy, from the play and a viewer, who may be None.

    After those come the events confided to the viewer, and its own settled answers by prompt.
    """
    stand_in: StandInRules | None = None
    """None if the companion cannot play a seat."""

    def lines(self, event: Event, options: Mapping[str, Any]) -> Sequence[Line]:
        moment = self.describe(event, options)
        return moment.lines if moment else ()

    def read_log(self, stored: Iterable[Facts]) -> list[tuple[Event, Seat | None]]:
        """Stored events, each with the seat that it was confided to."""
        known = ((facts, kind) for facts in stored if (kind := self._kinds.get(facts["event"])))
        return [
            # An event may have a field of its own called "to", but it never holds a seat.
            (convert(facts, kind, strict=False, str_keys=True), to if type(to) is int else None)
            for facts, kind in known
            for to in [facts.get("to")]
        ]

    @cached_property
    def _kinds(self) -> dict[object, type[Event]]:
        """Two games may use one tag, so each has only the events of its own package."""
        own = f"companion.games.{self.name}."
        kinds = (kind for kind in Event.__subclasses__() if kind.__module__.startswith(own))
        return {kind.__struct_config__.tag: kind for kind in kinds}

    def check_players(self, players: object) -> None:
        if type(players) is not int or players not in self.players:
            fewest, most = self.players[0], self.players[-1]
            raise Refused(
                msg(
                    "{game} takes {fewest} to {most} players, not {given}.",
                    game=self.title,
                    fewest=fewest,
                    most=most,
                    given=repr(players),
                )
            )

    @property
    def choices(self) -> list[Choice]:
        """Those that every table makes. One in a group is a variant."""
        return [option for option in self.grouped()[0].options if isinstance(option, Choice)]

    @property
    def settled_by_box(self) -> set[str]:
        return {name for box in self.boxes for name in box.options}

    def grouped(
        self, only: Sequence[str] | None = None, box: Box | None = None
    ) -> list[OptionGroup]:
        """The options of one box or of all, or only those named: first the ones with no heading."""
        placed = self.settled_by_box | {o.name for group in self.groups for o in group.options}
        rest = OptionGroup(None, tuple(o for o in self.options if o.name not in placed))
        return narrowed((rest, *(box.groups if box else self.groups)), only)

    def beyond(self, box: Box | None, only: Sequence[str] | None = None) -> list[OptionGroup]:
        """What `grouped` leaves out for that box."""
        return narrowed(box.others if box else (), only)

    def variants(self, options: Mapping[str, Any]) -> list[Message]:
        """The titles of the switches and extras that are not as a table starts with them."""
        titles, choices = [], self.choices
        for option in (each for each in self.options if each.name not in self.settled_by_box):
            value = options[option.name]
            usual = self.table_defaults.get(option.name, option.default)
            if value == usual or (isinstance(option, Switch) and not option.applies(options)):
                continue
            if isinstance(option, Several):
                titles += [option.values[each][0] for each in value]
            elif isinstance(option, Switch | Labels):
                titles.append(option.title if value else msg("{option}: off", option=option.title))
            elif isinstance(option, Choice) and option not in choices:
                chosen = option.values[value][0]
                titles.append(msg("{option}: {value}", option=option.title, value=chosen))
        return titles

    def read_options(self, given: Json, players: int) -> dict[str, Any]:
        """Every option's value, with defaults for those not given."""
        if not isinstance(given, Mapping):
            raise Refused(msg("The options must be names with their values."))
        known = [option.name for option in self.options]
        for name in given:
            if name not in known:
                raise Refused(
                    msg(
                        "{game} has no option {name}; it has {known}.",
                        game=self.title,
                        name=repr(name),
                        known=listed(known, "comma"),
                    )
                )
        return {
            option.name: option.read(given.get(option.name, option.default), players)
            for option in self.options
        }
