"""Small pictures, and ways to put them together."""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageDraw

from hardware.display.font import LIT, sprite

WIDTH, HEIGHT = 128, 64
NARROWEST_SPACE, WIDEST_SPACE = 4, 14
"""Between figures that stand side by side."""

Picture = Image.Image


def mirrored(quarter: str) -> Picture:
    """A symmetrical shape from its top left quarter, middle row and column included."""
    rows = [row + row[-2::-1] for row in quarter.split()]
    return sprite(rows + rows[-2::-1])


RING = mirrored("....### ..##... .#..... .#..... #...... #...... #......")
DISC = mirrored("....### ..##### .###### .###### ####### ####### #######")
CROSS = mirrored("....... .##.... .###... ..###.. ...###. ....### .....##")
BOX = mirrored("#### #... #... #...")
BLOCK = mirrored("#### #### #### ####")


def blank(width: int, height: int) -> Picture:
    return Image.new("1", (width, height))


def solid(width: int, height: int) -> Picture:
    return Image.new("1", (width, height), LIT)


def outline(width: int, height: int) -> Picture:
    picture = blank(width, height)
    ImageDraw.Draw(picture).rectangle((0, 0, width - 1, height - 1), outline=LIT)
    return picture


def dotted(width: int) -> Picture:
    return sprite([("#." * width)[:width]])


def rounded(picture: Picture) -> Picture:
    picture = picture.copy()
    for x in (0, picture.width - 1):
        for y in (0, picture.height - 1):
            picture.putpixel((x, y), 0)
    return picture


def onto(ground: Picture, figure: Picture) -> Picture:
    """The figure in the middle of the ground: lit on dark, dark on lit."""
    layer = blank(*ground.size)
    layer.paste(figure, ((ground.width - figure.width) // 2, (ground.height - figure.height) // 2))
    return ImageChops.logical_xor(ground, layer)


def row(pictures: Sequence[Picture], gap: int) -> Picture:
    width = sum(picture.width + gap for picture in pictures) - gap
    whole, x = Image.new(pictures[0].mode, (width, max(each.height for each in pictures))), 0
    for picture in pictures:
        whole.paste(picture, (x, (whole.height - picture.height) // 2))
        x += picture.width + gap
    return whole


def side_by_side(pictures: Sequence[Picture]) -> Picture:
    spare = WIDTH - sum(picture.width for picture in pictures)
    return row(pictures, min(WIDEST_SPACE, spare // max(1, len(pictures) - 1)))


def column(pictures: Sequence[Picture], gap: int) -> Picture:
    height = sum(picture.height + gap for picture in pictures) - gap
    whole, y = Image.new(pictures[0].mode, (max(each.width for each in pictures), height)), 0
    for picture in pictures:
        whole.paste(picture, ((whole.width - picture.width) // 2, y))
        y += picture.height + gap
    return whole
