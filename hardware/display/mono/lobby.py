"""Draws the invitation to join, on 128 by 64 pixels."""

import re

from companion import qr
from companion.messages import Message, msg, plural
from hardware.display import font
from hardware.display.font import LARGE, write
from hardware.display.frame import Invitation
from hardware.display.lettering import Lettering
from hardware.display.mono.text_screen import banner, headline, one_line
from hardware.display.names import writable
from hardware.display.shapes import HEIGHT, WIDTH, Picture, blank, column, dotted, onto, row, solid
from hardware.display.words import fold

QUIET_ZONE = 3
"""The fewest lit pixels to leave round a QR code."""
TEXT_WIDTH = 60
ADDRESS_LINES = 3
SCAN, SIT = msg("Scan to join"), msg("Press Yes to sit")
WIFI, SCAN_FIRST, OFFLINE = msg("Wi-Fi"), msg("Scan first"), msg("No network for phones")


def seated(invitation: Invitation) -> Message:
    return plural("{count} seated", "{count} seated", invitation.seated)


def draw_invitation(invitation: Invitation, lettering: Lettering, remark: str = "") -> Picture:
    if invitation.wifi:
        return draw_wifi(invitation, lettering)
    if not invitation.link:
        return draw_offline(invitation, lettering, remark)
    address = wrap(invitation.address)
    if len(address) > ADDRESS_LINES:
        address = fold(lettering.text(SCAN), font.width, TEXT_WIDTH, ADDRESS_LINES)
    count = one_line(lettering.text(seated(invitation)), TEXT_WIDTH)
    if invitation.buttons:
        return beside_the_code(
            invitation, invitation.code, [*map(write, address), count], lettering
        )
    middle = onto(blank(TEXT_WIDTH, 31), column([write(line) for line in address], 2))
    text = column(
        [write(invitation.code, LARGE), middle, dotted(TEXT_WIDTH), blank(1, 4), count], 0
    )
    return row([qr_code(invitation.link), onto(blank(TEXT_WIDTH, HEIGHT), text)], 4)


def draw_wifi(invitation: Invitation, lettering: Lettering) -> Picture:
    advice = fold(lettering.text(SCAN_FIRST), font.width, TEXT_WIDTH, 2)
    name = fold(
        writable(invitation.address), font.width, TEXT_WIDTH, ADDRESS_LINES + 1 - len(advice)
    )
    title = lettering.text(WIFI)
    if invitation.buttons:
        return beside_the_code(invitation, title, [*map(write, [*name, *advice])], lettering)
    lines = [headline(title, TEXT_WIDTH), *map(write, name), dotted(TEXT_WIDTH)]
    lines += map(write, advice)
    return row([qr_code(invitation.link), onto(blank(TEXT_WIDTH, HEIGHT), column(lines, 3))], 4)


def beside_the_code(
    invitation: Invitation, title: str, lines: list[Picture], lettering: Lettering
) -> Picture:
    """The title, large if there is room; the lines; and under them what to press."""
    labels = column([one_line(lettering.text(each), TEXT_WIDTH) for each in invitation.buttons], 1)
    foot = onto(solid(TEXT_WIDTH + 2, labels.height + 2), labels)
    room = HEIGHT - foot.height
    roomy = room >= (len(lines) + 2) * font.HEIGHT + len(lines) + 1
    lines = [(headline if roomy else one_line)(title, TEXT_WIDTH), *lines]
    gap = min(3, (room - sum(line.height for line in lines)) // len(lines))
    text = column([onto(blank(TEXT_WIDTH, room), column(lines, gap)), foot], 0)
    return row([qr_code(invitation.link), text], 2)


def buttons(invitation: Invitation, lettering: Lettering) -> str:
    return "  ".join(map(lettering.text, invitation.buttons))


def draw_offline(invitation: Invitation, lettering: Lettering, remark: str) -> Picture:
    labels = [lettering.text(each) for each in invitation.buttons or (SIT,)]
    to_press = [one_line("  ".join(labels[at : at + 2])) for at in range(0, len(labels), 2)]
    lines = [headline(lettering.text(seated(invitation))), column(to_press, 1)]
    if remark:
        return onto(blank(WIDTH, HEIGHT), column([*lines, banner(remark, 5 - len(to_press))], 3))
    offline = fold(lettering.text(OFFLINE), font.width, WIDTH, 2)
    code = one_line(lettering.text(msg("Code {code}", code=invitation.code)))
    lines += [dotted(WIDTH), column([write(line) for line in offline], 1), code]
    gap = min(5, (HEIGHT - sum(line.height for line in lines)) // (len(lines) - 1))
    return onto(blank(WIDTH, HEIGHT), column(lines, gap))


def qr_modules(link: str) -> Picture:
    """One pixel for each module, set where it is dark."""
    matrix = qr.qr_code(link).matrix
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
