"""What to show for a table, on any panel: one slide, or several that take turns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from textwrap import wrap

from companion.table.state.snapshot import Snapshot
from hardware.display.frame import Invitation, Subject, TextScreen
from hardware.display.games import describe
from hardware.display.names import legible

PAGE_LETTERS = 64
"""As much as the smallest panel holds between a title and a hint."""
TURN_SECONDS = 8
LETTERS_A_SECOND = 15


@dataclass(frozen=True)
class Slide:
    subject: Subject
    seconds: float = inf
    remark: str = ""
    """Shown only where it hides nothing."""


def slides(now: Snapshot) -> tuple[Slide, ...]:
    names = now.evening.names
    if overlay := now.overlay:
        if overlay.invitation:
            return in_turn(invitations(now))
        title, text, hint = (
            legible(words, names) for words in (overlay.title, overlay.text, overlay.hint)
        )
        return in_turn([TextScreen(title, page, hint) for page in pages(text)], TURN_SECONDS / 2)
    if now.night and now.pause and now.pause.script:
        return tuple(reading(now.pause.script, names))
    return in_turn(subjects(now), remark=legible(remark(now), names))


def showing(deck: Sequence[Slide], elapsed: float) -> tuple[Slide, float]:
    """The slide whose turn it is, and how long it has left."""
    elapsed %= sum(slide.seconds for slide in deck)
    for slide in deck[:-1]:
        if elapsed < slide.seconds:
            return slide, slide.seconds - elapsed
        elapsed -= slide.seconds
    return deck[-1], deck[-1].seconds - elapsed


def subjects(now: Snapshot) -> Sequence[Subject]:
    names = now.evening.names
    if now.paused_by_host:
        return [TextScreen("Paused", "The host can resume the game.")]
    if now.night and not now.in_game:
        return [TextScreen("Night", "Follow the voice.")]
    if now.roll_call is not None:
        count = f"{len(now.roll_call)}/{len(names)} in"
        if now.roll_call:
            count += f". Last: {legible(names[now.roll_call[-1] - 1], names)}"
        return [TextScreen("Roll call", "Press in turn, clockwise round the table.", count)]
    if now.playing:
        return [describe(now)]
    if now.restored:
        kept = f"Seats kept from last time: {len(names)}."
        return [*invitations(now), TextScreen("Welcome back", kept, "Play on, or start anew")]
    return invitations(now)


def invitations(now: Snapshot) -> list[Invitation]:
    link, seated = now.join_link if now.address else "", len(now.evening.players)
    join = Invitation(link, now.address.removeprefix("http://"), now.evening.code, seated)
    if hotspot := now.hotspot:
        return [Invitation(hotspot.link, hotspot.name, hotspot.password, seated, wifi=True), join]
    return [join]


def remark(now: Snapshot) -> str:
    restored = "Game restored." if now.restored and now.in_game else ""
    # A display that can be read is not out of order.
    troubles = (text for device, text in now.troubles.items() if device != "display")
    return now.notice or restored or next(troubles, "")


def reading(script: Sequence[tuple[str, float]], names: Sequence[str]) -> Iterator[Slide]:
    for number, (line, wait) in enumerate(script, 1):
        parts = pages(legible(line, names))
        for at, page in enumerate(parts, 1):
            silence = wait if at == len(parts) else 0
            hint = f"{number}/{len(script)}" + (
                f"  Then wait {silence:.0f}s" if silence >= 1 else ""
            )
            yield Slide(
                TextScreen("Read aloud", page, hint), 1 + len(page) / LETTERS_A_SECOND + silence
            )
    yield Slide(TextScreen("Press Next", "The night is over.", "Back: read it again"))


def pages(text: str) -> list[str]:
    return wrap(text, PAGE_LETTERS) or [""]


def in_turn(
    shown: Sequence[Subject], seconds: float = TURN_SECONDS, remark: str = ""
) -> tuple[Slide, ...]:
    return tuple(Slide(each, seconds if len(shown) > 1 else inf, remark) for each in shown)
