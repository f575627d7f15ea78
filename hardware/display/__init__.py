"""The small display in the middle of the table.

A game says what to show (`games`), a layout draws it (`layout`), and a panel lights it (`panels`).
"""

from hardware.display.display import Display
from hardware.display.panels import MemoryPanel, open_oled
from hardware.display.settings import DisplaySettings, Kind

__all__ = ["Display", "DisplaySettings", "Kind", "MemoryPanel", "open_oled"]
