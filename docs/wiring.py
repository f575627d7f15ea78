"""Writes the build guide's pin table and wiring diagram: `python docs/wiring.py`."""

import re
from pathlib import Path

from hardware.pads.buttons import DEFAULT_WIRING, Wiring

GUIDE = Path(__file__).with_name("hardware.md")
DIAGRAM = Path(__file__).with_name("images") / "wiring.svg"

# fmt: off
HEADER: tuple[int | str, ...] = (
    "3.3 V", "5 V",       2, "5 V",      3, "Ground",        4, 14,  "Ground", 15,
    17, 18,               27, "Ground",  22, 23,       "3.3 V", 24,  10, "Ground",
    9, 25,                11, 8,         "Ground", 7,        0, 1,   5, "Ground",
    6, 12,                13, "Ground",  19, 16,            26, 20,  "Ground", 21,
)
# fmt: on
"""What is at each position of the 40-pin header, from 1. A number is a GPIO."""

DISPLAY = {1: "Display VCC", 3: "Display SDA", 5: "Display SCL", 9: "Display GND"}
YES, NO, SCREEN, INK, SPARE = "#0b62a4", "#b3401a", "#6b3fa0", "#222222", "#767676"
WIDTH, TOP, ROW = 760, 84, 27


def position(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def pin_table(wiring: Wiring) -> str:
    rows = [
        "| Pad | Yes / Next: GPIO | Header pin | No / Back: GPIO | Header pin |",
        "|---|---|---|---|---|",
        *(
            f"| {pad or 'Host'} | {yes} | {position(yes)} | {no} | {position(no)} |"
            for pad, (yes, no) in wiring.items()
        ),
    ]
    return "\n".join(rows) + "\n"


def guide(text: str, wiring: Wiring) -> str:
    return re.sub(r"^\| Pad \|.*\n(\|.*\n)*", pin_table(wiring), text, flags=re.M)


def diagram(wiring: Wiring) -> str:
    uses = {place: (use, SCREEN) for place, use in DISPLAY.items()}
    for pad, (yes, no) in wiring.items():
        uses[position(yes)] = (f"Pad {pad} Yes" if pad else "Host Next", YES)
        uses[position(no)] = (f"Pad {pad} No" if pad else "Host Back", NO)
    middle, bottom = WIDTH // 2, TOP + 20 * ROW
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 190}"'
        ' font-family="sans-serif" font-size="14">',
        "<title>What to connect to each pin of the Raspberry Pi's header</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        label(middle, 28, "The header from above, with the SD card's end at the top"),
        label(middle, 48, "The even pins are along the edge of the board", SPARE),
        f'<rect x="{middle - 34}" y="{TOP - 19}" width="68" height="{20 * ROW + 11}" rx="6"'
        ' fill="#e4e4e4"/>',
        *(part for place in range(1, 41) for part in pin(place, uses.get(place))),
        *one_pad(bottom + 30, *wiring[1]),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def pin(place: int, use: tuple[str, str] | None) -> list[str]:
    name = HEADER[place - 1]
    if name == "Ground" and not use:
        use = ("Any pad's ground", INK)
    side, outwards = (-1, "end") if place % 2 else (1, "start")
    x, y = WIDTH // 2 + 16 * side, TOP + (place - 1) // 2 * ROW
    colour = use[1] if use else SPARE
    parts = [
        f'<rect x="{x - 12}" y="{y - 12}" width="24" height="24" rx="{2 if place == 1 else 12}"'
        f' fill="{colour}"/>',
        label(x, y, place, "white"),
        label(x + 26 * side, y, f"GPIO {name}" if type(name) is int else name, colour, outwards),
    ]
    if use:
        parts.append(wire(f"M{x + 96 * side} {y}h{70 * side}", colour))
        parts.append(label(x + 174 * side, y, use[0], colour, outwards))
    elif name == "5 V":
        parts.append(label(x + 174 * side, y, "Never to a button", SPARE, outwards))
    return parts


def one_pad(top: int, yes: int, no: int) -> list[str]:
    parts = [
        f'<rect x="330" y="{top}" width="250" height="140" rx="10" fill="none" stroke="{SPARE}"/>',
        label(455, top + 16, "Pad 1: two buttons, three wires"),
        wire(f"M490 {top + 56}h50v64H260M490 {top + 90}h50", INK),
        f'<circle cx="540" cy="{top + 90}" r="4" fill="{INK}"/>',
        label(252, top + 120, "Any ground pin", INK, "end"),
    ]
    for y, word, gpio, colour in ((top + 56, "Yes", yes, YES), (top + 90, "No", no, NO)):
        parts += [
            wire(f"M260 {y}H450l36 -14", colour),
            label(252, y, f"Pin {position(gpio)} (GPIO {gpio})", colour, "end"),
            label(400, y - 12, word, colour),
        ]
    return parts


def label(x: int, y: int, words: object, colour: str = INK, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y + 5}" fill="{colour}" text-anchor="{anchor}">{words}</text>'


def wire(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'


if __name__ == "__main__":
    GUIDE.write_text(guide(GUIDE.read_text("utf-8"), DEFAULT_WIRING), "utf-8")
    DIAGRAM.write_text(diagram(DEFAULT_WIRING), "utf-8")
