"""Sets out a frame for a colour panel's size and shape."""

from collections.abc import Sequence

from PIL import Image

from companion.messages import msg
from companion.moments.parts import Part, Roster, Tracks
from hardware.display.colour.parts import Bands, Parts
from hardware.display.colour.pen import (
    BLUE,
    DEEP_BLUE,
    DEEP_RED,
    FADED,
    INK,
    PANEL,
    PAPER,
    Pen,
    centre,
    onto,
)
from hardware.display.frame import Frame, Invitation, Subject, TextScreen
from hardware.display.lettering import Lettering
from hardware.display.mono.lobby import SCAN, SIT, buttons, qr_modules, seated
from hardware.display.names import writable
from hardware.display.shapes import Picture

SMALL, LARGE = 240, 300
"""Units along the shorter side. A large panel spends the rest on showing every seat."""
LARGE_PIXELS = 400
SMOOTH_PIXELS = 720
"""A smaller panel is drawn this large and reduced, to smooth its edges."""
MARGIN = 8
QUIET_MODULES = 3


def draw(
    subject: Subject, lettering: Lettering, size: tuple[int, int], remark: str = ""
) -> Picture:
    return Page(size, lettering).draw(subject, remark)


def ground(subject: Subject) -> str:
    """The whole panel takes a side's colour for its poster, and turns red for the last try."""
    if not isinstance(subject, Frame):
        return INK
    if subject.poster and subject.poster.good is not None:
        return DEEP_BLUE if subject.poster.good else DEEP_RED
    return DEEP_RED if isinstance(subject.tracks, Tracks) and subject.tracks.alarm else INK


