"""Which button is on which pin."""

from collections.abc import Mapping
from typing import TypeAlias

Wiring: TypeAlias = Mapping[int, tuple[int, int]]
"""For each pad's number, the BCM pins of its Yes and its No. Pad 0 is the host pad."""

DEFAULT_WIRING: Wiring = {
    0: (4, 17),
    1: (27, 22),
    2: (23, 24),
    3: (5, 6),
    4: (12, 13),
    5: (16, 26),
    6: (25, 11),
    7: (10, 9),
    8: (8, 7),
    9: (18, 19),
    10: (20, 21),
}
