"""What to show of the game in play. Each game describes itself from the public view alone."""

from collections.abc import Callable, Mapping

from companion.script import Facts
from companion.table.state.snapshot import Snapshot
from hardware.display.frame import Choice, Frame, Terms
from hardware.display.games import exploit, resistance, specter_ops

DESCRIBERS: Mapping[str, Callable[[Facts, Choice, Terms], Frame]] = {
    "resistance": resistance.describe,
    "exploit": exploit.describe,
    "specter_ops": specter_ops.describe,
}


def describe(now: Snapshot) -> Frame:
    view = now.view()
    if now.playing and now.playing.closing:
        view |= {"board": view["board"] | {"answers_in": view["board"]["answers_due"]}}
    terms = now.game.glossary(now.effective_setup.options)
    return DESCRIBERS[view["game"]](view, choice(now), terms)


def choice(now: Snapshot) -> Choice:
    if now.draft is None:
        return Choice(cursor=now.only_option, glimpse=now.glimpsing is not None)
    has_pad = now.evening.players[now.draft.chooser - 1].pad is not None
    return Choice(now.draft.chosen, now.draft.cursor if has_pad else None)
