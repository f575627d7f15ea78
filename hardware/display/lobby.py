"""Draws the invitation to join, on 128 by 64 pixels."""

import re

import segno

from hardware.display import font
from hardware.display.font import LARGE, write
from hardware.display.frame import Invitation
from hardware.display.names import legible
from hardware.display.shapes import HEIGHT, WIDTH, Picture, blank, column, dotted, onto, row, solid
from hardware.display.text_screen import banner
from hardware.display.words import fold

QUIET_ZONE = 3
"""The fewest lit pixels to leave round a QR code."""
TEXT_WIDTH = 60
ADDRESS_LINES = 3


def draw_invitation(invitation: Invitation, remark: str = "") -> Picture:
    if invitation.wifi:
        name = fold(legible(invitation.address, ()), font.width, TEXT_WIDTH, ADDRESS_LINES)
        lines = [write("Wi-Fi", LARGE), *map(write, name), dotted(TEXT_WIDTH), write("Scan first")]
        words = onto(blank(TEXT_WIDTH, HEIGHT), column(lines, 3))
        return row([qr_code(invitation.link), words], 4)
    code, seated = write(invitation.code, LARGE), f"{invitation.seated} seated"
    if not invitation.link:
        lines = [write(seated, LARGE), write("Press Yes to sit"), dotted(WIDTH)]
        if remark:
            return onto(blank(WIDTH, HEIGHT), column([*lines[:2], banner(remark, 4)], 3))
        lines += [write("No network for phones"), write(f"Code {invitation.code}")]
        return onto(blank(WIDTH, HEIGHT), column(lines, 5))
    address = wrap(invitation.address)
    if len(address) > ADDRESS_LINES:
        address = ["Scan", "to join"]
    middle = onto(blank(TEXT_WIDTH, 31), column([write(line) for line in address], 2))
    text = column([code, middle, dotted(TEXT_WIDTH), blank(1, 4), write(seated)], 0)
    return row([qr_code(invitation.link), onto(blank(TEXT_WIDTH, HEIGHT), text)], 4)


def qr_modules(link: str) -> Picture:
    """One pixel for each module, set where it is dark."""
    # The mask is fixed, so that the picture does not change with segno's way of choosing one.
    matrix = segno.make_qr(link, error="L", mask=2).matrix
    return font.sprite(["".join(".#"[dark] for dark in line) for line in matrix])


def qr_code(link: str) -> Picture:
    """Dark on lit, since some readers cannot decode the reverse."""
    modules = qr_modules(link)
    scale = max(1, (HEIGHT - 2 * QUIET_ZONE) // modules.width)
    return onto(solid(HEIGHT, HEIGHT), font.enlarge(modules, (scale, scale)))


def wrap(address: str) -> list[str]:
    """Break after a dot or before the port, and inside a word only if it is too long."""
    lines = [""]
    for word in re.split(r"(?<=\.)|(?=:)", address):
        for piece in [word] if font.width(word) <= TEXT_WIDTH else list(word):
            if font.width(lines[-1] + piece) > TEXT_WIDTH:
                lines.append("")
            lines[-1] += piece
    return lines
