"""The table at one moment. Listeners read it on their own threads, with no lock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.games import GAMES
from companion.match.referee import Setup
from companion.match.scene import Prompt, Scene, Viewer
from companion.script import Facts, Game, Refused
from companion.table.cues import Pausing
from companion.table.draft import Draft
from companion.table.evening import Evening


class Pace(StrEnum):
    QUICK = auto()
    DRAMATIC = auto()
    INSTANT = auto()


@dataclass(frozen=True)
class Playing:
    setup: Setup
    scene: Scene
    upcoming: tuple[Scene, ...] = field(repr=False)
    """Already in the journal, but behind a pause that the voice has yet to reach."""
    step: str
    """Names what undo would take back now."""
    undoable: str | None
    """What that is, in words: "the team"."""
    draft: Draft | None = None
    opened_at: float = 0
    """When the open prompt was first put, by the table's clock."""
    closing: bool = False
    """The last answer has been pressed on a pad, which holds it back for a moment."""


@dataclass(frozen=True)
class Snapshot:
    evening: Evening
    pace: Pace
    playing: Playing | None = None
    pause: Pausing | None = None
    caption: str = ""
    troubles: Mapping[str, str] = field(default_factory=dict)
    """For each device that is out of order, a sentence for the host."""
    address: str = ""
    """Where phones find the table, such as "http://192.168.1.20:8080"."""

    @property
    def game(self) -> Game:
        """The game on the table, or the one that Start would begin."""
        return self.playing.setup.game if self.playing else GAMES[self.evening.game]

    @property
    def in_game(self) -> bool:
        return self.playing is not None and self.playing.scene.outcome is None

    @property
    def night(self) -> bool:
        return self.pause is not None and self.pause.night

    @property
    def draft(self) -> Draft | None:
        return self.playing.draft if self.playing else None

    @property
    def join_link(self) -> str:
        """In capitals, which a QR code packs tighter."""
        return f"{self.address}/J/{self.evening.code}".upper()

    def prompt(self, seat: Viewer) -> Prompt | None:
        return self.playing.scene.prompt(seat) if self.playing else None

    def view(self, seat: Viewer = None) -> Facts:
        """All that this seat, or the public, may see. Its parts are shared: read them only."""
        players = [{"seat": at, "name": name} for at, name in enumerate(self.evening.names, 1)]
        if self.playing:
            return self.playing.scene.view(seat) | {"players": players, "step": self.playing.step}
        return {
            "seat": seat,
            "game": None,
            "board": None,
            "secrets": {},
            "prompt": None,
            "log": [],
            "outcome": None,
            "players": players,
            "step": None,
        }

    def events(self, seat: Viewer = None) -> list[Facts]:
        return list(self.playing.scene.events(seat)) if self.playing else []

    def setup_for(self, game: Game, options: Facts | None = None) -> Setup:
        """A game for those now seated, by default with its remembered options, or why not."""
        if options is None:
            options = self.evening.options.get(game.name, {})
        setup = Setup.read(game, len(self.evening.players), options)
        screenless = [player.name for player in self.evening.players if not player.token]
        if screenless and game.needs_screens(setup.options):
            raise Refused(
                f"Every seat needs a screen for this, and {screenless[0]} has only a pad."
            )
        return setup
