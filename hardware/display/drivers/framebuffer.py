"""A Linux framebuffer: an HDMI screen, or any panel that the kernel drives."""

import fcntl
import struct
from pathlib import Path

from msgspec import Struct
from PIL import Image, ImageChops

from companion.script import Refused
from hardware.display.drivers import dimmed
from hardware.display.settings import DisplaySettings
from hardware.display.shapes import Picture

GET_VARIABLE_INFO, GET_FIXED_INFO = 0x4600, 0x4602
VARIABLE_INFO, FIXED_INFO = struct.Struct("9I"), struct.Struct("16sL4I3HI")
"""The starts of fb_var_screeninfo and fb_fix_screeninfo, in linux/fb.h."""
INFO_BYTES = 256
CONSOLES = Path("/sys/class/vtconsole")


class Geometry(Struct, frozen=True):
    size: tuple[int, int]
    bits: int
    stride: int
    start: int
    red_is_low: bool


def measure(device: str) -> Geometry:
    with Path(device).open("rb", buffering=0) as file:
        variable = fcntl.ioctl(file, GET_VARIABLE_INFO, bytes(INFO_BYTES))
        fixed = fcntl.ioctl(file, GET_FIXED_INFO, bytes(INFO_BYTES))
    width, height, _, _, left, top, bits, _, red_shift = VARIABLE_INFO.unpack_from(variable)
    stride = FIXED_INFO.unpack_from(fixed)[-1] or width * bits // 8
    return Geometry((width, height), bits, stride, top * stride + left * bits // 8, not red_shift)


def consoles() -> list[bytes]:
    """Which text consoles are bound. One that lets go of the screen leaves its text behind."""
    try:
        return [bound.read_bytes() for bound in sorted(CONSOLES.glob("*/bind"))]
    except OSError:
        return []


def pack(picture: Picture, geometry: Geometry) -> bytes:
    red, green, blue = picture.split()
    low, high = (red, blue) if geometry.red_is_low else (blue, red)
    if geometry.bits == 32:
        return Image.merge("RGBA", (low, green, high, Image.new("L", picture.size, 255))).tobytes()
    first = ImageChops.add(low.point(lambda v: v >> 3), green.point(lambda v: v << 3 & 0xE0))
    second = ImageChops.add(green.point(lambda v: v >> 5), high.point(lambda v: v & 0xF8))
    return Image.merge("LA", (first, second)).tobytes()


class Framebuffer:
    colour = True

    def __init__(self, settings: DisplaySettings) -> None:
        self._device, self._rotate = settings.device, settings.rotate
        self._geometry, self._consoles = measure(self._device), consoles()
        (width, height), bits = self._geometry.size, self._geometry.bits
        if bits not in (16, 32):
            raise Refused(f"{self._device} has {bits} bits a pixel. Set it to 16 or 32 with fbset.")
        self.size = (height, width) if self._rotate % 180 else (width, height)
        self.name = f"Framebuffer {self._device}, {width} by {height}, {bits} bits"

    def light(self, picture: Picture, dim: bool = False) -> None:
        geometry = self._geometry
        turned = (dimmed(picture) if dim else picture).rotate(-self._rotate, expand=True)
        pixels, line = memoryview(pack(turned, geometry)), turned.width * geometry.bits // 8
        with Path(self._device).open("r+b", buffering=0) as file:
            for y in range(turned.height):
                file.seek(geometry.start + y * geometry.stride)
                file.write(pixels[y * line : (y + 1) * line])

    def is_stale(self) -> bool:
        return (measure(self._device), consoles()) != (self._geometry, self._consoles)

    def cleanup(self) -> None:
        if not self.is_stale():
            self.light(Image.new("RGB", self.size))
