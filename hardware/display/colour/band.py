"""The band across the top of a frame, in colour."""

from typing import assert_never

from msgspec import Struct

from companion.messages import msg_in
from companion.moments import NO, YES, Band, Counters, Heading, Round, Sides, Tracks
from hardware.display.colour.pen import BLUE, FADED, INK, LINE, PANEL, PAPER, RED, TONES, Pen, onto
from hardware.display.lettering import Lettering
from hardware.display.mono.band import FIFTH, LAST_TRY
from hardware.display.shapes import Picture

TOKEN = 36
STRIKES = msg_in("track of rejected teams", "Rejected")


class Bands(Struct, frozen=True):
    pen: Pen
    room: float
    lettering: Lettering

    def draw(self, band: Band) -> Picture:
        pen, worded = self.pen, self.lettering.text
        match band:
            case Tracks():
                return self.tracks(band)
            case Counters(figures):
                pairs = [
                    [pen.write(worded(name).upper(), 13, FADED), pen.write(str(n), 26)]
                    for name, n in figures
                ]
                return pen.row([pen.column(pair, 2) for pair in pairs], 26)
            case Heading(text, asides, good):
                title = pen.capitals(worded(text), 28, self.room, TONES[good])
                under = " · ".join(map(worded, asides))
                rule = pen.capitals(under, 17, self.room, FADED) if under else pen.box(48, 3, FADED)
                return pen.column([title, rule], 2)
            case Sides(known):
                side = min(28, (self.room + 3) / len(known) - 3)
                return pen.row([self.side(good, side) for good in known], 3)
        assert_never(band)

    def side(self, good: bool | None, size: float) -> Picture:
        pen = self.pen
        if good is None:
            return onto(pen.box(size, size, PANEL, FADED), pen.write("?", size * 0.7, FADED))
        ground = pen.box(size, size, TONES[good], radius=size / 2 if good else 2)
        return onto(ground, pen.mark(YES if good else NO, size * 0.6, INK))

    def tracks(self, tracks: Tracks) -> Picture:
        """Side by side where the panel is wide enough."""
        pen = self.pen
        rounds = pen.row([self.round(each) for each in tracks.rounds], 7)
        boxes = [
            pen.box(13, 13, RED, radius=1) if n < tracks.strikes else pen.box(13, 13, INK, LINE, 1)
            for n in range(tracks.strikes_allowed)
        ]
        strikes = [pen.write(self.lettering.text(STRIKES).upper(), 13, FADED), pen.row(boxes, 3)]
        if tracks.alarm:
            strikes.append(pen.capitals(self.lettering.text(LAST_TRY), 13, 72))
        elif tracks.last_leader:
            name = self.lettering.name(tracks.last_leader, 44, lambda text: pen.width(text, 13))
            fifth = f"{self.lettering.text(FIFTH)} {name}"
            strikes.append(pen.capitals(fifth, 13, 72))
        if self.room >= 300:
            return pen.row([rounds, pen.column(strikes, 1)], 16)
        return pen.column([rounds, pen.row(strikes, 8)], 4)

    def round(self, shown: Round) -> Picture:
        pen = self.pen
        if shown.won is not None:
            fill, radius = (BLUE, TOKEN / 2) if shown.won else (RED, 4)
            ground = pen.box(TOKEN, TOKEN, fill, radius=radius)
            return onto(ground, pen.mark(YES if shown.won else NO, 20, INK))
        fill, edge, ink = (PAPER, PAPER, INK) if shown.current else (PANEL, LINE, FADED)
        # The square marks a round with a rule of its own.
        ground = pen.box(TOKEN, TOKEN, fill, edge, 4 if shown.special else TOKEN / 2)
        return onto(ground, pen.write(shown.label, 24, ink))
