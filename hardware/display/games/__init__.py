"""What to show of the game in play. Each game describes itself from the public view alone."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.script import Facts
from companion.table.flow.pad_hints import named_option
from companion.table.state.snapshot import Snapshot
from hardware.display import buttons
from hardware.display.frame import Choice, Frame, Terms
from hardware.display.games import exploit, resistance, specter_ops

DESCRIBERS: Mapping[str, Callable[[Facts, Choice, Terms], Frame]] = {
    "resistance": resistance.describe,
    "exploit": exploit.describe,
    "specter_ops": specter_ops.describe,
}


def describe(now: Snapshot, seconds_left: int | None = None) -> Frame:
    view = now.view()
    if now.playing and now.playing.closing:
        view |= {"board": view["board"] | {"answers_in": view["board"]["answers_due"]}}
    terms = now.game.glossary(now.effective_setup.options)
    frame = DESCRIBERS[view["game"]](view, replace(choice(now), seconds_left=seconds_left), terms)
    return replace(frame, buttons=buttons.in_play(now))


def choice(now: Snapshot) -> Choice:
    if now.draft is None:
        glimpse = now.glimpsing is not None
        return Choice(cursor=now.only_option, glimpse=glimpse, named=named_option(now))
    if now.evening.player(now.draft.chooser).pad is None:
        return Choice(now.draft.chosen)
    return Choice(now.draft.chosen, now.draft.cursor, named=named_option(now))
