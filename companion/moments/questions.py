"""How a question is answered, on a screen and on a pad."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from companion.messages import Message, Seat, msg, plural
from companion.moments.parts import Named, Note, Parts, Roster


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
    seconds: int | None = None
    """How long its window stays open, where that is not the table's usual time."""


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
