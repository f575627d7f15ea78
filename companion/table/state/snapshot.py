"""The table at one moment. Listeners read it on their own threads, with no lock."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.games import GAMES
from companion.match.referee import Setup
from companion.match.scene import Prompt, Scene, Viewer
from companion.messages import ENGLISH, Language, Message, msg
from companion.script import Facts, Game, Refused, Seat, Undo
from companion.table.state.cues import ActivePause
from companion.table.state.draft import Draft
from companion.table.state.evening import Evening, Token
from companion.table.state.overlays import Hotspot, Overlay
from companion.table.state.preferences import Pace, Preferences


class Audio(StrEnum):
    """Where the narrator is heard."""

    OFF = auto()
    SPEAKER = auto()
    BROWSER = auto()
    WANTED = auto()
    """Nowhere yet: a page may offer to be the speaker."""


@dataclass(frozen=True)
class Playing:
    setup: Setup
    scene: Scene
    upcoming: tuple[Scene, ...] = field(repr=False)
    """Already in the journal, but behind a pause that the voice has yet to reach."""
    step: str
    """Names what undo would take back now."""
    undoable: Undo | None
    draft: Draft | None = None
    opened_at: float = 0
    """When the open prompt was first put, by the table's clock."""
    last_activity_at: float = 0
    """When it was put, or last had an answer."""
    reminded_at: float = 0
    debrief: Facts | None = field(default=None, repr=False)
    """Once the host has opened it."""
    closing: bool = False
    """The last answer has been pressed on a pad, which holds it back for a moment."""


@dataclass(frozen=True)
class Claim:
    """A device asks the host for a seat. Both screens show the number."""

    number: int
    token: Token = field(repr=False)
    name: str


@dataclass(frozen=True)
class Takeover:
    token: Token = field(repr=False)
    deadline: float
    new_evening: bool


@dataclass(frozen=True)
class Snapshot:
    evening: Evening
    preferences: Preferences
    language: Language = ENGLISH
    """Of the voice, the display and the pages."""
    playing: Playing | None = None
    pause: ActivePause | None = None
    paused_by_host: bool = False
    restored: bool = False
    """The table started up on old seats, and nobody has yet said whether to keep them."""
    roll_call: tuple[Seat, ...] | None = None
    """During one, the seats that have answered, in order."""
    claims: tuple[Claim, ...] = ()
    takeover: Takeover | None = None
    uncovered: Mapping[Token, Seat] = field(default_factory=dict, repr=False)
    """Whose turn it is to hold each shared device."""
    overlay: Overlay | None = None
    caption: Message | None = None
    notice: Message | None = None
    troubles: Mapping[str, Message] = field(default_factory=dict)
    """For each device that is out of order, a sentence for the host."""
    audio: Audio = Audio.OFF
    muted: bool = False
    has_pads: bool = False
    hotspot: Hotspot | None = None
    address: str = ""
    """Where phones find the table, such as "http://192.168.1.20:8080"."""

    @property
    def pace(self) -> Pace:
        return self.preferences.pace

    @property
    def game(self) -> Game:
        """The game on the table, or the one that Start would begin."""
        return self.playing.setup.game if self.playing else GAMES[self.evening.game]

    @property
    def in_game(self) -> bool:
        return self.playing is not None and self.playing.scene.outcome is None

    @property
    def night(self) -> bool:
        return self.pause is not None and self.pause.night and not self.paused_by_host

    @property
    def needs_screens(self) -> bool:
        """Whether the game in play has secrets for its seats."""
        playing = self.playing
        return (
            playing is not None and self.in_game and self.game.needs_screens(playing.setup.options)
        )

    @property
    def open_claims(self) -> list[Claim]:
        evening = self.evening
        return [c for c in self.claims if c.name in evening.names and evening.knows(c.token)]

    @property
    def draft(self) -> Draft | None:
        return self.playing.draft if self.playing else None

    @property
    def join_link(self) -> str:
        """In capitals, which a QR code packs tighter."""
        return f"{self.address}/J/{self.evening.code}".upper()

    @property
    def effective_setup(self) -> Setup:
        """The game in play, or else the next, for as near the number seated as it allows."""
        if self.playing:
            return self.playing.setup
        game, seated = self.game, len(self.evening.players)
        players = min(max(seated, game.players[0]), game.players[-1])
        options = game.read_options(self.evening.options.get(game.name, {}), players)
        return Setup(game, players, options)

    @property
    def glimpsing(self) -> Seat | None:
        """A seat with no screen, which must be shown a secret on the display."""
        for seat, player in enumerate(self.evening.players, 1):
            if not player.token and (prompt := self.prompt(seat)) and prompt.glimpse:
                return seat
        return None

    @property
    def only_option(self) -> int | None:
        """The only seat or number left in a public choice, which therefore has no draft."""
        waiting = self.playing.scene.board["waiting_for"] if self.playing else []
        prompt = self.prompt(waiting[0]) if len(waiting) == 1 else None
        if not prompt or prompt.secret or len(prompt.options) != 1:
            return None
        return prompt.options[0] if isinstance(prompt.options[0], int) else None

    def has_secrets(self, seat: Seat) -> bool:
        """Public knowledge: rules never let the mere having of a secret give one away."""
        return bool(self.view(seat)["secrets"])

    def viewer(self, token: Token | None) -> Viewer:
        """Whose view a device gets. A shared one gets the public's until a seat uncovers it."""
        seats = self.evening.seats_of(token) if token else []
        return seats[0] if len(seats) == 1 else self.uncovered.get(token or "")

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
                msg(
                    "Every seat needs a screen for this, and {name} has only a pad.",
                    name=screenless[0],
                )
            )
        return setup
