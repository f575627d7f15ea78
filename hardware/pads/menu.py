"""Finding one's way through a spoken menu. Taps move and a hold chooses, so one button will do."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from msgspec import Struct

from companion.messages import Message, msg, sentences
from companion.table import Table
from companion.table.cues import Overlay
from companion.table.seating.evening import HOST_PAD, Pad
from hardware.pads.buttons import Button, Key, called, label
from hardware.pads.gestures import Action, Meaning
from hardware.pads.replies import Replies

PATIENCE = 20
"""Seconds without a press after which the menu closes."""
AT_FIRST = 8
"""The same, before its first press in a game, where a stray tap may have opened it."""


class Then(Enum):
    CLOSE = auto()
    GO_BACK = auto()
    STAY = auto()


class Command(Struct, frozen=True):
    title: Message
    act: Action
    then: Then = Then.CLOSE
    state: Message | None = None
    explanation: Message | None = None
    pictured: Callable[[Overlay], Overlay] | None = None
    """Makes a picture of what would be shown in words."""


@dataclass(frozen=True)
class Page:
    title: Message
    items: Callable[[], Iterable["Command | Page"]]
    state: Message | None = None
    opens_at: int = 0
    heading: Message | None = None
    """Read on opening it, if not its title."""
    label: Message | None = None
    """What the page before calls it, if not its title."""
    warning: Message | None = None
    """Shown in place of the way out, on a page that asks whether the host is sure."""


Item = Command | Page


class Place(Struct):
    page: Page
    at: int
    items: list[Item] = []
    """As last read out: a hold chooses what was heard, whatever has changed since."""


class Menu:
    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies
        self._places: list[Place] = []
        self.pad: Pad | None = None
        """The one that has it open. The others play on."""
        self.due = inf
        self._step: str | None = None
        self._overlay: Overlay | None = None

    def open(self, pad: Pad, page: Page) -> None:
        self.pad, self._places = pad, [Place(page, 0)]
        self._step = self._step_in_play
        where = msg("Menu.") if pad == HOST_PAD else msg("Menu, on {pad}.", pad=called(pad))
        how = msg("Tap {button} to move on, and hold it to choose.", button=label(pad, Key.YES))
        self._read_out(sentences(where, how, page.heading), AT_FIRST if self._step else PATIENCE)

    @property
    def first_page(self) -> Page | None:
        return next((place.page for place in self._places), None)

    def meaning(self, button: Button) -> Meaning:
        self.due = self._table.clock() + PATIENCE
        if not self._replies.is_showing(self._overlay):
            return Meaning(self._read_out)  # Nothing is chosen unseen: it only comes back.
        if button.key is Key.NEXT:
            return Meaning(lambda: self._move(1), hold=self._choose)
        return Meaning(lambda: self._move(-1), hold=self._leave)

    def advance(self, now: float) -> None:
        if self.due <= now:
            self._leave()

    def close(self) -> None:
        if self.pad:
            self.pad, self._places, self.due = None, [], inf
            self._replies.take_down()

    def close_if_overtaken(self) -> None:
        """On a seat's pad, a press meant as a secret answer would move it, for all to hear."""
        moved_on = self.pad != HOST_PAD and self._step != self._step_in_play
        if self.pad and (self._table.snapshot.night or moved_on):
            self.close()

    @property
    def _step_in_play(self) -> str | None:
        now = self._table.snapshot
        return now.playing.step if now.playing and now.in_game else None

    def _leave(self) -> None:
        self.close()
        self._replies.speak(msg("Menu closed."))

    def _move(self, by: int) -> None:
        if self._places:
            self._places[-1].at += by
            self._read_out()

    def _choose(self) -> None:
        if not self._places:
            return
        place = self._places[-1]
        item = place.items[place.at]
        if isinstance(item, Page):
            self._places.append(Place(item, item.opens_at))
            self._read_out(None if item.warning else item.heading or as_sentence(item.title))
        elif item.then is Then.CLOSE:
            self.close()
            item.act()
        else:
            item.act()
            if item.then is Then.GO_BACK:
                self._places.pop()
            self._read_out(changed=True)

    def _read_out(
        self, preamble: Message | None = None, patience: float = PATIENCE, changed: bool = False
    ) -> None:
        assert self.pad
        self.due = self._table.clock() + patience
        place = self._places[-1]
        way_out = (
            Command(msg("Go back"), lambda: None, Then.GO_BACK)
            if len(self._places) > 1
            else Command(msg("Close the menu"), self._leave)
        )
        place.items = [*place.page.items(), way_out]
        place.at %= len(place.items)
        item = place.items[place.at]
        name = item.label if isinstance(item, Page) and item.label else item.title
        text = msg("{title}: {state}", title=name, state=item.state) if item.state else name
        explanation = item.explanation if isinstance(item, Command) else None
        title = msg(
            "{title} {at}/{last}", title=place.page.title, at=place.at + 1, last=len(place.items)
        )
        hint = msg("Tap {button} to move on, hold it to choose.", button=label(self.pad, Key.YES))
        if changed:
            hint = msg("Hold {button} to close the menu.", button=label(self.pad, Key.NO))
        speech = sentences(preamble, as_sentence(text), explanation)
        if item is way_out and place.page.warning:
            title, text = place.page.title, place.page.warning
            hint = msg("Sure? Tap {button}.", button=label(self.pad, Key.YES))
            speech = sentences(text, hint)
        self._overlay = Overlay(title, text, hint, deadline=self.due)
        if isinstance(item, Command) and item.pictured:
            self._overlay = item.pictured(self._overlay)
        self._replies.ask(speech, self._overlay)


def confirmed(title: Message, yes: Message, warning: Message, act: Action) -> Page:
    """It opens on the way out, so one hold too many does no harm."""
    return Page(title, lambda: [Command(yes, act)], opens_at=1, warning=warning)


def as_sentence(text: Message) -> Message:
    """Some items are sentences already."""
    return text if str(text).endswith((".", "?", "!")) else msg("{title}.", title=text)
