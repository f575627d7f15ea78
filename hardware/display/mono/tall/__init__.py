"""Sets out on 128 by 64 pixels whatever holds Unifont's letters, which are 16 pixels high."""

from hardware.display.mono.tall.paging import pages

__all__ = ["pages"]
