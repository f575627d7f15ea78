"""The SSD1306 and the SH1106, over I2C."""

from luma.core.interface.serial import i2c
from luma.oled.device import sh1106, ssd1306

from companion.script import Refused
from hardware.display.drivers.revivable import Revivable, Unhooked
from hardware.display.settings import DisplaySettings, Kind
from hardware.display.shapes import HEIGHT, WIDTH, Picture

BRIGHT, DIM = 0xCF, 0x01
NO_OPERATION = 0xE3
STATUS_OFF = 0x40
SIGNATURE, SH1106_SIGNATURE = 0x0F, 0x08
"""The low bits of the status byte, by which the two controllers are commonly told apart."""


class Ssd1306(Revivable, ssd1306, Unhooked):  # type: ignore[misc]
    pass


class Sh1106(Revivable, sh1106, Unhooked):  # type: ignore[misc]
    pass


class Wire(i2c):  # type: ignore[misc]
    def status(self) -> int | None:
        """None from a module that cannot be read, as some cannot."""
        try:
            return int(self._bus.read_byte_data(self._addr, 0))
        except OSError:
            return None


class Oled:
    size = WIDTH, HEIGHT
    colour = False

    def __init__(self, settings: DisplaySettings, bus: object = None) -> None:
        if settings.rotate % 180:
            raise Refused("An OLED cannot stand on end. Set the display's rotate to 0 or 180.")
        self._wire = Wire(bus, settings.i2c_port, settings.i2c_address)
        try:
            kind = self._identify() if settings.kind is Kind.AUTO else settings.kind
            driver = Sh1106 if kind is Kind.SH1106 else Ssd1306
            self._device = driver(self._wire, WIDTH, HEIGHT, settings.rotate // 90)
            self._tells_its_state = self._says_it_is_on()
        except Exception:
            self._wire.cleanup()
            raise
        self.name = f"{kind.upper()} on I2C bus {settings.i2c_port} at 0x{settings.i2c_address:02X}"

    def light(self, picture: Picture, dim: bool = False) -> None:
        self._device.revive()
        self._device.contrast(DIM if dim else BRIGHT)
        self._device.display(picture)
        self._device.show()

    def is_stale(self) -> bool:
        self._device.command(NO_OPERATION)
        return self._tells_its_state and not self._says_it_is_on()

    def cleanup(self) -> None:
        """Close the bus even if the panel is no longer there to be blanked."""
        try:
            self._device.hide()
            self._device.clear()
        finally:
            self._wire.cleanup()

    def _identify(self) -> Kind:
        signature = (self._wire.status() or 0) & SIGNATURE
        return Kind.SH1106 if signature == SH1106_SIGNATURE else Kind.SSD1306

    def _says_it_is_on(self) -> bool:
        status = self._wire.status()
        return status is not None and not status & STATUS_OFF