class Page:
    def __init__(self, size: tuple[int, int], lettering: Lettering) -> None:
        self.size = size
        self.lettering = lettering
        self.large = min(size) >= LARGE_PIXELS
        self.fineness = -(-SMOOTH_PIXELS // min(size))
        unit = min(size) / (LARGE if self.large else SMALL)
        self.pen = Pen(unit * self.fineness)
        self.width, self.height = size[0] / unit, size[1] / unit
        self.room = self.width - 2 * MARGIN

    def draw(self, subject: Subject, remark: str) -> Picture:
        pixels = self.size[0] * self.fineness, self.size[1] * self.fineness
        page = Image.new("RGBA", pixels, ground(subject))
        footnote = subject.footnote if isinstance(subject, Frame) else None
        foot = self.footer(self.lettering.text(footnote), remark, self.buttons(subject))
        if foot:
            page.paste(foot, (0, page.height - foot.height))
        height = self.height - (foot.height / self.pen.scale if foot else 0)
        if isinstance(subject, Invitation):
            self.invite(page, subject, height)
        else:
            inner = height - 2 * MARGIN
            if isinstance(subject, Frame):
                body = self.game(subject, inner)
            else:
                body = self.text_screen(subject, inner)
            self.place(page, body, MARGIN, MARGIN, self.room, inner)
        return page.convert("RGB").reduce(self.fineness)

    def place(
        self, page: Picture, figure: Picture, x: float, y: float, width: float, height: float
    ) -> None:
        pixels = self.pen.pixels
        centre(figure, page, (pixels(x), pixels(y)), (pixels(width), pixels(height)))

    def buttons(self, subject: Subject) -> list[str]:
        """Line by line. In a game, a third gesture has one of its own."""
        if isinstance(subject, Invitation):
            lines = [buttons(subject, self.lettering)]
        elif isinstance(subject, Frame):
            labels = self.lettering.text(subject.buttons).split("  ")
            lines = ["  ".join(labels[:2]), *labels[2:]]
        else:
            lines = []
        return [line.replace("  ", " · ") for line in lines if line]

    def footer(self, footnote: str, remark: str, to_press: Sequence[str]) -> Picture | None:
        pen, strips = self.pen, []
        if footnote and len(to_press) < 2:
            strips.append((PANEL, pen.capitals(footnote, 17, self.room)))
        if remark:
            strips.append((PAPER, pen.paragraph(remark, 14, self.room, INK, most=2)))
        for line in to_press:
            strips.append((PAPER, pen.capitals(line, 17, self.room, INK)))
        bands = [
            onto(pen.box(self.width, words.height / pen.scale + 5, fill, radius=0), words)
            for fill, words in strips
        ]
        return pen.column(bands, 0) if bands else None

    def game(self, frame: Frame, height: float) -> Picture:
        pen, parts = self.pen, Parts(self.pen, self.room, self.lettering, frame.progress)
        top = Bands(pen, self.room, self.lettering)
        bands = [top.draw(frame.tracks) if frame.tracks else pen.space(1, 1)]
        if frame.poster:
            height -= bands[0].height / pen.scale + 4
            poster = onto(pen.space(self.room, height), parts.poster(frame.poster, height))
            return pen.column([bands[0], poster], 4)
        if self.large and self.lettering.names:
            team = [at for part in frame.parts if isinstance(part, Roster) for at in part.seats]
            bands.append(parts.seats(team))

        def draw_all(some: Sequence[Part]) -> list[Picture]:
            return [parts.draw(part) for part in self.lettering.line_by_line(some)]

        def fit(*pictures: Picture) -> bool:
            return sum(each.height / pen.scale + 2 for each in (*bands, *pictures)) <= height

        drawn = draw_all(frame.fitted(lambda some: fit(*draw_all(some), pen.space(1, 2))).parts)
        if frame.holdings and fit(*drawn, held := parts.holdings(frame.holdings)):
            bands.append(held)
        body = pen.space(self.room, height - sum(band.height / pen.scale + 4 for band in bands))
        if drawn:
            spare = (body.height - sum(each.height for each in drawn)) / pen.scale
            body = onto(body, pen.column(drawn, max(1, min(10, spare / (len(drawn) + 1)))))
        return pen.column([bands[0], body, *bands[1:]], 4)

    def text_screen(self, text_screen: TextScreen, height: float) -> Picture:
        pen = self.pen
        if not text_screen.title and not text_screen.text:
            return pen.space(1, 1)
        title = pen.column(
            [pen.capitals(text_screen.title, 36, self.room), pen.box(48, 3, BLUE)], 4
        )
        hint = pen.paragraph(text_screen.hint, 18, self.room, FADED, most=2)
        body = pen.space(self.room, height - (title.height + hint.height) / pen.scale)
        text = pen.paragraph(text_screen.text, 34 if len(text_screen.text) < 25 else 26, self.room)
        return pen.column([title, onto(body, text), hint], 0)

    def invite(self, page: Picture, invitation: Invitation, height: float) -> None:
        pen, text, count = self.pen, self.lettering.text, self.lettering.text(seated(invitation))
        if not invitation.link:
            hint = text(msg("No network for phones. Code {code}", code=invitation.code))
            body = self.text_screen(TextScreen(count, text(SIT), hint), height - 2 * MARGIN)
            self.place(page, body, MARGIN, MARGIN, self.room, height - 2 * MARGIN)
            return
        wide = self.width >= 1.3 * self.height
        side = min(height - 2 * MARGIN, self.width * 0.54) if wide else min(self.room, height - 92)
        room = self.room - side - MARGIN if wide else self.room
        if invitation.wifi:
            # A password is of use only letter for letter.
            password = invitation.code if invitation.code.isascii() else ""
            call, big, small = text(msg("First, Wi-Fi")), writable(invitation.address), password
        else:
            call, big, small = text(SCAN), invitation.code, invitation.address
        lines = [
            pen.capitals(call if wide else f"{call} · {count}", 18, room, BLUE),
            pen.write(big, min(40 if wide else 30, room / pen.width(big, 1))),
            pen.paragraph(small, max(11, min(16, room / pen.width(small, 1) - 1)), room, FADED),
        ]
        if wide:
            words = pen.column([*lines, pen.capitals(count, 22, room)], 8)
            self.place(page, words, side + 2 * MARGIN, MARGIN, room, height - 2 * MARGIN)
            self.qr_code(page, invitation.link, MARGIN + side / 2, height / 2, side)
        else:
            top = (height - side - 76) / 2
            self.place(page, pen.column(lines, 0), MARGIN, top + side + 3, room, 76)
            self.qr_code(page, invitation.link, self.width / 2, top + side / 2, side)

    def qr_code(self, page: Picture, link: str, x: float, y: float, side: float) -> None:
        """Centred there, with every module on whole pixels of the panel."""
        modules, fineness = qr_modules(link), self.fineness
        across, unit = modules.width + 2 * QUIET_MODULES, self.pen.scale / fineness
        code = Image.new("RGBA", (across, across), PAPER)
        code.paste(INK, (QUIET_MODULES, QUIET_MODULES), modules)
        pixels = across * max(1, int(side * unit / across))
        left, top = (round(centre * unit - pixels / 2) * fineness for centre in (x, y))
        page.paste(code.resize((pixels * fineness,) * 2, Image.Resampling.NEAREST), (left, top))
