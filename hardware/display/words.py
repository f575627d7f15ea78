"""Breaking text into lines, in any font."""

from collections.abc import Callable

Measure = Callable[[str], float]


def fold(text: str, width: Measure, room: float, most: int | None = None) -> list[str]:
    """Lines that fit. A word is broken only if it must be, and dots mark what is left off."""
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and width(f"{lines[-1]} {word}") > room:
            lines.append("")
        for letter in f" {word}" if lines[-1] else word:
            if width(lines[-1] + letter) > room:
                lines.append("")
            lines[-1] += letter
    if most is None or len(lines) <= most:
        return lines
    return [*lines[: most - 1], trailing_off(lines[most - 1], width, room)]


def shortened(text: str, width: Measure, room: float) -> str:
    """As much as fits on one line."""
    return text if width(text) <= room else trailing_off(text, width, room)


def trailing_off(text: str, width: Measure, room: float) -> str:
    while text and width(f"{text}...") > room:
        text = text[:-1]
    return f"{text.rstrip('. ')}..."
