import re
from ctypes import c_float, c_int
from itertools import pairwise
from math import dist

import pypdfium2 as pdfium
import pytest
from gpiozero.pins.data import PI4_J8
from pypdfium2 import raw

from docs import card, recommended, sheet, wiring
from hardware.pads import DEFAULT_WIRING
from hardware.pads.answers import PAIR
from hardware.pads.gestures import AFTER_KNOCKS, HOLD, KNOCKS


def test_the_pin_table_and_the_diagram_are_current():
    """`python docs/wiring.py` writes them."""
    assert wiring.pin_table(DEFAULT_WIRING) in wiring.GUIDE.read_text("utf-8")
    assert wiring.diagram(DEFAULT_WIRING) == wiring.DIAGRAM.read_text("utf-8")


def test_the_drawing_of_the_recommended_build_is_current():
    """`python -m docs.recommended` writes it."""
    assert recommended.drawing() == recommended.DRAWING.read_text("utf-8")


def test_the_shopping_list_adds_up():
    shopping = re.search(r"^\| Buy one.*\n(\|.*\n)+", wiring.GUIDE.read_text("utf-8"), re.M)[0]
    *prices, total = map(int, re.findall(r"(\d+)\** \|$", shopping, re.M))
    assert (len(prices), sum(prices)) == (shopping.count("\n") - 3, total)


def test_the_header_is_as_gpiozero_knows_it():
    supplies = {"3.3 V": "3V3", "5 V": "5V", "Ground": "GND"}
    ours = [supplies.get(pin, f"GPIO{pin}") for pin in wiring.HEADER]
    _, _, theirs = PI4_J8
    assert ours == [theirs[place].get("gpio") or theirs[place][""] for place in range(1, 41)]


@pytest.fixture(scope="module")
def printed():
    with pdfium.PdfDocument(sheet.SHEET) as document:
        yield list(document)


@pytest.fixture(scope="module")
def printed_card():
    with pdfium.PdfDocument(card.CARD) as document:
        (page,) = document
        yield page


def words_on(page):
    return " ".join(page.get_textpage().get_text_range().split())


def millimetres(points):
    return round(points * 25.4 / 72, 1)


def strokes(page):
    """Each line on the page, as the PDF has it: whether it is dashed, and its corners."""
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        fill, stroked = c_int(), c_int()
        raw.FPDFPath_GetDrawMode(path, fill, stroked)
        corners = []
        for at in range(raw.FPDFPath_CountSegments(path)):
            x, y = c_float(), c_float()
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, at), x, y)
            corners.append(tuple(map(millimetres, path.get_matrix().on_point(x.value, y.value))))
        if stroked.value:
            yield raw.FPDFPageObj_GetDashCount(path) > 0, corners


def pieces(page):
    """Each outline to cut round, with the folds that run between its edges."""
    lines = list(strokes(page))
    for outline in (corners for _, corners in lines if len(corners) > 2):
        left, bottom, right, top = bounds(outline)
        folds = [
            ends
            for dashed, ends in lines
            if dashed and all(left <= x <= right and bottom <= y <= top for x, y in ends)
        ]
        yield outline, folds


def bounds(corners):
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def panels(piece, axis):
    """The distances from edge to fold to edge: across the page for axis 0, and up it for 1."""
    outline, folds = piece
    creases = [start[axis] for start, stop in folds if start[axis] == stop[axis]]
    places = sorted([*bounds(outline)[axis::2], *creases])
    return [after - before for before, after in pairwise(places)]


def test_the_sheet_is_current(printed):
    """`python docs/sheet.py` writes it. Its bytes may differ with reportlab's version."""
    with pdfium.PdfDocument(sheet.sheet(DEFAULT_WIRING)) as fresh:
        for ours, theirs in zip(printed, fresh, strict=True):
            assert list(strokes(ours)) == list(strokes(theirs))
            assert ours.render(2).to_pil() == theirs.render(2).to_pil()


def test_the_pieces_make_the_hood_that_the_guide_describes(printed):
    size = r"(\d+) mm wide, (\d+) mm high and (\d+) mm long"
    width, height, length = map(int, re.search(size, wiring.GUIDE.read_text("utf-8")).groups())
    (arch,), (wall, end) = pieces(printed[0]), pieces(printed[1])
    tab = 15
    assert (panels(arch, 0), panels(arch, 1)) == ([length], [tab, height, width, tab])
    assert (panels(wall, 0), panels(wall, 1)) == ([length], [tab, height])
    assert (panels(end, 0), panels(end, 1)) == ([tab, width, tab], [height, tab])
    assert [dist(*fold) for fold in arch[1] + wall[1]] == [length] * 4
    assert sorted(dist(*fold) for fold in end[1]) == [height, height, width]


def test_every_page_fits_a4_and_letter_with_a_margin_for_the_printer(printed, printed_card):
    for page in (*printed, printed_card):
        width, height = map(millimetres, page.get_size())
        assert width <= 210
        assert height <= 279.4
        for mark in page.get_objects():
            left, bottom, right, top = map(millimetres, mark.get_bounds())
            assert min(left, bottom, width - right, height - top) >= 10


def test_every_page_has_a_true_ruler(printed):
    for page in printed:
        lines = [ends for _, ends in strokes(page) if bounds(ends)[3] < 25]
        ticks = sorted(start[0] for start, stop in lines if start[0] == stop[0])
        assert [tick - ticks[0] for tick in ticks] == list(range(101))


def test_every_pad_has_its_labels(printed):
    words = words_on(printed[2])
    assert "Host Next Back Host" in words
    assert re.findall(r"Pad (\d+) Yes No \1\b", words) == [str(pad) for pad in range(1, 11)]
    marks = [ends[0] for _, ends in strokes(printed[2]) if len(ends) == 2 and ends[0][1] > 25]
    assert [dist(*pair) for pair in zip(marks[::2], marks[1::2], strict=True)] == [30] * 11


def test_the_card_is_current(printed_card):
    """`python docs/card.py` writes it."""
    with pdfium.PdfDocument(card.card()) as fresh:
        (page,) = fresh
        assert printed_card.render(2).to_pil() == page.render(2).to_pil()


def test_the_card_gives_the_times_that_the_pads_keep(printed_card):
    words, spelt = words_on(printed_card), {1: "one second", 2: "two seconds"}
    assert f"A hold is {spelt[HOLD]}" in words
    assert f"two taps within {spelt[PAIR]}" in words
    assert "tap No five times. Count to three" in words
    assert (KNOCKS, AFTER_KNOCKS[0] < 3 < AFTER_KNOCKS[1]) == (5, True)
