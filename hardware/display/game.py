"""The frame for a moment of any game."""

from companion.messages import Message, msg
from companion.moments.moment import Moment
from companion.moments.parts import Drawing, Nameplate, Parts, Poster
from companion.moments.questions import Live
from companion.table.play import button_labels
from companion.table.play.pad_hints import named_option
from companion.table.play.playing import Playing
from companion.table.snapshot import Snapshot
from hardware.display.frame import Frame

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
        stage.prelude,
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
