"""Each part of a frame, in one colour."""

import re
from typing import assert_never

from PIL import Image

from companion import moments
from companion.moments.parts import NO, YES
from hardware.display import font
from hardware.display.drawings import stencil
from hardware.display.font import LARGE, sprite, write
from hardware.display.lettering import Lettering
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
CARD = 21, 29
ARROW = sprite([".......#...", "........#..", "##########.", "........#..", ".......#..."])
SMALLEST, LARGEST = 30, 56
GAP = 4
"""Between a poster's picture and its words."""
NAME_ROOMS = WIDTH, 36, NARROWEST_NAME


def draw_part(part: moments.Part, lettering: Lettering, progress: float) -> Picture:
    match part:
        case moments.Headline(text):
            return headline(lettering.text(text))
        case moments.Nameplate(seat, timer) if timer:
            clock = onto(rounded(solid(font.width("00:00") + 4, 11)), write(timer))
            room = WIDTH - clock.width - NARROWEST_SPACE
            return side_by_side([headline(lettering.name(seat, room), room), clock])
        case moments.Nameplate(seat):
            return headline(lettering.name(seat, WIDTH))
        case moments.Stamp(text, good):
            ground = rounded((solid if good else outline)(WIDTH, 20))
            return onto(
                ground, headline(f"{YES if good else NO} {lettering.text(text)}", WIDTH - 4)
            )
        case moments.Note():
            return draw_note(part, lettering, most_lines=1)
        case moments.Roster():
            return draw_roster(part, lettering)
        case moments.Score():
            return draw_score(part, lettering)
        case moments.Cards():
            return draw_cards(part, progress)
        case moments.Poster():
            return draw_poster(part, lettering, SMALLEST, progress)
        case moments.Credits():
            return draw_credits(part, lettering)
    assert_never(part)


def draw_note(note: moments.Note, lettering: Lettering, most_lines: int) -> Picture:
    text = lettering.text(note.text)
    if note.pointing_at is None:
        if most_lines == 1:
            return one_line(text)
        return column([write(line) for line in fold(text, font.width, WIDTH, most_lines)], 1)
    room = WIDTH - NARROWEST_NAME - font.width(POINTER) - 2
    if most_lines > 1 and font.width(text) > room:
        return column([one_line(text), pointing(POINTER.lstrip(), note.pointing_at, lettering)], 1)
    return pointing(shortened(text, font.width, room) + POINTER, note.pointing_at, lettering)


def pointing(lead: str, seat: moments.Named, lettering: Lettering) -> Picture:
    return write(lead + lettering.name(seat, WIDTH - font.width(lead) - 1))


def draw_score(score: moments.Score, lettering: Lettering) -> Picture:
    """Each figure has its word beside it, and the longest word gives way first."""
    figures = [write(str(n), LARGE) for n, _ in score.figures]
    words = [lettering.text(what) for _, what in score.figures]
    room = WIDTH - sum(figure.width + 4 + NARROWEST_SPACE for figure in figures) + NARROWEST_SPACE
    widest = room
    while sum(min(widest, font.width(word)) for word in words) > room:
        widest -= 1
    pairs = zip(figures, words, strict=True)
    return side_by_side([row([figure, one_line(word, widest)], 4) for figure, word in pairs])


def draw_credits(credited: moments.Credits, lettering: Lettering) -> Picture:
    text, seats = lettering.text(credited.text), credited.seats
    for room in NAME_ROOMS:
        # Joined, so that no line ends inside a name.
        names = [lettering.name(seat, room).replace(" ", "") for seat in seats]
        lines = fold(f"{text}: {' '.join(names)}", font.width, WIDTH)
        if len(lines) <= credited.most_lines:
            break
    else:
        lines = fold(f"{credited.mark} {' '.join(names)}", font.width, WIDTH, credited.most_lines)
    return column([write(line) for line in lines], 1)


def draw_roster(roster: moments.Roster, lettering: Lettering) -> Picture:
    places = max(roster.places, len(roster.seats))
    across = max(2, (places + 1) // 2) if roster.roomy else places
    gap = 3 if across > 3 else 4
    room = (WIDTH + gap) // across - gap
    labels = [write(lettering.name(seat, room)) for seat in roster.seats]
    slots = [column([name, blank(room, 1), solid(name.width, 1)], 0) for name in labels]
    slots += [column([blank(room, font.HEIGHT), dotted(room)], 1)] * (places - len(slots))
    return column([row(slots[at : at + across], gap) for at in range(0, places, across)], 3)


def draw_cards(cards: moments.Cards, progress: float) -> Picture:
    drawn = [
        onto(blank(*CARD), draw_card(face).resize((max(1, round(CARD[0] * width)), CARD[1])))
        for face, width in cards.turning(progress)
    ]
    if cards.held:
        drawn[-1] = onto(rounded((solid if cards.beat else outline)(*CARD)), write("?", LARGE))
    return row(drawn, 4)


def draw_card(face: moments.Face) -> Picture:
    if face is None:
        back = column([dotted(CARD[0] - 6)] * ((CARD[1] - 5) // 2), 1)
        return onto(rounded(outline(*CARD)), back)
    if not isinstance(face, moments.Special):
        return onto(rounded((solid if face else outline)(*CARD)), write(YES if face else NO, LARGE))
    if face.good is None:
        card = onto(rounded(outline(*CARD)), column([ARROW, ARROW.rotate(180)], 2))
    else:
        card = draw_card(face.good)
    return onto(card, outline(CARD[0] - 4, CARD[1] - 4))


def draw_poster(
    poster: moments.Poster, lettering: Lettering, height: int, progress: float
) -> Picture:
    """The picture is as large as leaves room for all the words, with the title in wide letters."""
    sides = range(min(height - 1, LARGEST), SMALLEST - 1, -2)
    side = next((s for s in sides if suits(poster, lettering, WIDTH - GAP - s, height)), SMALLEST)
    room = WIDTH - GAP - side
    title = [headline(line, room) for line in lettering.title(poster, room)]
    most = note_lines(len(title), height)
    for name_room in NAME_ROOMS:
        text = lettering.note(poster, min(name_room, room - 4))
        if len(fold(text, font.width, room)) <= most:
            break
    note = [one_line(line, room) for line in fold(text, font.width, room, most)] if most else []
    words = [*title, column(note, 1)] if text and note else title
    spare = height - sum(each.height for each in words)
    drawing = stencil(poster.drawing, side, progress, lettering.language.theme)
    picture = drawing.convert("1", dither=Image.Dither.NONE)
    beside = onto(blank(room, height), column(words, max(1, min(4, spare // (len(words) + 1)))))
    return row([picture, beside], GAP)


def note_lines(title_lines: int, height: int) -> int:
    return (height - title_lines * (2 * font.HEIGHT + 1) + 1) // (font.HEIGHT + 1)


def suits(poster: moments.Poster, lettering: Lettering, room: int, height: int) -> bool:
    title, note = lettering.title(poster, WIDTH), lettering.note(poster, WIDTH)
    widths = [font.width(line) for line in title]
    # A line too long for wide letters beside even the smallest picture need only fit in narrow.
    wide = all((w if 2 * w > WIDTH - GAP - SMALLEST else 2 * w) <= room for w in widths)
    whole_words = all(font.width(word) <= room for word in re.split(f"(?<!{font.JOINER}) ", note))
    lines = len(fold(note, font.width, room)) if note else 0
    return wide and whole_words and lines <= note_lines(len(title), height - GAP)
