"""Shows a word through the OLED driver on i2c-stub, and prints the kernel's trace of the bus.

i2c-stub speaks only SMBus. Handed such a bus, luma sends a frame in blocks of 32 bytes.
"""

import sys
from pathlib import Path

from PIL import Image
from smbus2 import SMBus

from hardware.display import font
from hardware.display.drivers.oled import Oled
from hardware.display.settings import DisplaySettings

TRACING = Path("/sys/kernel/tracing")

names = Path("/sys/class/i2c-dev").glob("*/name")
(stub,) = (name.parent.name for name in names if "stub" in name.read_text())
oled = Oled(DisplaySettings(), SMBus(f"/dev/{stub}"))
picture = Image.new("1", oled.size)
picture.paste(font.write(sys.argv[1], font.LARGE), (5, 21))
(TRACING / "events/smbus/smbus_write/filter").write_text(f"adapter_nr == {stub.split('-')[1]}")
(TRACING / "events/smbus/smbus_write/enable").write_text("1")
oled.light(picture)
print((TRACING / "trace").read_text())
