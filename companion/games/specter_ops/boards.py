"""The board that is shipped, and the template that an owner of the box completes."""

from companion.games.specter_ops.grid import COLUMNS, PLACES, ROWS
from companion.games.specter_ops.terrain import OPEN, ROAD, SECTIONS, Terrain

COLD_HARBOUR = """\
Cold Harbour
   A B C D E F G H I J K L M N O P Q R S T U V W
 1 . . . . # # . . # . # . = = . . . # . . . . .
 2 # # # . # # . . # . . . = = # # . # . . . . .
 3 . . . # . . # # . # # . = = . . . . # # . . .
 4 . . . . # . . . # . . . = = # . # . # # . # #
 5 . . . . # . # . . # # # = = . # . # . . # . .
 6 . # # . # . # . # . . . = = . # . # . . # . .
 7 . . . # . . # . # . # # = = . . . . . . # . .
 8 # . # . # # . # . . # # = = # # # . # # . . #
 9 # . # = = = = = = = = = = = = = = = = = . . #
10 . # . = = = = = = = = = = = = = = = = = . # .
11 # . 1 = = . . . # # = = . . # . . # . # # . #
12 # . # = = . # # . . = = . . # . # . # . . . #
13 . # . = = . . . # . = = # . # . 4 . # . . . .
14 . # . = = # . . . # = = # . . # . . . # 4 # .
15 . # . = = 1 . . . # = = . . . # . # . . . . .
16 . . # = = . # # . 1 = = # # . . . 4 . . . . .
17 = = = = = = = = = = = = . . # . . # . . . . .
18 = = = = = = = = = = = = . # . . . . # # . # 4
19 # . . . # # . 1 . . = = . # . # 4 . # 4 . . .
20 . # . # . . . # . # = = = = = = = = = = = = =
21 . # . # . . . . . # = = = = = = = = = = = = =
22 . 1 . # . . 1 . # . = = # . # . # . = = # # .
23 # . . . # . # . . # = = # . # . # . = = . . .
24 # . # # . . # . 2 . = = . . . 3 . # = = . . .
25 . . 2 # . # . . # . = = . . . # . . = = # 3 #
26 . . . . . 2 . # . # = = # # . . # # = = . . .
27 # # = = = = = = = = = = = = = = = = = = . . .
28 . . = = = = = = = = = = = = = = = = = = . . .
29 # . . . . # 2 . . . = = . . 3 . . . . . 3 . .
30 2 . # 2 . . . # # . = = . . # . . 3 . . # . .
31 . # . . # . . # # . = = . . . # . # . . . # #
32 . # . . . # # . . . = = # # . # . # . . . . 3
"""

TEMPLATE_ROADS = ("N1 O16", "J15 K32", "A7 O8", "A15 O16", "N12 W13", "J21 W22", "A23 K24")
"""Opposite corners."""
TEMPLATE_SITES = (
    "B19 C17 D19 C14 F11 H12",
    "B30 C28 E27 G27 G29 I30",
    "N31 Q25 Q29 R31 U25 V30",
    "P18 R18 T18 V18 V16 U14",
)


def template() -> Terrain:
    rows = [[OPEN] * len(COLUMNS) for _ in range(ROWS)]
    for corners in TEMPLATE_ROADS:
        (left, top), (right, bottom) = (PLACES[corner] for corner in corners.split())
        for y in range(top, bottom + 1):
            rows[y][left : right + 1] = ROAD * (right + 1 - left)
    for section, sites in zip(SECTIONS, TEMPLATE_SITES, strict=True):
        for x, y in (PLACES[site] for site in sites.split()):
            rows[y][x] = section
    return Terrain("Our box", tuple(map("".join, rows)))
