"""An OLED controller at the far end of an I2C bus, which lights what it is sent."""

from io import BytesIO

from PIL import Image

from hardware.display.panels import Panel
from hardware.display.settings import DisplaySettings
from hardware.display.shapes import HEIGHT, WIDTH

FRAME_BYTES = WIDTH * HEIGHT // 8
DATA = 0x40
SET_COLUMNS, FIRST_PAGE, CONTRAST, SWITCH_OFF, SWITCH_ON = 0x21, 0xB0, 0x81, 0xAE, 0xAF
CHARGE_PUMP_ON = bytes([0x8D, 0x14])
STATUS_OFF = 0x40


class SimulatedPanel:
    """One thread may draw while any others look."""

    def __init__(self, signature: int = 0x06) -> None:
        self._signature = signature
        self.power_up()

    def power_up(self) -> None:
        """As when it has just been plugged in: dark until it is set up."""
        self._arriving = bytearray()
        self._frame = bytes(FRAME_BYTES)
        self._on = self._pumping = False
        self.contrast = 0x7F

    def connect(self) -> Panel:
        from hardware.display.drivers.oled import Oled

        return Oled(DisplaySettings(), self)

    def read_byte_data(self, address: int, register: int) -> int:
        return self._signature | (0 if self._on else STATUS_OFF)

    def write_i2c_block_data(self, address: int, mode: int, block: list[int]) -> None:
        if mode == DATA:
            self._arriving.extend(block)
            if len(self._arriving) >= FRAME_BYTES:
                # One assignment of a whole frame, so that a reader needs no lock.
                self._frame = bytes(self._arriving[:FRAME_BYTES])
                self._arriving.clear()
            return
        self._pumping |= CHARGE_PUMP_ON in bytes(block)
        if block[0] in (SET_COLUMNS, FIRST_PAGE):
            self._arriving.clear()
        elif block[0] == CONTRAST:
            self.contrast = block[1]
        elif block[0] in (SWITCH_OFF, SWITCH_ON):
            self._on = block[0] == SWITCH_ON

    def png(self) -> bytes:
        """What the panel is showing. Each byte sent to it is a column of eight pixels."""
        frame = self._frame if self._on and self._pumping else bytes(FRAME_BYTES)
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
