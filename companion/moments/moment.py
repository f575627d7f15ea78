"""One moment of a game, described once for the voice, the pages, the display and the pads."""

from collections.abc import Callable, Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from companion.messages import Message, Seat, msg, plural
from companion.moments.lines import Line
from companion.moments.parts import (
    Band,
    Drawing,
    Figure,
    Headline,
    Holding,
    Named,
    Nameplate,
    Note,
    Part,
    Parts,
    Poster,
    Roster,
    SeatRow,
    Term,
)


class Buttons(NamedTuple):
    """What Yes and No mean on a pad, at a prompt that they answer outright."""

    shown: Message
    spoken: Message


class Answering(StrEnum):
    """How a screen takes the answer to a prompt."""

    CONFIRMED = auto()
    """Choose, then confirm."""
    ONE_TAP = auto()
    OPENLY = auto()
    """One tap, of an answer that all will see once the last is in."""


class Label(Struct, frozen=True):
    """An option, on its button."""

    text: Message
    note: Message | None = None
    icon: str = ""
    discreet: bool = False
    """Small and faint, so that from the next chair every option looks the same."""


class Choices(Struct, frozen=True):
    """How a question is answered."""

    labels: Mapping[Any, Label] = {}
    """An option with none is a seat's name, a title in the glossary, or a number."""
    buttons: Buttons | None = None
    """None where a pad goes through the options one at a time."""
    answering: Answering = Answering.CONFIRMED
    confirm: Message = msg("Confirm")
    receipt: Message = msg("Sent")
    done: Message | None = None
    """Marks each seat that has answered."""
    among: tuple[Seat, ...] = ()
    """Those known to be asked, though the table is not told which of them have answered."""
    helpers: tuple[Seat, ...] = ()
    """Those who are not asked, but must do something before it can be answered."""
    argued: bool = False
    """People talk it over, and may want the record."""


PLAIN = Choices()


class Live(Struct, frozen=True):
    """What changes while a question is open. Only a pad has a cursor."""

    answers: str = ""
    """Such as "3/7"."""
    chosen: tuple[Any, ...] = ()
    cursor: Any = None
    named: Message | None = None
    """The words for the option under a pad's cursor, or for the only one."""
    glimpse: bool = False
    """The chooser is about to be shown a secret on the display."""
    seconds_left: int | None = None
    """Until silence becomes a pass."""

    @property
    def pointed(self) -> Any:
        return self.cursor if self.cursor is not None else next(iter(self.chosen), None)

    def picking(self, action: Message, places: int = 1) -> Parts:
        chosen: tuple[Named, ...] = self.chosen
        return Note(action, pointing_at=self.cursor), Roster(chosen, places)

    @property
    def countdown(self) -> Parts:
        if self.seconds_left is None:
            return ()
        return (Note(plural("{count} second left", "{count} seconds left", self.seconds_left)),)


class Style(StrEnum):
    """How a headline is set."""

    SENTENCE = auto()
    TITLE = auto()
    NAMES = auto()
    STAMP = auto()
    VERDICT = auto()


class Setting(StrEnum):
    """The set piece in which the table page shows a moment that fills it."""

    NEWS = auto()
    COUNT = auto()
    CARDS = auto()
    VERDICT = auto()
    VICTORY = auto()
    DAY = auto()
    NIGHT = auto()
    ROLES = auto()
    SHOT = auto()
    STORY = auto()
    AWARDS = auto()
    SUMMARY = auto()


class Moment(Struct, frozen=True):
    headline: Message | None = None
    """None for what is only heard."""
    figures: tuple[Figure, ...] = ()
    """Under the headline, on a page."""
    lines: tuple[Line, ...] = ()
    """What the narrator says."""
    brief: Parts | Callable[[Live], Parts] = ()
    """The same, in the few words that a small display holds."""
    record: Message | None = None
    """Its sentence in History and the debrief."""
    eyebrow: Message | None = None
    icon: str = ""
    good: bool | None = None
    style: Style = Style.SENTENCE
    setting: Setting = Setting.NEWS
    choices: Choices = PLAIN
    own: "Moment | None" = None
    """As whoever is asked sees it, if that differs."""
    then: "Moment | None" = None
    """The question that opens once it has been heard, if that differs."""
    band: Band | None = None
    """Across the top of the display."""
    seating: SeatRow = SeatRow()

    def parts(self, live: Live) -> Parts:
        return self.brief(live) if callable(self.brief) else self.brief


def news(said: Line, *brief: Part, icon: str = "", text: Message | None = None) -> Moment:
    """Something that has happened. Pages show what is said, unless there is a `text`."""
    text = text or said.text
    return Moment(text, (), (said,), brief, record=text, icon=icon)


def answers_in(live: Live) -> Headline:
    return Headline(msg("{answers} in", answers=live.answers))


def roster(seats: tuple[Seat, ...], *, roomy: bool = False) -> Roster:
    return Roster(seats, len(seats), roomy)


def choosing(
    chooser: Seat,
    order: Message,
    action: Message,
    *figures: Figure,
    eyebrow: Message | None = None,
    choices: Choices = PLAIN,
    lines: tuple[Line, ...] = (),
) -> Moment:
    """One seat chooses another. The order is also spoken, unless there are other `lines`.

    `action` is a word or two for the display, to go before the chosen name.
    """
    return Moment(
        order,
        figures,
        lines or (Line(order),),
        lambda live: (Nameplate(chooser), *live.picking(action)),
        eyebrow=eyebrow,
        choices=choices,
    )


class Stage(Struct, frozen=True):
    """All that is public about a game as it stands."""

    moment: Moment
    holdings: tuple[Holding, ...] = ()
    footnote: Message | None = None
    """The last result, for those who looked away."""
    prelude: Parts = ()
    """The display shows these for a moment first."""
    past: Callable[[], tuple[Moment, ...]] = tuple
    """What the pads leaf through while people argue, newest first."""
    pieces: object = None
    """A record for the game's own templates, such as its evidence or its map."""


class Section(Struct, frozen=True):
    """Of a sheet that a phone opens over the game."""

    title: Message
    entries: tuple[Message, ...]
    look: str = ""


class Private(Struct, frozen=True):
    """What one seat alone is shown. It is made only from what was confided to that seat."""

    peek: Message | None = None
    """The words on the button that shows the dossier."""
    dossier: tuple[Section, ...] = ()
    question: Moment | None = None
    """In place of the public one."""
    pieces: object = None
    """A record for the game's own templates."""


class Rules(Struct, frozen=True):
    """The rules sheet."""

    title: Message | None
    table: tuple[tuple[Message, tuple[int, ...]], ...]
    """Rows of figures. The first is the heading."""
    terms: tuple[Term, ...]


SHIELD = msg("Shield your screen, and hold the button at the bottom.")
NIGHT = Poster(Drawing.EYE, msg("Night"), msg("Follow the voice"))
READY = Choices(
    buttons=Buttons(msg("Then press Yes"), msg("On a pad, yes means ready.")),
    confirm=msg("I am ready"),
    receipt=msg("Ready"),
    done=msg("Ready"),
)
SEEN = Choices(
    buttons=Buttons(msg("Then press Yes"), msg("On a pad, press yes.")),
    confirm=msg("I have seen it"),
)
PLAY_OR_PASS = Buttons(msg("Yes: play it  No: pass"), msg("Press yes to play it, or no to pass."))
