"""What a display is asked to show, with no word of pixels, and a game's moment as that."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from companion.messages import Message, Seat, msg
from companion.moments.moment import Moment
from companion.moments.parts import Band, Drawing, Nameplate, Note, Parts, Poster
from companion.moments.questions import Live
from companion.table.play import button_labels
from companion.table.play.pad_hints import named_option
from companion.table.play.playing import Playing
from companion.table.snapshot import Snapshot

Holdings = tuple[tuple[Seat, Message], ...]


@dataclass(frozen=True)
class Frame:
    tracks: Band | None
    parts: Parts
    """From top to bottom."""
    footnote: Message | None = None
    holdings: Holdings = ()
    """Who has which card or token. Left out where there is no room."""
    buttons: Message | None = None
    """What to press. Never left out."""
    prelude: Parts = ()
    """Shown for a moment first, in place of the parts."""
    progress: float = 1
    """How far its drawings and cards have moved, from 0."""

    @property
    def poster(self) -> Poster | None:
        return next((part for part in self.parts if isinstance(part, Poster)), None)

    def fitted(self, fits: Callable[[Parts], bool]) -> Self:
        """With as many of its optional notes as there is room for."""
        parts = list(self.parts)
        for part in reversed(self.parts):
            if isinstance(part, Note) and part.optional and not fits(tuple(parts)):
                parts.remove(part)
        return replace(self, parts=tuple(parts))


@dataclass(frozen=True)
class Invitation:
    """The lobby. With no network there is no link and no address."""

    link: str
    address: str
    code: str
    seated: int
    wifi: bool = False
    """The link joins the table's own Wi-Fi: the address is its name, and the code its password."""
    buttons: tuple[Message, ...] = ()


@dataclass(frozen=True)
class TextScreen:
    """Words in place of the game, already in the table's language and cut into pages."""

    title: str
    text: str = ""
    hint: str = ""


@dataclass(frozen=True)
class TrialScreen(TextScreen):
    """The test picture: its words, with a line round the panel's edge, and any colours."""


Subject = Frame | Invitation | TextScreen


LESSON = Poster(Drawing.QUARREL, msg("Lesson"), msg("Follow the voice"))


def in_play(now: Snapshot, seconds_left: int | None = None) -> Frame:
    """The seconds are those of whichever timer is running: a window's, or the discussion's."""
    playing, stage = now.playing, now.stage
    assert playing
    assert stage
    window, telling = playing.scene.play.window, now.unmasking and not now.unmasking.over
    parts = stage.moment.parts(live(now, playing, seconds_left if window else None))
    held = () if playing.scene.pause else stage.holdings
    holdings = [(seat, each.title) for each in held for seat in each.seats]
    return Frame(
        stage.moment.band,
        parts if window or seconds_left is None else timed(parts, seconds_left),
        stage.footnote,
        tuple(sorted(holdings, key=lambda each: (each[0], str(each[1])))),
        None if telling else button_labels.in_play(now),
        () if playing.draft and playing.draft.changes else stage.prelude,
    )


def alone(moment: Moment | None, buttons: Message | None = None) -> Frame:
    """A moment that is no part of the play: a step of a lesson, or a past team."""
    moment = moment or Moment()
    return Frame(moment.band, moment.parts(Live()) or (LESSON,), buttons=buttons)


def timed(parts: Parts, seconds: int) -> Parts:
    timer = f"{seconds // 60}:{seconds % 60:02}"
    return tuple(Nameplate(p.seat, timer) if isinstance(p, Nameplate) else p for p in parts)


def live(now: Snapshot, playing: Playing, seconds_left: int | None) -> Live:
    answers, draft = f"{playing.progress.answers_in}/{playing.progress.answers_due}", playing.draft
    if draft is None:
        glimpse = now.glimpsing is not None
        return Live(answers, (), playing.only_option, named_option(now), glimpse, seconds_left)
    titles = now.game.option_titles if draft.prompt.of_seats else {}
    cursor, *chosen = (titles.get(each, each) for each in (draft.cursor, *draft.chosen))
    if now.evening.player(draft.chooser).pad is None:
        return Live(answers, tuple(chosen))
    return Live(answers, tuple(chosen), cursor, named_option(now))
