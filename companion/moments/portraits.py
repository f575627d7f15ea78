"""A character's portrait: a stencil in one ink, on a sheet 100 wide and 110 high."""

from typing import Literal, NamedTuple


class Layer(NamedTuple):
    tool: Literal["ink", "shade", "pen", "knife"]
    path: str


Portrait = tuple[Layer, ...]
"""From the back to the front."""


def ink(*paths: str) -> Portrait:
    """Light shapes."""
    return (Layer("ink", "".join(paths)),)


def shade(*paths: str) -> Portrait:
    """Dark shapes."""
    return (Layer("shade", "".join(paths)),)


def pen(*paths: str) -> Portrait:
    """Light lines."""
    return (Layer("pen", "".join(paths)),)


def knife(*paths: str) -> Portrait:
    """Dark lines."""
    return (Layer("knife", "".join(paths)),)


def circle(x: float, y: float, radius: float) -> str:
    return f"M{x:g} {y - radius:g}a{radius:g} {radius:g} 0 1 0 .01 0z"
