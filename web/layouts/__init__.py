"""What goes in each region of each page. Everything about the game comes from a view."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TypeVar

from companion.messages import Message
from companion.script import Facts, Game, Term
from companion.table.machine.state import Audio
from companion.table.play.reminders import discussion_ends, window_closes
from companion.table.snapshot import Snapshot
from web.emblems import Names
from web.regions import Fragment, fragment

Regions = dict[str, Fragment | None]
Source = TypeVar("Source")
Result = TypeVar("Result")


def for_all_screens(work_out: Callable[[Source], Result]) -> Callable[[Source], Result]:
    """Worked out once while the frozen argument stays the same one. The result is read only."""
    latest: tuple[Source, Result] | None = None

    def shared(source: Source) -> Result:
        nonlocal latest
        known = latest
        if known is None or known[0] is not source:
            known = latest = source, work_out(source)
        return known[1]

    return shared


@for_all_screens
def names_of(now: Snapshot) -> Names:
    """By their seats in the game on the table."""
    return Names(now.names, now.evening)


@for_all_screens
def seated_names(now: Snapshot) -> Names:
    """By their seats in the next game."""
    return Names(now.evening.names, now.evening)


@for_all_screens
def words_of(now: Snapshot) -> Mapping[str, Term]:
    return glossary(now.game, tuple(now.effective_setup.options.items()))


@lru_cache(maxsize=1)
def glossary(game: Game, options: tuple[tuple[str, object], ...]) -> Mapping[str, Term]:
    """The same object all game long, which is quick to compare."""
    return game.glossary(dict(options))


def sound_offer(now: Snapshot) -> Fragment | None:
    offered = now.machine.audio in (Audio.WANTED, Audio.BROWSER)
    return fragment("sound.offer", audio=now.machine.audio) if offered else None


def awake(now: Snapshot, buzz: str | None = None) -> Fragment | None:
    """`buzz` changes whenever this phone is asked."""
    if not (now.in_game or now.pause):
        return None
    return fragment("awake.awake", wanted=now.wants_screens_on, buzz=buzz)


def script_of(now: Snapshot) -> tuple[tuple[Message, float], ...]:
    return now.pause.script if now.pause else ()


def draft_of(now: Snapshot) -> Facts | None:
    """The public choice in the making, with its cursor if a pad is moving one."""
    if not (draft := now.draft):
        return None
    on_pad = now.evening.player(draft.chooser).pad is not None
    return {
        "chosen": draft.chosen,
        "cursor": draft.cursor if on_pad else None,
        "of_seats": draft.prompt.of_seats,
    }


@for_all_screens
def scene_of(now: Snapshot) -> Facts:
    """The inputs of every macro that shows the public state of play."""
    view = now.view()
    return {
        "game": view["game"],
        "board": view["board"],
        "outcome": view["outcome"],
        "last": view["log"][-1] if view["log"] else None,
        "log": view["log"],
        "names": names_of(now),
        "words": words_of(now),
        "draft": draft_of(now),
        "closing": bool(now.playing and now.playing.closing),
        "evidence": now.evidence,
        "window_closes": window_closes(now),
        "discussion_ends": discussion_ends(now),
        "paused": now.paused_by_host,
    }
