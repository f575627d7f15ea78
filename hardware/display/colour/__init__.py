"""Draws in colour, at any size."""

from hardware.display.colour.layout import draw

__all__ = ["draw"]
