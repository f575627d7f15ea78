"""What to show for a table, on any panel: one slide, or several that take turns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, inf

from companion.messages import Message, msg, sentences, verbatim, who
from companion.moments.moment import NIGHT
from companion.table.machine.trials import TrialPicture
from companion.table.play import button_labels
from companion.table.play.looking_back import PastTeam, overlay_shown
from companion.table.play.reminders import discussion_ends, window_closes
from companion.table.seating.evenings import SAME_EVENING
from companion.table.snapshot import Snapshot
from hardware.display import font
from hardware.display.frame import (
    Frame,
    Invitation,
    Subject,
    TextScreen,
    TrialScreen,
    alone,
    in_play,
)
from hardware.display.lettering import Lettering
from hardware.display.mono import tall
from hardware.display.mono.text_screen import fits
from hardware.display.unifont import is_wide
from hardware.display.words import fold

PAGE_LETTERS = 64, 48, 32
"""The smallest panel usually holds the first between a title and a hint."""
TALL_PAGE = 32 * 16
"""In pixels of one long line: as much Chinese as a colour panel holds."""
TURN_SECONDS = 8
PAGE_SECONDS = 4
HOST_SECONDS = 2
RECAP_SECONDS = 3
LETTERS_A_SECOND = 15
LETTERS_AN_IDEOGRAPH = 3
TIME_TO_FIND_A_READER = 3
THE_MENU = msg("The menu has the options, the names and the volume.")


@dataclass(frozen=True)
class Slide:
    subject: Subject
    lettering: Lettering
    seconds: float = inf
    remark: str = ""
    """Shown only where it hides nothing."""
    pages: int = 1
    page: int = 0
    """Tall letters may need several pages of a 128 by 64 panel."""


def slides(now: Snapshot, time: float | None = None) -> tuple[Slide, ...]:
    """With the time by the table's clock, a running timer is counted down."""
    lettering = Lettering(
        now.themed, now.evening.names if now.seating.roll_call is not None else now.names
    )
    if now.seating.takeover and now.machine.has_pads and not now.night:
        warning = pages(lettering, msg("Notice"), now.notice, msg("Back: object"))
        return in_turn(warning, lettering, TURN_SECONDS / 2)
    if overlay := overlay_shown(now):
        if isinstance(overlay, PastTeam):
            return in_turn([alone(overlay.team, overlay.hint)], lettering)
        if overlay.invitation:
            return in_turn(invitations(now, lettering), lettering)
        shown = pages(lettering, overlay.title, overlay.text, overlay.hint)
        if isinstance(overlay, TrialPicture):
            shown = [TrialScreen(each.title, each.text, each.hint) for each in shown]
        return in_turn(shown, lettering, TURN_SECONDS / 2)
    if now.night and now.pause and now.pause.script:
        return tuple(reading(now.pause.script, lettering))
    ends = timer_ends(now)
    left = None if ends is None or time is None else max(0, ceil(ends - time))
    first, *others = subjects(now, lettering, left)
    if not isinstance(first, Frame):
        notes = pages(lettering, msg("Host"), THE_MENU, *button_labels.for_the_host(now)[:1])
        extra = [Slide(each, lettering, TURN_SECONDS / 2) for each in notes if each.hint]
        extra[:0] = coming_swaps(now, lettering, None)
        seconds = TURN_SECONDS if others or extra else inf
        said = lettering.text(remark(now))
        return *(Slide(each, lettering, seconds, said) for each in (first, *others)), *extra
    notice = remark(now)
    turns = [
        Slide(replace(first, buttons=each, prelude=()), lettering, HOST_SECONDS)
        for each in button_labels.for_the_host(now)
    ]
    if notice and (first.buttons or notice is now.reason):
        # The buttons have the remark's place, or it may be too long, so it takes a turn of its own.
        notes = pages(lettering, msg("Notice"), notice, first.buttons)
        turns[:0] = (Slide(each, lettering, TURN_SECONDS / 2) for each in notes)
    for title, text in now.stage.moment.recap if now.stage else ():
        recap = pages(lettering, title, text, first.buttons)
        turns += (Slide(each, lettering, RECAP_SECONDS) for each in recap)
    turns[:0] = coming_swaps(now, lettering, first.buttons)
    seconds = TURN_SECONDS if turns else inf
    return Slide(first, lettering, seconds, "" if first.buttons else lettering.text(notice)), *turns


def coming_swaps(now: Snapshot, lettering: Lettering, hint: Message | None) -> Iterator[Slide]:
    """Between games, a slide for each."""
    if now.in_game or now.pause or now.seating.roll_call is not None:
        return
    for swap in now.rotation.swaps:
        for page in pages(lettering, msg("Next game"), swap.shown(), hint):
            yield Slide(page, lettering, RECAP_SECONDS)


def timer_ends(now: Snapshot) -> float | None:
    closes = window_closes(now)
    return discussion_ends(now) if closes is None else closes


def paged(slide: Slide) -> Slide:
    """For a 128 by 64 panel, with time for each page that it needs there."""
    count = len(tall.pages(slide.subject, slide.lettering, slide.remark)) or 1
    return replace(slide, pages=count, seconds=slide.seconds + (count - 1) * PAGE_SECONDS)


def showing(deck: Sequence[Slide], elapsed: float) -> tuple[Slide, float]:
    """The slide whose turn it is, at the page whose turn it is, and how long that has left."""
    elapsed %= sum(slide.seconds for slide in deck)
    for slide in deck[:-1]:
        if elapsed < slide.seconds:
            return at_page(slide, elapsed)
        elapsed -= slide.seconds
    return at_page(deck[-1], elapsed)


