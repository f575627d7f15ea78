"""Draws running words on 128 by 64 pixels."""

from hardware.display import font
from hardware.display.font import CONDENSED, LARGE, write
from hardware.display.frame import TextScreen
from hardware.display.shapes import HEIGHT, WIDTH, Picture, blank, column, onto, solid
from hardware.display.words import fold, shortened

TITLE_HEIGHT = 16
LINE = font.HEIGHT + 2


def draw_text_screen(text_screen: TextScreen, remark: str = "") -> Picture:
    hint = banner(text_screen.hint or remark, 2) if text_screen.hint or remark else blank(WIDTH, 0)
    room = HEIGHT - TITLE_HEIGHT - hint.height
    lines = fold(text_screen.text, font.width, WIDTH, room // (LINE - 1))
    gap = min(3, room // len(lines) - font.HEIGHT)
    text = column([write(line) for line in lines], gap)
    if text_screen.text and font.width(text_screen.text) * LARGE[0] <= WIDTH:
        text = write(text_screen.text, LARGE)
    title = onto(blank(WIDTH, TITLE_HEIGHT), headline(text_screen.title))
    return column([title, onto(blank(WIDTH, room), text), hint], 0)


def draw_inset(text_screen: TextScreen) -> Picture:
    """Its text and hint, clear of the edges."""
    texts = text_screen.text, text_screen.hint
    text, hint = (
        column([write(line) for line in fold(each, font.width, WIDTH - 8)], 2) for each in texts
    )
    above = onto(blank(WIDTH, HEIGHT - hint.height - 3), text)
    return column([above, hint, blank(WIDTH, 3)], 0)


def fits(text_screen: TextScreen) -> bool:
    """Whether the whole of its text has room between its title and its hint."""
    hint = banner(text_screen.hint, 2).height if text_screen.hint else 0
    room = HEIGHT - TITLE_HEIGHT - hint
    return len(fold(text_screen.text, font.width, WIDTH)) <= room // (LINE - 1)


def headline(text: str, room: int = WIDTH) -> Picture:
    if font.width(text) * LARGE[0] <= room:
        return write(text, LARGE)
    return write(shortened(text, font.width, room), CONDENSED)


def one_line(text: str, room: int = WIDTH) -> Picture:
    return write(shortened(text, font.width, room))


def banner(text: str, most_lines: int) -> Picture:
    """Dark on lit, across the panel."""
    lines = column([write(line) for line in fold(text, font.width, WIDTH, most_lines)], 1)
    return onto(solid(WIDTH, lines.height + 2), lines)
