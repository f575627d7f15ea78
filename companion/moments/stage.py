"""A game as it stands, and the sheets that a phone opens over it."""

from collections.abc import Callable

from msgspec import Struct

from companion.messages import Message
from companion.moments.figures import Holding
from companion.moments.moment import Moment
from companion.moments.parts import Parts, Term


class Stage(Struct, frozen=True):
    """All that is public about a game as it stands."""

    moment: Moment
    holdings: tuple[Holding, ...] = ()
    footnote: Message | None = None
    """The last result, for those who looked away."""
    prelude: Parts = ()
    """The display shows these for a moment first."""
    past: Callable[[], tuple[Moment, ...]] = tuple
    """What the pads leaf through while people argue, newest first."""
    pieces: object = None
    """A record for the game's own templates, such as its evidence or its map."""


class Section(Struct, frozen=True):
    """Of a sheet that a phone opens over the game."""

    title: Message
    entries: tuple[Message, ...]
    look: str = ""


class Private(Struct, frozen=True):
    """What one seat alone is shown. It is made only from what was confided to that seat."""

    peek: Message | None = None
    """The words on the button that shows the dossier."""
    dossier: tuple[Section, ...] = ()
    question: Moment | None = None
    """In place of the public one."""
    pieces: object = None
    """A record for the game's own templates."""
    card: Term | None = None
    """The seat's role card, whose portrait heads the dossier."""


class Rules(Struct, frozen=True):
    """The rules sheet."""

    title: Message | None
    table: tuple[tuple[Message, tuple[int, ...]], ...]
    """Rows of figures. The first is the heading."""
    terms: tuple[Term, ...]
