"""Which panel there is, and how it is wired."""

from enum import StrEnum

from msgspec import Struct


class Kind(StrEnum):
    AUTO = "auto"
    """An I2C OLED, if there is one."""
    SSD1306 = "ssd1306"
    SH1106 = "sh1106"
    ST7789 = "st7789"
    FRAMEBUFFER = "framebuffer"
    NONE = "none"


class DisplaySettings(Struct, frozen=True):
    kind: Kind = Kind.AUTO
    i2c_port: int = 1
    i2c_address: int = 0x3C
    spi_port: int = 0
    spi_device: int = 0
    dc_pin: int = 25
    reset_pin: int = 27
    backlight_pin: int | None = None
    width: int = 240
    height: int = 240
    """Of an ST7789, before it is turned. Other panels know their own size."""
    rotate: int = 0
    """Degrees clockwise: 0, 90, 180 or 270. An OLED takes only 0 and 180."""
    device: str = "/dev/fb0"
    dim_minutes: float = 10
    """How long an unchanged picture stays bright. With 0 it never dims."""
