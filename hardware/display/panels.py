"""The SSD1306, on a real I2C bus or on one that only records."""

from io import BytesIO
from typing import Protocol

from luma.core.device import device
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from hardware.display.shapes import HEIGHT, WIDTH

FRAME_BYTES = WIDTH * HEIGHT // 8
DATA = 0x40
SET_COLUMNS, SWITCH_OFF, SWITCH_ON = 0x21, 0xAE, 0xAF


class Panel(Protocol):
    """As much of a luma device as the display uses."""

    def display(self, image: Image.Image) -> None: ...

    def cleanup(self) -> None: ...


class Unhooked(device):  # type: ignore[misc]
    """Stands in for luma's constructor, whose atexit handler can never be removed."""

    def __init__(self, const: object, serial_interface: i2c) -> None:
        self._const = const
        self._serial_interface = serial_interface


class Oled(ssd1306, Unhooked):  # type: ignore[misc]
    def __init__(self, bus: i2c) -> None:
        ssd1306.__init__(self, bus, WIDTH, HEIGHT)

    def cleanup(self) -> None:
        """Close the bus even if the panel is no longer there to be blanked."""
        try:
            self.hide()
            self.clear()
        finally:
            self._serial_interface.cleanup()


def open_oled() -> Panel:
    """The SSD1306 at address 0x3C on I2C bus 1. Raises if it is not there."""
    bus = i2c(port=1, address=0x3C)
    try:
        return Oled(bus)
    except Exception:
        bus.cleanup()
        raise


class MemoryPanel:
    """The far end of an I2C bus. One thread may draw while any others look."""

    def __init__(self) -> None:
        self._arriving = bytearray()
        self._frame = bytes(FRAME_BYTES)
        self._on = False

    def connect(self) -> Panel:
        return Oled(i2c(bus=self))

    def write_i2c_block_data(self, address: int, mode: int, block: list[int]) -> None:
        if mode == DATA:
            self._arriving.extend(block)
            if len(self._arriving) >= FRAME_BYTES:
                # One assignment of a whole frame, so that a reader needs no lock.
                self._frame = bytes(self._arriving[:FRAME_BYTES])
                self._arriving.clear()
        elif block[0] == SET_COLUMNS:
            self._arriving.clear()
        elif block[0] in (SWITCH_OFF, SWITCH_ON):
            self._on = block[0] == SWITCH_ON

    def png(self) -> bytes:
        """What the panel is showing. Each byte sent to it is a column of eight pixels."""
        frame = self._frame if self._on else bytes(FRAME_BYTES)
        image = Image.new("1", (WIDTH, HEIGHT))
        image.putdata(
            [
                255 * (frame[y // 8 * WIDTH + x] >> y % 8 & 1)
                for y in range(HEIGHT)
                for x in range(WIDTH)
            ]
        )
        file = BytesIO()
        image.save(file, "PNG")
        return file.getvalue()
