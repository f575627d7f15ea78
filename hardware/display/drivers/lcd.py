"""The ST7789, over SPI. It never answers, so one that is unplugged cannot be noticed."""

from contextlib import ExitStack
from time import sleep

from gpiozero import OutputDevice
from luma.core.interface.serial import spi
from luma.lcd.device import st7789

from companion.script import Refused
from hardware.display.drivers import dimmed
from hardware.display.drivers.revivable import Revivable, Unhooked
from hardware.display.settings import DisplaySettings
from hardware.display.shapes import Picture

SIZES = (240, 240), (320, 240), (240, 320)
BUS_HERTZ = 32_000_000
SPI_MODE = 3
"""The only one that suits modules with no chip-select pin as well."""
RESET_SECONDS, WAKE_SECONDS = 0.12, 0.005


class St7789(Revivable, st7789, Unhooked):  # type: ignore[misc]
    pass


class Pins:
    """What luma asks of RPi.GPIO, done with gpiozero, which also works on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, "out"

    def __init__(self, factory: object) -> None:
        self._factory = factory
        self._outputs: dict[int, OutputDevice] = {}

    def setup(self, pin: int, direction: str) -> None:
        self._outputs[pin] = OutputDevice(pin, pin_factory=self._factory)

    def output(self, pin: int, level: int) -> None:
        self._outputs[pin].value = level

    def close(self) -> None:
        for output in self._outputs.values():
            output.close()


class Lcd:
    colour = True

    def __init__(
        self, settings: DisplaySettings, bus: object = None, pin_factory: object = None
    ) -> None:
        width, height = settings.width, settings.height
        if (width, height) not in SIZES:
            raise Refused("Set an ST7789's width and height to 240 and 240, or to 320 and 240.")
        # luma always addresses the panel lying on its side.
        turns = (settings.rotate // 90 + (height > width)) % 4
        self._backlight_pin = settings.backlight_pin
        self._pins = Pins(pin_factory)
        with ExitStack() as wires:
            wires.callback(self._pins.close)
            wire = spi(
                bus,
                self._pins,
                settings.spi_port,
                settings.spi_device,
                BUS_HERTZ,
                gpio_DC=settings.dc_pin,
                gpio_RST=settings.reset_pin,
                spi_mode=SPI_MODE,
                reset_hold_time=WAKE_SECONDS,
                reset_release_time=RESET_SECONDS,
            )
            wires.callback(wire.cleanup)
            if self._backlight_pin is not None:
                self._pins.setup(self._backlight_pin, Pins.OUT)
            self._device = St7789(wire, max(width, height), 240, turns, backlight=self._backlight)
            self._wires = wires.pop_all()
        self.size: tuple[int, int] = self._device.size
        self.name = f"ST7789, {width} by {height}, on SPI {settings.spi_port}.{settings.spi_device}"

    def light(self, picture: Picture, dim: bool = False) -> None:
        self._device.revive()
        sleep(WAKE_SECONDS)
        self._device.display(dimmed(picture) if dim else picture)

    def is_stale(self) -> bool:
        return False

    def cleanup(self) -> None:
        with self._wires:
            self._backlight(False)
            self._device.hide()

    def _backlight(self, on: bool) -> None:
        if self._backlight_pin is not None:
            self._pins.output(self._backlight_pin, on)
