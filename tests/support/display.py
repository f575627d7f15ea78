"""Reading the display from its pixels. Each function takes a PNG's bytes or an image."""

from io import BytesIO

import zxingcpp
from PIL import Image, ImageChops

from hardware.display import font
from hardware.display.font import CONDENSED, LARGE, SMALL

# Each frame, by words that only it has.
FRAMES = {
    "lobby": "seated",
    "ready": "ready",
    "night": "night",
    "choosing": "choose",
    "team": "the team",
    "voting": "voted",
    "approved": "approved",
    "spies win": "spies win",
    "resistance wins": "resistance",
    "rejected": "rejected",
    "cards": "cards",
    "turning": "shuffled",
    "success": "success",
    "failure": "failure",
}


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
