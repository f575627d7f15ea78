"""Writes the build guide's printable sheet, of the hood and the labels: `python docs/sheet.py`.

Lengths are in millimetres, from the bottom left corner of the page.
"""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hardware.pads.buttons import DEFAULT_WIRING

SHEET = Path(__file__).with_name("sheet.pdf")

PAGE = (210, 279)
"""As narrow as A4 and as short as US Letter, so that neither paper shrinks it."""
MIDDLE = PAGE[0] / 2
WIDTH, HEIGHT, LENGTH, TAB = 120, 90, 180, 15
CABLE_SLOT = 10
BUTTONS_APART = 30
LABEL_HEIGHT = 24

STEPS = (
    "1. Cut on the solid lines. Score the dashed ones.",
    "2. Fold each to a right angle, with the print on the inside.",
    "3. Glue the back of tab A to the strip marked A on the other wall.",
    "4. Push the end into the arch, slot down, and glue its tabs inside.",
    "5. Stand it over the pad on a stiff base, and glue the feet down.",
)

Point = tuple[float, float]


def sheet(pads: Iterable[int]) -> bytes:
    file = io.BytesIO()
    page = Canvas(file, pagesize=(PAGE[0] * mm, PAGE[1] * mm), invariant=True)
    page.setTitle("A privacy hood and the pads' labels")
    page.setViewerPreference("PrintScaling", "None")
    wall_and_roof(page, 28)
    finish(page, "Hood, page 1 of 2")
    other_wall(page, 32)
    end(page, 155)
    finish(page, "Hood, page 2 of 2")
    for place, pad in enumerate(pads):
        labels(page, pad, 15 + place % 2 * 93, 236 - place // 2 * 36)
    finish(page, "Labels: the wide one for the pad, the square for its hood")
    page.save()
    return file.getvalue()


def wall_and_roof(page: Canvas, bottom: float) -> None:
    left, right = MIDDLE - LENGTH / 2, MIDDLE + LENGTH / 2
    ground = bottom + TAB
    eaves, far_eaves = ground + HEIGHT, ground + HEIGHT + WIDTH
    foot = tab(page, (left, ground), (right, ground), "Foot")
    cut(page, [*foot, *tab(page, (right, far_eaves), (left, far_eaves), "Tab A")])
    fold(page, (left, eaves), (right, eaves))
    write(page, MIDDLE, ground + HEIGHT / 2, f"Wall: {LENGTH} by {HEIGHT} mm", 14)
    write(page, MIDDLE, far_eaves - 25, f"Roof: {LENGTH} by {WIDTH} mm", 14)
    for row, step in enumerate(STEPS):
        write(page, MIDDLE, far_eaves - 50 - 8 * row, step, 11)


def other_wall(page: Canvas, bottom: float) -> None:
    left, right = MIDDLE - LENGTH / 2, MIDDLE + LENGTH / 2
    ground, top = bottom + TAB, bottom + TAB + HEIGHT
    shade(page, [(left, top), (left + TAB, top - TAB), (right - TAB, top - TAB), (right, top)])
    write(page, MIDDLE, top - TAB / 2, "A goes here")
    cut(page, [*tab(page, (left, ground), (right, ground), "Foot"), (right, top), (left, top)])
    write(page, MIDDLE, ground + HEIGHT / 2, f"Other wall: {LENGTH} by {HEIGHT} mm", 14)


def end(page: Canvas, ground: float) -> None:
    left, right, top = MIDDLE - WIDTH / 2, MIDDLE + WIDTH / 2, ground + HEIGHT
    near, far, slot_top = MIDDLE - CABLE_SLOT / 2, MIDDLE + CABLE_SLOT / 2, ground + CABLE_SLOT
    outline = [
        *((near, ground), (near, slot_top), (far, slot_top), (far, ground)),
        *tab(page, (right, ground), (right, top), "Tab"),
        *tab(page, (right, top), (left, top), "Tab"),
        *tab(page, (left, top), (left, ground), "Tab"),
    ]
    cut(page, outline)
    write(page, MIDDLE, ground + HEIGHT / 2, f"End: {WIDTH} by {HEIGHT} mm", 14)
    write(page, MIDDLE, slot_top + 4, "Slot for the cable")


def tab(page: Canvas, start: Point, stop: Point, name: str) -> list[Point]:
    """Draws a tab to the right of that edge, and returns its outline.

    Its ends slope at 45 degrees, so that tabs which meet in a corner do not overlap.
    """
    (x, y), (to_x, to_y) = start, stop
    share = TAB / (abs(to_x - x) + abs(to_y - y))
    dx, dy = (to_x - x) * share, (to_y - y) * share
    outline = [start, (x + dx + dy, y + dy - dx), (to_x - dx + dy, to_y - dy - dx), stop]
    shade(page, outline)
    fold(page, start, stop)
    write(page, (x + to_x + dy) / 2, (y + to_y - dx) / 2, name)
    return outline


def labels(page: Canvas, pad: int, left: float, bottom: float) -> None:
    square = left + 2 * BUTTONS_APART + 3
    cut(page, box(left, bottom, 2 * BUTTONS_APART, LABEL_HEIGHT))
    write(page, left + BUTTONS_APART, bottom + 5, f"Pad {pad}" if pad else "Host", 12)
    for place, word in enumerate(("Yes", "No") if pad else ("Next", "Back")):
        x, top = left + (place + 0.5) * BUTTONS_APART, bottom + LABEL_HEIGHT
        mark(page, (x, top), (x, top - 3))
        write(page, x, top - 9, word, 22)
    cut(page, box(square, bottom, LABEL_HEIGHT, LABEL_HEIGHT))
    centre = square + LABEL_HEIGHT / 2, bottom + LABEL_HEIGHT / 2
    write(page, *centre, str(pad or "Host"), 40 if pad else 22)


def finish(page: Canvas, title: str) -> None:
    """Every page has the ruler, since each may be printed by itself."""
    left, y = 15, 15
    mark(page, (left, y), (left + 100, y))
    for step in range(101):
        height = 4 if step % 10 == 0 else 3 if step % 5 == 0 else 1.5
        mark(page, (left + step, y), (left + step, y + height))
    for step in range(11):
        write(page, left + 10 * step, y + 6, str(step), 7)
    write(page, left + 50, y - 3, "Print at actual size: this ruler must be 10 cm (3 15/16 in)", 8)
    write(page, 159, y + 2, title, 8)
    page.showPage()


def box(left: float, bottom: float, width: float, height: float) -> list[Point]:
    right, top = left + width, bottom + height
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def cut(page: Canvas, outline: Sequence[Point]) -> None:
    page.setLineWidth(0.8)
    polygon(page, outline, filled=False)


def shade(page: Canvas, outline: Sequence[Point]) -> None:
    page.setFillGray(0.9)
    polygon(page, outline, filled=True)
    page.setFillGray(0)


def polygon(page: Canvas, outline: Sequence[Point], filled: bool) -> None:
    path = page.beginPath()
    for place, (x, y) in enumerate(outline):
        (path.lineTo if place else path.moveTo)(x * mm, y * mm)
    path.close()
    page.drawPath(path, stroke=not filled, fill=filled)


def fold(page: Canvas, start: Point, stop: Point) -> None:
    page.setDash(5, 4)
    mark(page, start, stop)
    page.setDash()


def mark(page: Canvas, start: Point, stop: Point) -> None:
    page.setLineWidth(0.4)
    page.line(*(length * mm for length in (*start, *stop)))


def write(page: Canvas, x: float, y: float, words: str, size: int = 9) -> None:
    """Centred on that point."""
    page.setFont("Helvetica-Bold" if size > 11 else "Helvetica", size)
    page.drawCentredString(x * mm, y * mm - 0.35 * size, words)


if __name__ == "__main__":
    SHEET.write_bytes(sheet(DEFAULT_WIRING))
