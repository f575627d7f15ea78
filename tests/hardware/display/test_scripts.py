"""Accents, Cyrillic, Greek and Chinese, with Unifont and without it."""

from dataclasses import replace
from math import inf
from types import SimpleNamespace

import pytest

from companion.appliance import machine
from companion.appliance.doctor import devices
from companion.messages import verbatim
from companion.moments.parts import Nameplate, Note, Roster, Round, Tracks
from hardware.display import colour, font, unifont
from hardware.display.colour import letters
from hardware.display.display import NO_FONT, Display
from hardware.display.frame import Frame, Invitation, TextScreen
from hardware.display.lettering import Lettering
from hardware.display.mono import tall
from hardware.display.mono.band import draw_band
from hardware.display.mono.layout import draw
from hardware.display.names import plain, writable
from hardware.display.simulated_panel import SimulatedPanel
from hardware.display.slides import PAGE_SECONDS, Slide, paged, showing
from hardware.display.words import fold
from tests.support.display import qr_text, shows

NAMES = Lettering(names=("美咲", "Дмитрий", "Νίκος", "Zoë", "김민준"))
TRACKS = Tracks(tuple(Round("2", None, at == 0, False) for at in range(5)), 1, 5, last_leader=1)


def forget_glyphs():
    for kept in (unifont.face, unifont.glyph, letters.smooth_glyph, plain, draw_band):
        kept.cache_clear()


@pytest.fixture
def no_unifont(monkeypatch):
    monkeypatch.setattr(unifont, "FILES", ())
    forget_glyphs()
    yield
    forget_glyphs()


@pytest.mark.parametrize(
    "alphabet",
    ["АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ", "AÁÀÂÃÄCÇEÉÈÊËNÑOÓÔÕÖUÚÜ¿¡?"],
)
def test_each_letter_of_an_alphabet_has_its_own_small_glyph(alphabet):
    glyphs = [font.write(letter) for letter in alphabet]
    assert {each.height for each in glyphs} == {font.HEIGHT}
    assert len({(each.size, each.tobytes()) for each in glyphs}) == len(alphabet)


def test_in_colour_no_two_names_look_alike():
    names = "Zoe", "Zoë", "Zoé", "美咲", "李明", "Юля", "Аня"
    frame = Frame(None, (Nameplate(1),))
    pictures = {
        colour.draw(frame, Lettering(names=(name,)), (240, 240)).tobytes() for name in names
    }
    assert len(pictures) == len(names)


def test_chinese_breaks_anywhere_but_before_closing_punctuation():
    assert fold("请闭上眼。间谍、睁眼", font.width, 64) == ["请闭上", "眼。间", "谍、睁眼"]


def test_every_page_says_who_is_asked_and_what_to_press():
    parts = Nameplate(1), Note(verbatim("选择"), 5), Roster((1, 2, 3, 4, 5), 5)
    frame = Frame(TRACKS, parts, verbatim("上次投票"), buttons=verbatim("是:选  否:换"))
    pages = tall.pages(frame, NAMES)
    assert all(shows(page, "美咲") and shows(page, "是:选") for page in pages)
    assert shows(pages[0], "김민준")
    assert all(any(shows(page, name) for page in pages) for name in NAMES.names)
    band = draw(Frame(TRACKS, ()), NAMES).crop((0, 0, 128, 16))
    assert band in [page.crop((0, 0, 128, 16)) for page in pages]


def test_pages_take_turns_and_a_slide_that_stays_never_ends():
    screen = TextScreen("夜晚", "一二三四五六七八九十百千万亿东南西北", "下一步")
    first, last = (
        paged(Slide(screen, NAMES, 10)),
        paged(Slide(replace(screen, title="天亮"), NAMES)),
    )
    assert (first.pages, first.seconds, last.seconds) == (2, 10 + PAGE_SECONDS, inf)
    seen = [showing([first, last], at)[0] for at in (0, 4, 13, 14, 18, 22)]
    assert [each.page for each in seen] == [0, 1, 1, 0, 1, 0]
    assert [each.subject == screen for each in seen] == [True] * 3 + [False] * 3
    assert shows(draw(screen, NAMES, page=1), "西北")


def test_the_code_can_be_scanned_on_every_page_of_a_chinese_lobby():
    labels = tuple(map(verbatim, ("是:入座", "继续:开始", "返回:规则")))
    invitation = Invitation(
        "http://10.42.0.1:8080/j/BCDFG", "10.42.0.1", "BCDFG", 5, buttons=labels
    )
    pages = tall.pages(invitation, NAMES)
    assert {qr_text(page) for page in pages} == {invitation.link}
    assert any(shows(page, "继续:") and shows(page, "开始") for page in pages)


def test_only_so_many_glyphs_are_kept():
    font.width("".join(map(chr, range(0x4E00, 0x5100))))
    assert unifont.glyph.cache_info().currsize == 512


def test_without_unifont_chinese_is_spelt_out(no_unifont):
    assert writable("李明, Дмитрий, Zoë") == "Li Ming, Дмитрий, Zoë"
    assert shows(draw(Frame(None, (Nameplate(1),)), Lettering(names=("李明",))), "Li Ming")
    assert letters.smooth_glyph("Д") != letters.smooth_glyph("Ю")


def test_the_host_is_told_of_the_font_only_when_a_name_needs_it(no_unifont, table):
    display = Display(table, SimulatedPanel().connect)
    for name, trouble in (("Дмитрий", None), ("美咲", NO_FONT)):
        table.lobby.join(name)
        display.refresh(table.snapshot)
        assert table.snapshot.machine.troubles.get("display") == trouble


def test_the_doctor_says_what_to_install(no_unifont, monkeypatch):
    monkeypatch.setattr(machine, "may_have_display", lambda settings: True)
    monkeypatch.setattr("hardware.display.probe", lambda settings: "SSD1306")
    found = devices.check_display(SimpleNamespace(display=None), running=False)
    assert "fonts-unifont" in found.remedy
