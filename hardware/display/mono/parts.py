"""Each part of a frame, in one colour."""

from typing import assert_never

from companion.moments import (
    NO,
    YES,
    Cards,
    Credits,
    Headline,
    Named,
    Nameplate,
    Note,
    Part,
    Poster,
    Roster,
    Score,
    Stamp,
)
from hardware.display import font
from hardware.display.font import LARGE, write
from hardware.display.lettering import Lettering
from hardware.display.mono.cards import draw_cards
from hardware.display.mono.poster import SMALLEST, draw_poster
from hardware.display.mono.text_screen import headline, one_line
from hardware.display.shapes import (
    NARROWEST_SPACE,
    WIDTH,
    Picture,
    blank,
    column,
    dotted,
    onto,
    outline,
    rounded,
    row,
    side_by_side,
    solid,
)
from hardware.display.words import fold, shortened

NARROWEST_NAME = 24
POINTER = "  ▶ "


def draw_part(part: Part, lettering: Lettering, progress: float) -> Picture:
    match part:
        case Headline(text):
            return headline(lettering.text(text))
        case Nameplate(seat, timer) if timer:
            clock = onto(rounded(solid(font.width("00:00") + 4, 11)), write(timer))
            room = WIDTH - clock.width - NARROWEST_SPACE
            return side_by_side([headline(lettering.name(seat, room), room), clock])
        case Nameplate(seat):
            return headline(lettering.name(seat, WIDTH))
        case Stamp(text, good):
            ground = rounded((solid if good else outline)(WIDTH, 20))
            return onto(
                ground, headline(f"{YES if good else NO} {lettering.text(text)}", WIDTH - 4)
            )
        case Note():
            return draw_note(part, lettering, most_lines=1)
        case Roster():
            return draw_roster(part, lettering)
        case Score():
            return draw_score(part, lettering)
        case Cards():
            return draw_cards(part, progress)
        case Poster():
            return draw_poster(part, lettering, SMALLEST, progress)
        case Credits():
            return draw_credits(part, lettering)
    assert_never(part)


def draw_note(note: Note, lettering: Lettering, most_lines: int) -> Picture:
    text = lettering.text(note.text)
    if note.pointing_at is None:
        if most_lines == 1:
            return one_line(text)
        return column([write(line) for line in fold(text, font.width, WIDTH, most_lines)], 1)
    room = WIDTH - NARROWEST_NAME - font.width(POINTER) - 2
    if most_lines > 1 and font.width(text) > room:
        return column([one_line(text), pointing(POINTER.lstrip(), note.pointing_at, lettering)], 1)
    return pointing(shortened(text, font.width, room) + POINTER, note.pointing_at, lettering)


def pointing(lead: str, seat: Named, lettering: Lettering) -> Picture:
    return write(lead + lettering.name(seat, WIDTH - font.width(lead) - 1))


def draw_score(score: Score, lettering: Lettering) -> Picture:
    """Each figure has its word beside it, and the longest word gives way first."""
    figures = [write(str(n), LARGE) for n, _ in score.figures]
    words = [lettering.text(what) for _, what in score.figures]
    room = WIDTH - sum(figure.width + 4 + NARROWEST_SPACE for figure in figures) + NARROWEST_SPACE
    widest = room
    while sum(min(widest, font.width(word)) for word in words) > room:
        widest -= 1
    pairs = zip(figures, words, strict=True)
    return side_by_side([row([figure, one_line(word, widest)], 4) for figure, word in pairs])


def draw_credits(credited: Credits, lettering: Lettering) -> Picture:
    text, seats = lettering.text(credited.text), credited.seats
    for room in (WIDTH, 36, NARROWEST_NAME):
        # Joined, so that no line ends inside a name.
        names = [lettering.name(seat, room).replace(" ", "") for seat in seats]
        lines = fold(f"{text}: {' '.join(names)}", font.width, WIDTH)
        if len(lines) <= credited.most_lines:
            break
    else:
        lines = fold(f"{credited.mark} {' '.join(names)}", font.width, WIDTH, credited.most_lines)
    return column([write(line) for line in lines], 1)


def draw_roster(roster: Roster, lettering: Lettering) -> Picture:
    places = max(roster.places, len(roster.seats))
    across = max(2, (places + 1) // 2) if roster.roomy else places
    gap = 3 if across > 3 else 4
    room = (WIDTH + gap) // across - gap
    labels = [write(lettering.name(seat, room)) for seat in roster.seats]
    slots = [column([name, blank(room, 1), solid(name.width, 1)], 0) for name in labels]
    slots += [column([blank(room, font.HEIGHT), dotted(room)], 1)] * (places - len(slots))
    return column([row(slots[at : at + across], gap) for at in range(0, places, across)], 3)
