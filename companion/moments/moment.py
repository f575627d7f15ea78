"""One moment of a game, described once for the voice, the pages, the display and the pads."""

from collections.abc import Callable
from enum import StrEnum, auto

from msgspec import Struct

from companion.messages import Message, Seat, msg
from companion.moments.figures import Figure, SeatRow
from companion.moments.lines import Line
from companion.moments.parts import Band, Drawing, Headline, Nameplate, Part, Parts, Poster, Roster
from companion.moments.questions import PLAIN, Choices, Live

SHIELD = msg("Shield your screen, and hold the button at the bottom.")
NIGHT = Poster(Drawing.EYE, msg("Night"), msg("Follow the voice"))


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
    CLAIMS = auto()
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
    recap: tuple[tuple[Message, Message], ...] = ()
    """Titles and texts that a page shows at once, and the display and the pads' menu in turn."""

    def parts(self, live: Live) -> Parts:
        return self.brief(live) if callable(self.brief) else self.brief


def news(said: Line, *brief: Part, icon: str = "", text: Message | None = None) -> Moment:
    """Something that has happened. Pages show what is said, unless there is a `text`."""
    text = text or said.text
    return Moment(text, (), (said,), brief, record=text, icon=icon)


def answers_in(live: Live) -> Headline:
    return Headline(msg("{answers} in", answers=live.answers))


def answers_ready(live: Live) -> Headline:
    return Headline(msg("{answers} ready", answers=live.answers))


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
