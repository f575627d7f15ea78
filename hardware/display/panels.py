"""Finding the panel that the settings name."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import sleep
from typing import Protocol

from PIL import ImageDraw

from companion.script import Refused
from hardware.display.frame import Subject, TextScreen, TrialScreen
from hardware.display.lettering import Lettering
from hardware.display.mono import layout
from hardware.display.settings import DisplaySettings, Kind
from hardware.display.shapes import Picture

PROBE_SECONDS = 2


class Panel(Protocol):
    name: str
    size: tuple[int, int]
    colour: bool

    def light(self, picture: Picture, dim: bool = False) -> None:
        """Show this, even if the panel has lost power since the last."""

    def is_stale(self) -> bool:
        """Whether it is known to have lost its picture. Raises if it is known to be gone."""

    def cleanup(self) -> None:
        """Go blank and let go of the wires."""


def picture_for(
    panel: Panel, subject: Subject, lettering: Lettering, remark: str = "", page: int = 0
) -> Picture:
    if panel.colour:
        from hardware.display import colour

        picture = colour.draw(subject, lettering, panel.size, remark)
    else:
        picture = layout.draw(subject, lettering, remark, page)
    return with_border(picture) if isinstance(subject, TrialScreen) else picture


def with_border(picture: Picture) -> Picture:
    """A missing edge shows a wrong size or kind of panel, and the bars show swapped colours."""
    picture = picture.copy()
    pen, (width, height) = ImageDraw.Draw(picture), picture.size
    if picture.mode == "RGB":
        for at, ink in enumerate(("red", "lime", "blue")):
            pen.rectangle((width * at // 3, 0, width * (at + 1) // 3, height // 40), ink)
    pen.rectangle((0, 0, width - 1, height - 1), outline="white")
    return picture


def opener(settings: DisplaySettings) -> Callable[[], Panel]:
    """What `Display` calls to connect. That call raises if the panel is not there."""
    return partial(open_panel, settings)


def open_panel(settings: DisplaySettings) -> Panel:
    if settings.kind is Kind.NONE:
        raise Refused('The display is switched off. To use one, set its kind to "auto".')
    if settings.rotate not in (0, 90, 180, 270):
        raise Refused("Set the display's rotate to 0, 90, 180 or 270.")
    if settings.kind is Kind.FRAMEBUFFER:
        from hardware.display.drivers.framebuffer import Framebuffer

        return Framebuffer(settings)
    if settings.kind is Kind.ST7789:
        from hardware.display.drivers.lcd import Lcd

        return Lcd(settings)
    from hardware.display.drivers.oled import Oled

    return Oled(settings)


def probe(settings: DisplaySettings, wait: Callable[[float], None] = sleep) -> str:
    """Show a test frame for a moment and name the panel, or refuse, saying how to mend it."""
    try:
        panel = open_panel(settings)
        try:
            panel.light(picture_for(panel, trial_frame(panel), Lettering()))
            wait(PROBE_SECONDS)
        finally:
            with suppress(Exception):
                panel.cleanup()
    except Refused:
        raise
    except Exception as error:
        raise Refused(remedy(settings, error)) from error
    return panel.name


def trial_frame(panel: Panel) -> TextScreen:
    """For the command line's doctor, and so in English."""
    return TextScreen("Display", panel.name, "If you can read this, it works")


def remedy(settings: DisplaySettings, error: Exception) -> str:
    if settings.kind is Kind.FRAMEBUFFER:
        device, group = settings.device, "video"
        mend = "Connect the screen before switching on, or correct the display's device."
    elif settings.kind is Kind.ST7789:
        if isinstance(error, ImportError):
            return 'An ST7789 needs luma.lcd, spidev and lgpio. Install the "lcd" extra.'
        device, group = f"/dev/spidev{settings.spi_port}.{settings.spi_device}", "spi"
        mend = (
            "Switch SPI on (sudo raspi-config nonint do_spi 0), and check that nothing else uses "
            f"GPIO{settings.dc_pin} or GPIO{settings.reset_pin}."
        )
    else:
        device, group = f"/dev/i2c-{settings.i2c_port}", "i2c"
        mend = (
            "Switch I2C on (sudo raspi-config nonint do_i2c 0), check its four wires, "
            f"and check that its address is 0x{settings.i2c_address:02X}."
        )
    # luma raises its own error while handling the system's.
    if isinstance(error, PermissionError) or isinstance(error.__context__, PermissionError):
        return f"This user may not open {device}. Add the user to the {group} group."
    return f"No display answers on {device}. {mend}"
