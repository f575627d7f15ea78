"""Reading the display from its pixels. Each function takes a PNG's bytes or an image."""

from io import BytesIO

import zxingcpp
from PIL import Image, ImageChops, ImageFilter

from hardware.display import colour, font
from hardware.display.font import CONDENSED, LARGE, SMALL
from hardware.display.mono.layout import draw
from hardware.display.slides import slides

COLOUR_SIZES = (240, 240), (320, 240), (800, 480)

# Each frame, by its words. The first that matches counts: a mission's name may hold any word.
FRAMES = {
    "lobby": "seated",
    "spies win": "spies win",
    "success": "complete",
    "failure": "sabotaged",
    "ready": "ready",
    "night": "night",
    "choosing": "choose",
    "too many": "too many",
    "voting": "voted",
    "approved": "approved",
    "resistance wins": "resistance",
    "rejected": "rejected",
    "cards": "cards",
    "turning": "shuffled",
}


def drawn(now, turn=0, size=None, time=None, page=0):
    """A snapshot as the OLED shows it, or a colour panel of that size."""
    return slide_drawn(slides(now, time)[turn], size, page)


def slide_drawn(slide, size=None, page=0):
    if size:
        return colour.draw(slide.subject, slide.lettering, size, slide.remark)
    return draw(slide.subject, slide.lettering, slide.remark, page)


def alike(one, other):
    """Allowing for a small palette, and for FreeType's versions smoothing edges differently."""
    difference = ImageChops.difference(one, other).filter(ImageFilter.BoxBlur(1))
    return one.size == other.size and max(high for _, high in difference.getextrema()) < 56


def picture(png):
    return (Image.open(BytesIO(png)) if isinstance(png, bytes) else png).convert("1")


def frame_of(png):
    """One of `FRAMES`, "blank", or None."""
    if picture(png).getbbox() is None:
        return "blank"
    return next((frame for frame, words in FRAMES.items() if shows(png, words)), None)


def shows(png, text):
    """Whether this text is written anywhere, at any size, lit or dark: "3/5 voted"."""
    assert font.can_write(text)
    image = picture(png)
    grounds = rows(image), rows(ImageChops.invert(image))
    figures = [rows(font.write(text, scale)) for scale in (SMALL, CONDENSED, LARGE)]
    return any(holds(ground, figure) for ground in grounds for figure in figures)


def qr_text(png):
    """What a reader makes of the QR code, seen on a dark table; None if it finds none."""
    seen = Image.new("L", (640, 384))
    seen.paste(font.enlarge(picture(png), (4, 4)), (64, 64))
    found = zxingcpp.read_barcodes(seen, formats=zxingcpp.BarcodeFormat.QRCode)
    return found[0].text if found else None


def rows(image):
    dots = image.convert("L").tobytes()
    return [dots[at : at + image.width] for at in range(0, len(dots), image.width)]


def holds(ground, figure):
    for y in range(len(ground) - len(figure) + 1):
        x = -1
        while (x := ground[y].find(figure[0], x + 1)) >= 0:
            if all(ground[y + down].startswith(line, x) for down, line in enumerate(figure)):
                return True
    return False
