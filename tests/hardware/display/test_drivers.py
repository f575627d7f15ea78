"""The real drivers, on buses that record."""

import fcntl
import struct

import pytest
import smbus2
from gpiozero.pins.mock import MockFactory
from PIL import Image, ImageChops

from companion.script import Refused
from hardware.display import DisplaySettings, Kind, SimulatedPanel, opener, probe
from hardware.display.drivers.lcd import Lcd
from hardware.display.drivers.oled import Oled
from tests.support.display import drawn, picture

SET_COLUMNS, SET_ROWS, WRITE, WAKE, SWITCH_ON = 0x2A, 0x2B, 0x2C, 0x11, 0x29


class SpiBus:
    def __init__(self):
        self.pins, self.heard, self.closed = MockFactory(), {}, False

    def open(self, port, device):
        pass

    def close(self):
        self.closed = True

    def writebytes(self, block):
        if self.pins.pin(25).state:
            self.arguments.extend(block)
        else:
            self.arguments = self.heard[block[0]] = bytearray()

    def picture(self):
        assert {WAKE, SWITCH_ON} <= set(self.heard)
        size = [struct.unpack(">HH", self.heard[axis])[1] + 1 for axis in (SET_COLUMNS, SET_ROWS)]
        return Image.frombytes("RGB", size, bytes(self.heard[WRITE]))


@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("kind", [Kind.SSD1306, Kind.SH1106])
def test_an_oled_shows_the_frame_even_after_losing_power(table, kind, rotate):
    bus, frame = SimulatedPanel(), drawn(table.snapshot)
    panel = Oled(DisplaySettings(kind, rotate=rotate), bus)
    bus.power_up()
    panel.light(frame)
    assert picture(bus.png()).tobytes() == frame.rotate(rotate).tobytes()


@pytest.mark.parametrize(("signature", "name"), [(0x06, "SSD1306"), (0x08, "SH1106")])
def test_auto_tells_the_oleds_apart(signature, name):
    assert Oled(DisplaySettings(), SimulatedPanel(signature)).name.startswith(name)


def test_an_oled_that_cannot_be_read_is_not_set_up_over_and_over():
    class WriteOnly(SimulatedPanel):
        def read_byte_data(self, address, register):
            raise OSError

    assert not WriteOnly().connect().is_stale()


@pytest.mark.parametrize(("width", "rotate"), [(240, 0), (320, 0), (320, 90)])
def test_an_st7789_shows_the_frame_even_after_losing_power(table, width, rotate):
    bus = SpiBus()
    settings = DisplaySettings(Kind.ST7789, width=width, rotate=rotate, backlight_pin=18)
    panel = Lcd(settings, bus, bus.pins)
    frame = drawn(table.snapshot, size=panel.size)
    bus.heard.clear()
    panel.light(frame)
    assert bus.picture().size == (width, 240)
    assert bus.picture().tobytes() == frame.rotate(-rotate, expand=True).tobytes()
    assert bus.pins.pin(18).state
    panel.light(frame, dim=True)
    assert 0 < max(bus.picture().tobytes()) < max(frame.tobytes()) / 2
    panel.cleanup()
    assert bus.closed


@pytest.fixture
def framebuffer(tmp_path, monkeypatch):
    """A file of 300 by 200 pixels with padded lines, and the kernel's answers about it."""

    def make(bits, red_shift=16, rotate=0):
        path, stride = tmp_path / "fb0", 320 * bits // 8
        path.write_bytes(bytes(stride * 200))
        answers = {
            0x4600: struct.pack("9I", 300, 200, 300, 400, 0, 0, bits, 0, red_shift),
            0x4602: struct.pack("16sL4I3HI", b"test", 0, 0, 0, 0, 0, 0, 0, 0, stride),
        }
        monkeypatch.setattr(fcntl, "ioctl", lambda file, request, room: answers[request])
        return DisplaySettings(Kind.FRAMEBUFFER, device=str(path), rotate=rotate), path, stride

    return make


@pytest.mark.parametrize(
    ("bits", "red_shift", "order", "rotate"),
    [(32, 16, "BGRX", 0), (32, 0, "RGBX", 90), (16, 11, "BGR;16", 0), (16, 0, "RGB;16", 180)],
)
def test_a_framebuffer_holds_the_frame(table, framebuffer, bits, red_shift, order, rotate):
    settings, path, stride = framebuffer(bits, red_shift, rotate)
    panel = opener(settings)()
    frame = drawn(table.snapshot, size=panel.size)
    panel.light(frame)
    held = Image.frombytes("RGB", (300, 200), path.read_bytes(), "raw", order, stride)
    difference = ImageChops.difference(held.rotate(rotate, expand=True), frame)
    assert max(difference.tobytes()) <= (7 if bits == 16 else 0)


def test_a_framebuffer_that_changes_its_mode_is_opened_again(framebuffer):
    panel = opener(framebuffer(32)[0])()
    assert not panel.is_stale()
    framebuffer(16)
    assert panel.is_stale()


def test_a_framebuffer_is_drawn_again_when_the_console_lets_go(framebuffer, tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.display.drivers.framebuffer.CONSOLES", tmp_path)
    (tmp_path / "vtcon1").mkdir()
    (tmp_path / "vtcon1/bind").write_text("1")
    panel = opener(framebuffer(32)[0])()
    assert not panel.is_stale()
    (tmp_path / "vtcon1/bind").write_text("0")
    assert panel.is_stale()


def test_the_probe_shows_a_frame_and_names_the_panel(framebuffer):
    settings, path, _ = framebuffer(16)
    lit = []
    name = probe(settings, wait=lambda seconds: lit.append(any(path.read_bytes())))
    assert name.endswith("300 by 200, 16 bits")
    assert (lit, any(path.read_bytes())) == ([True], False)


@pytest.mark.parametrize(("number", "mend"), [(2, "Switch I2C on"), (13, "the i2c group")])
def test_the_probe_says_how_to_mend_a_bus(monkeypatch, number, mend):
    def refuse(port):
        raise OSError(number, "refused")

    monkeypatch.setattr(smbus2, "SMBus", refuse)
    with pytest.raises(Refused, match=mend):
        probe(DisplaySettings())


def test_the_probe_says_how_to_mend_the_settings(framebuffer, tmp_path):
    for settings, mend in [
        (framebuffer(8)[0], "16 or 32"),
        (DisplaySettings(Kind.FRAMEBUFFER, device=str(tmp_path / "none")), "Connect the screen"),
        (DisplaySettings(Kind.ST7789, width=135), "320 and 240"),
        (DisplaySettings(Kind.SH1106, rotate=90), "0 or 180"),
        (DisplaySettings(Kind.NONE), "switched off"),
    ]:
        with pytest.raises(Refused, match=mend):
            probe(settings)
