"""The join link's QR code, as a reader sees it in each place that shows it."""

import io
import re
from types import SimpleNamespace

import pytest
import zxingcpp
from PIL import Image, ImageOps

from companion.cli.serve import greet
from hardware.display.mono.lobby import qr_modules
from tests.support.server import CODE
from web.app import create_app

LONGEST = "192.168.178.123:8000"


def read(picture):
    """The text, and the number of modules along a side."""
    large = picture.convert("L").resize([8 * side for side in picture.size], Image.NEAREST)
    (found,) = zxingcpp.read_barcodes(ImageOps.expand(large, 32, fill=255))
    return found.text, 17 + 4 * int(found.extra["Version"])


@pytest.fixture
def link(table):
    table.status.set_address(f"http://{LONGEST}")
    return table.snapshot.join_link


def test_the_display_has_a_small_scheme_in_25_modules(link):
    modules = ImageOps.invert(qr_modules(link).convert("L"))
    assert read(modules) == (f"http://{LONGEST}/J/{CODE}", 25)


def test_the_page_has_a_small_scheme_in_25_modules(table, link, browser):
    svg = create_app(table).test_client().get(f"/join.svg?code={CODE}").text
    with browser.new_context(viewport={"width": 200, "height": 200}) as context:
        page = context.new_page()
        page.set_content(svg)
        picture = Image.open(io.BytesIO(page.screenshot()))
    assert read(picture) == (f"http://{LONGEST}/J/{CODE}", 25)


def test_the_terminal_has_a_small_scheme_in_25_modules(table, link, capsys):
    greet(SimpleNamespace(table=table, config=SimpleNamespace(bench=False), found={}))
    lines = re.findall("^[ █▀▄]+$", capsys.readouterr().out, re.MULTILINE)
    picture = Image.new("1", (len(lines[0]), 2 * len(lines)))
    for y, line in enumerate(lines):
        for x, block in enumerate(line):
            picture.putpixel((x, 2 * y), block in "█▀")
            picture.putpixel((x, 2 * y + 1), block in "█▄")
    assert read(picture) == (f"http://{LONGEST}/J/{CODE}", 25)
