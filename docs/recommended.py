"""Draws the build that the guide recommends: `python -m docs.recommended`."""

from docs.wiring import DIAGRAM, INK, NO, SCREEN, SPARE, WIDTH, YES, label, wire

DRAWING = DIAGRAM.with_name("build.svg")
BOARD, GREY = "#dcebdc", "#e4e4e4"


def drawing() -> str:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} 430"'
        ' font-family="sans-serif" font-size="14">',
        "<title>A Raspberry Pi 4 with its card, power supply, TV and speaker</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        *pi(),
        *supply(),
        *tv(),
        *speaker(),
        *phones(),
        "</svg>",
    ]
    return "\n".join(parts) + "\n"


def pi() -> list[str]:
    """From above, with its sockets where a Pi 4 has them."""
    return [
        box(98, 96, 36, 30, INK),
        label(90, 102, "microSD", anchor="end"),
        label(90, 120, "card", anchor="end"),
        box(120, 30, 240, 160, BOARD, INK, 10),
        box(140, 38, 144, 14, GREY, SPARE),
        label(222, 100, "Raspberry Pi 4"),
        label(222, 120, "in its case", SPARE),
        *(box(312, y, 54, 38, GREY, SPARE) for y in (42, 92, 142)),
        label(339, 61, "LAN", SPARE),
        label(339, 111, "USB", SPARE),
        label(339, 161, "USB", YES),
        box(139, 178, 26, 16, NO),
        box(184, 178, 20, 16, SCREEN),
        box(222, 178, 20, 16, GREY, SPARE),
    ]


def supply() -> list[str]:
    return [
        wire("M152 194v46H80v60", NO),
        label(144, 220, "USB-C", NO, "end"),
        box(52, 300, 56, 56, "white", NO, 8),
        wire("M70 356v16M90 356v16", NO),
        label(80, 392, "Power supply", NO),
        label(80, 410, "Plug it in last", SPARE),
    ]


def tv() -> list[str]:
    """It shows five missions, of which three have been played."""
    return [
        wire("M194 194v116h36", SCREEN),
        label(204, 220, "Micro-HDMI, the socket beside the power", SCREEN, "start"),
        box(230, 250, 200, 112, "white", SCREEN, 6),
        *(
            f'<circle cx="{266 + 32 * at}" cy="306" r="12" fill="{colour}"/>'
            for at, colour in enumerate((YES, NO, YES, GREY, GREY))
        ),
        wire("M330 362v10m-36 0h72", SCREEN),
        label(330, 392, "Your TV", SCREEN),
        label(330, 410, "The code to scan, then the game", SPARE),
    ]


def speaker() -> list[str]:
    return [
        wire("M366 161H470V90h80", YES),
        box(550, 50, 140, 80, "white", YES, 12),
        *(
            f'<circle cx="{x}" cy="90" r="{radius}" fill="none" stroke="{YES}" stroke-width="2"/>'
            for x in (588, 652)
            for radius in (8, 24)
        ),
        label(620, 150, "USB speaker", YES),
        label(620, 168, "The narrator", SPARE),
    ]


def phones() -> list[str]:
    lefts = range(516, 700, 44)
    return [
        wire("M596 264a34 34 0 0 1 48 0M604 273a22 22 0 0 1 32 0M613 282a10 10 0 0 1 14 0", INK),
        *(box(x, 306, 32, 62, "white", INK, 6) for x in lefts),
        *(box(x + 6, y, 20, 9, GREY) for x in lefts for y in (338, 351)),
        label(620, 392, "Everyone's own phone"),
        label(620, 410, "By Wi-Fi, with no app", SPARE),
    ]


def box(
    x: int, y: int, width: int, height: int, fill: str, edge: str = "none", bend: int = 2
) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{bend}" fill="{fill}"'
        f' stroke="{edge}" stroke-width="2"/>'
    )


if __name__ == "__main__":
    DRAWING.write_text(drawing(), "utf-8")
