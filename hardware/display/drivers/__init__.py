"""One module for each sort of panel."""

from hardware.display.shapes import Picture


def dimmed(picture: Picture) -> Picture:
    """For panels whose brightness cannot be set."""
    return picture.point(lambda level: level * 2 // 5)
