"""What to show of the game in play. Each game describes itself from the public view alone."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from companion.messages import msg
from companion.script import Facts
from companion.table.play import button_labels
from companion.table.play.pad_hints import named_option
from companion.table.play.presentation import Presentation
from companion.table.snapshot import Snapshot
from hardware.display.frame import Choice, Drawing, Frame, Nameplate, Poster, Terms
from hardware.display.games.resistance import lesson, unmasking


def describer(game: str) -> Callable[[Facts, Choice, Terms], Frame]:
    """Each game has a module of its name here."""
    found: Callable[[Facts, Choice, Terms], Frame] = import_module(f"{__name__}.{game}").describe
    return found


def describe(now: Snapshot, seconds_left: int | None = None) -> Frame:
    """The seconds are those of whichever timer is running: a window's, or the discussion's."""
    assert now.playing
    view: Facts = now.view() | {"evidence": now.evidence, "number": now.playing.setup.number}
    terms = now.game.glossary(now.effective_setup.options)
    if (told := now.unmasking) and not told.over:
        return unmasking.step(view, told.shown, terms)
    if told:
        frame = unmasking.summary(view, told.shown, terms)
    elif view["board"]["window"]:
        frame = describer(view["game"])(
            view, replace(choice(now), seconds_left=seconds_left), terms
        )
    else:
        frame = timed(describer(view["game"])(view, choice(now), terms), seconds_left)
    return replace(frame, buttons=button_labels.in_play(now))


def teach(told: Presentation) -> Frame:
    if told.shown[-1]["event"] == "lesson_step":
        return lesson.step(told.shown[-1])
    return Frame(None, (Poster(Drawing.QUARREL, msg("Lesson"), msg("Follow the voice")),))


def timed(frame: Frame, seconds: int | None) -> Frame:
    if seconds is None:
        return frame
    timer = f"{seconds // 60}:{seconds % 60:02}"
    parts = (replace(p, timer=timer) if isinstance(p, Nameplate) else p for p in frame.parts)
    return replace(frame, parts=tuple(parts))


def choice(now: Snapshot) -> Choice:
    if now.draft is None:
        glimpse = now.glimpsing is not None
        return Choice(
            cursor=now.playing.only_option if now.playing else None,
            glimpse=glimpse,
            named=named_option(now),
        )
    titles = now.game.option_titles if now.draft.prompt.of_seats else {}
    cursor, *chosen = (
        titles.get(each, each) if isinstance(each, str) else each
        for each in (now.draft.cursor, *now.draft.chosen)
    )
    if now.evening.player(now.draft.chooser).pad is None:
        return Choice(tuple(chosen))
    return Choice(tuple(chosen), cursor, named=named_option(now))