def at_page(slide: Slide, elapsed: float) -> tuple[Slide, float]:
    """A slide that stays goes round its pages. One that does not ends on its last."""
    turned, last = int(elapsed // PAGE_SECONDS), slide.pages - 1
    if not last or (turned >= last and slide.seconds < inf):
        return replace(slide, page=last), slide.seconds - elapsed
    return replace(slide, page=turned % slide.pages), PAGE_SECONDS - elapsed % PAGE_SECONDS


def subjects(now: Snapshot, lettering: Lettering, seconds_left: int | None) -> Sequence[Subject]:
    seats = len(now.evening.players)
    if now.paused_by_host:
        how = button_labels.while_waiting(now)
        return pages(lettering, msg("Paused"), msg("The host can resume the game."), how)
    if now.night:
        on_pads = any(player.pad for player in now.evening.players)
        return [Frame(None, (NIGHT,), buttons=msg("Next or Back: again") if on_pads else None)]
    if now.asking_if_same_evening and now.machine.has_pads:
        asking = pages(
            lettering, msg("Welcome back"), SAME_EVENING, button_labels.while_waiting(now)
        )
        return asking if now.playing else [*asking, *invitations(now, lettering)]
    if now.lesson:
        return [alone(now.lesson_moment)]
    if now.seating.roll_call is not None:
        answers = f"{len(now.seating.roll_call)}/{seats}"
        count = msg("{answers} in", answers=answers)
        if now.seating.roll_call:
            count = msg(
                "{answers} in. Last: {name}", answers=answers, name=who(now.seating.roll_call[-1])
            )
        how = (
            msg("Press Yes in turn, clockwise round the table.")
            if now.machine.has_pads
            else msg("Press in turn, clockwise round the table.")
        )
        return pages(lettering, msg("Roll call"), how, count)
    if now.playing:
        return [in_play(now, seconds_left)]
    if now.seating.restored:
        kept = msg("Seats kept from last time: {seats}.", seats=seats)
        how = (
            msg("Next: play  Hold: menu") if now.machine.has_pads else msg("Play on, or start anew")
        )
        welcome = pages(lettering, msg("Welcome back"), kept, how)
        return [*invitations(now, lettering), *welcome]
    return invitations(now, lettering)


def invitations(now: Snapshot, lettering: Lettering) -> list[Subject]:
    link, seated = now.join_link if now.machine.address else "", len(now.evening.players)
    join = Invitation(link, now.machine.address.removeprefix("http://"), now.evening.code, seated)
    shown = [join]
    if hotspot := now.machine.hotspot:
        shown.insert(0, Invitation(hotspot.link, hotspot.name, hotspot.password, seated, wifi=True))
    codes = [replace(each, buttons=button_labels.in_lobby(now)) for each in shown]
    advice = hotspot and sentences(hotspot.advice, hotspot.limit)
    return [*codes, *(pages(lettering, msg("Wi-Fi"), advice, None) if advice else ())]


def remark(now: Snapshot) -> Message | None:
    restored = msg("Game restored.") if now.seating.restored and now.in_game else None
    # A display that can be read is not out of order.
    troubles = (text for device, text in now.machine.troubles.items() if device != "display")
    return now.notice or restored or now.reason or next(troubles, None)


def reading(script: Sequence[tuple[Message, float]], lettering: Lettering) -> Iterator[Slide]:
    why = msg("With no sound, a bystander reads this, or a player learns it.")
    again = msg("Back: read it again")
    for page in pages(lettering, msg("Night"), why, msg("Next: done  Back: again")):
        yield Slide(page, lettering, reading_time(page) + TIME_TO_FIND_A_READER)
    for number, (line, wait) in enumerate(script, 1):
        place = f"{number}/{len(script)}"
        then = msg("{place}  Then wait {seconds}s", place=place, seconds=round(wait))
        *first, last = pages(
            lettering, msg("Read aloud"), line, then if wait >= 1 else verbatim(place)
        )
        for page in first:
            yield Slide(replace(page, hint=place), lettering, reading_time(page))
        yield Slide(last, lettering, reading_time(last) + wait)
    over = msg("Press Next"), msg("The night is over. Next is on the host pad."), again
    yield Slide(TextScreen(*map(lettering.text, over)), lettering)


def reading_time(page: TextScreen) -> float:
    letters = sum(LETTERS_AN_IDEOGRAPH if is_wide(each) else 1 for each in page.text)
    return 1 + letters / LETTERS_A_SECOND


def pages(
    lettering: Lettering, title: Message, text: Message | None, hint: Message | None = None
) -> list[TextScreen]:
    """As few as will show the whole text."""
    whole = TextScreen(*map(lettering.text, (title, text, hint)))
    if font.is_tall(whole.title + whole.text + whole.hint):
        return [replace(whole, text=page) for page in fold(whole.text, font.width, TALL_PAGE)]
    for letters in PAGE_LETTERS:
        shown = [replace(whole, text=page) for page in fold(whole.text, len, letters)] or [whole]
        if all(map(fits, shown)):
            break
    return shown


def in_turn(
    shown: Sequence[Subject], lettering: Lettering, seconds: float = TURN_SECONDS
) -> tuple[Slide, ...]:
    return tuple(Slide(each, lettering, seconds if len(shown) > 1 else inf) for each in shown)
