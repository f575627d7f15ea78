"""The pieces of a game's frame, in colour: the band across its top, and its parts."""

from collections.abc import Sequence
from math import ceil
from typing import assert_never

from msgspec import Struct
from PIL import Image, ImageDraw

from companion import moments
from companion.messages import msg_in
from companion.moments.parts import NO, YES, Band, Counters, Heading, Round, Sides, Tracks
from hardware.display.colour.pen import (
    BLUE,
    FADED,
    INK,
    LINE,
    OVER,
    PANEL,
    PAPER,
    POINTER,
    RED,
    TONES,
    Pen,
    onto,
)
from hardware.display.drawings import stencil
from hardware.display.frame import Holdings
from hardware.display.lettering import Lettering
from hardware.display.mono.band import FIFTH, LAST_TRY
from hardware.display.shapes import Picture

FACES = {True: msg_in("mission card", "Success"), False: msg_in("mission card", "Fail")}
TOKEN = 36
SMALLEST_NOTE = 11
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


class Parts(Struct, frozen=True):
    pen: Pen
    room: float
    lettering: Lettering
    progress: float = 1

    def draw(self, part: moments.Part) -> Picture:
        pen, room, worded = self.pen, self.room, self.lettering.text
        match part:
            case moments.Headline(text):
                return pen.capitals(worded(text), 44, room)
            case moments.Nameplate(seat, timer) if timer:
                clock = onto(pen.box(60, 28, PAPER), pen.write(timer, 22, INK))
                return pen.row(
                    [pen.capitals(self.name(seat, 24, room - 70), 44, room - 70), clock], 10
                )
            case moments.Nameplate(seat):
                return pen.capitals(self.name(seat, 28, room), 44, room)
            case moments.Stamp(text, good):
                words = pen.capitals(f"{YES if good else NO} {worded(text)}", 36, 190, INK)
                stamp = onto(pen.box(210, 48, BLUE if good else RED), words)
                return stamp.rotate(2, Image.Resampling.BICUBIC, expand=True)
            case moments.Note(text, seat):
                if seat is None:
                    return self.note(worded(text).upper())
                lead = pen.capitals(worded(text), 20, room / 2, FADED)
                name = self.name(seat, 20, room - lead.width / pen.scale - 30)
                return pen.row([lead, pen.write(f"{POINTER} {name}", 20)], 8)
            case moments.Roster():
                return self.roster(part)
            case moments.Score(figures):
                pairs = [
                    pen.row([pen.write(str(n), 48), pen.write(worded(what).upper(), 17, FADED)], 5)
                    for n, what in figures
                ]
                return pen.row(pairs, 18)
            case moments.Cards():
                return self.cards(part)
            case moments.Poster():
                return self.poster(part, room / 2)
            case moments.Credits(text, seats, mark):
                names = ", ".join(self.name(seat, 16, 70) for seat in seats)
                return pen.paragraph(
                    f"{worded(text).upper()}: {names}", 16, room, TONES[mark == YES]
                )
        assert_never(part)

    def note(self, text: str) -> Picture:
        """On one line, unless that would make it too small to read."""
        if self.pen.width(text, SMALLEST_NOTE) > self.room:
            return self.pen.paragraph(text, SMALLEST_NOTE, self.room, FADED)
        return self.pen.capitals(text, 20, self.room, FADED)

    def name(self, seat: moments.Named, size: float, room: float) -> str:
        return self.lettering.name(seat, room, lambda text: self.pen.width(text, size))

    def roster(self, roster: moments.Roster) -> Picture:
        pen, places = self.pen, max(roster.places, len(roster.seats), 1)
        across = ceil(places / ceil(places / (self.room // 72)))
        width = min(110, (self.room + 5) / across - 5)
        size = 22 if roster.roomy and width > 100 else 18
        plates = [
            onto(
                pen.box(width, size + 9, BLUE), pen.write(self.name(at, size, width - 6), size, INK)
            )
            for at in roster.seats
        ]
        plates += [pen.box(width, size + 9, PANEL, LINE)] * (places - len(plates))
        return pen.grid(plates, across, 5)

    def poster(self, poster: moments.Poster, height: float) -> Picture:
        """The words go under the drawing where there is the height, and otherwise beside it."""
        pen, tone = self.pen, TONES[poster.good]
        upright = height >= 0.66 * self.room
        side = height * 0.48 if upright else min(height, self.room * 0.38)
        room = self.room if upright else self.room - side - 12
        title = self.lettering.title(poster, room, lambda text: pen.width(text, 20))
        lines = [" ".join(title)] if upright else title
        words = [pen.capitals(line, 44, room, tone) for line in lines]
        if note := self.lettering.note(poster, 90, lambda text: pen.width(text, 18)):
            words.append(pen.paragraph(note, 18, room))
        drawing = pen.box(side, side, tone, radius=0)
        drawing.putalpha(
            stencil(poster.drawing, drawing.width, self.progress, self.lettering.language.theme)
        )
        if upright:
            return pen.column([drawing, pen.column(words, 0)], 4)
        return pen.row([drawing, pen.column(words, 0)], 12)

    def cards(self, cards: moments.Cards) -> Picture:
        pen, drawn = self.pen, []
        width = min(70, (self.room + 6) / len(cards.faces) - 6)
        for face, share in cards.turning(self.progress):
            card = self.card(face, width)
            narrowed = card.resize((max(1, round(card.width * share)), card.height))
            drawn.append(onto(Image.new("RGBA", card.size), narrowed))
        if cards.held:
            fill, ink = (PAPER, INK) if cards.beat else (PANEL, PAPER)
            drawn[-1] = onto(pen.box(width, width * 1.45, fill, PAPER), pen.write("?", width, ink))
        return pen.row(drawn, 6)

    def card(self, face: moments.Face, width: float) -> Picture:
        pen, height = self.pen, width * 1.45
        if isinstance(face, moments.Special):
            mark = pen.mark({True: YES, False: NO, None: OVER}[face.good], width * 0.6, INK)
            edged = onto(
                pen.box(width, height, PAPER), pen.box(width - 5, height - 5, TONES[face.good], INK)
            )
            return onto(edged, mark)
        if face is not None:
            mark = pen.mark(YES if face else NO, width * 0.6, INK)
            word = pen.capitals(self.lettering.text(FACES[face]), 13, width - 3, INK)
            return onto(pen.box(width, height, BLUE if face else RED), pen.column([mark, word], 4))
        hatch = pen.space(width - 8, height - 8)
        for x in range(-hatch.height, hatch.width, pen.pixels(8)):
            ImageDraw.Draw(hatch).line((x, 0, x + hatch.height, hatch.height), FADED, pen.pixels(1))
        return onto(pen.box(width, height, PANEL, FADED), hatch)

    def holdings(self, held: Holdings) -> Picture:
        pen = self.pen
        tags = [
            pen.write(f"{self.name(seat, 12, 50)}: {self.lettering.text(what)}", 12)
            for seat, what in held
        ]
        across = max(1, int((self.room + 8) // (max(tag.width for tag in tags) / pen.scale + 8)))
        rows = [pen.row(tags[at : at + across], 8) for at in range(0, len(tags), across)]
        return pen.column(rows, 0)

    def seats(self, marked: Sequence[moments.Named]) -> Picture:
        """Everyone, in seat order."""
        pen, count = self.pen, len(self.lettering.names)
        across = ceil(count / ceil(count / (self.room // 62)))
        width = min(90, (self.room + 4) / across - 4)
        plates = [
            onto(
                pen.box(width, 20, PANEL, BLUE if seat in marked else LINE),
                pen.write(self.name(seat, 12, width - 8), 12, PAPER if seat in marked else FADED),
            )
            for seat in range(1, count + 1)
        ]
        return pen.grid(plates, across, 4)
