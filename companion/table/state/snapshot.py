"""The table at one moment. Listeners read it on their own threads, with no lock."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

from companion.games import DEFAULT_GAME, GAMES
from companion.match.referee import Setup
from companion.match.scene import Prompt, Scene, Viewer
from companion.messages import ENGLISH, Language, Message, Theme, msg
from companion.script import Facts, Game, Refused, Seat, SeatChoice, Undo
from companion.script.debrief import Marking
from companion.table.state.cues import ActivePause
from companion.table.state.draft import Draft
from companion.table.state.evening import MOST_SEATS, Evening, Player, Token
from companion.table.state.names import likeness
from companion.table.state.overlays import Hotspot, Overlay, is_offline
from companion.table.state.preferences import Pace, Preferences
from companion.table.state.presentation import Presentation, Subject
from companion.table.state.requests import Claim, PageRequest, Takeover
from companion.table.state.standings import Standings


class Audio(StrEnum):
    """Where the narrator is heard."""

    OFF = auto()
    SPEAKER = auto()
    BROWSER = auto()
    WANTED = auto()
    """Nowhere yet: a page may offer to be the speaker."""


class Radio(StrEnum):
    """Bluetooth, for wireless pads."""

    NONE = auto()
    IDLE = auto()
    SEARCHING = auto()


@dataclass(frozen=True)
class Playing:
    setup: Setup
    scene: Scene
    upcoming: tuple[Scene, ...] = field(repr=False)
    """Already in the journal, but behind a pause that the voice has yet to reach."""
    step: str
    """Names what undo would take back now."""
    undoable: Undo | None
    names: tuple[str, ...]
    """Of those who play it, seat by seat. The evening's seats may change once it is over."""
    draft: Draft | None = None
    opened_at: float = 0
    """When the open prompt was first put, by the table's clock."""
    last_activity_at: float = 0
    """When it was put, or last had an answer."""
    reminded_at: float = 0
    debrief: Facts | None = field(default=None, repr=False)
    """Once the host has opened it."""
    unmasking: Presentation | None = field(default=None, repr=False)
    decoys_sent: frozenset[Token] = field(default=frozenset(), repr=False)
    """The devices that have answered a disguised question which was not theirs."""

    @property
    def closing(self) -> bool:
        """Every answer is in, and for a moment can still be changed."""
        return bool(0 < self.scene.board["answers_in"] == self.scene.board["answers_due"])


@dataclass(frozen=True)
class Snapshot:
    evening: Evening
    preferences: Preferences
    language: Language = ENGLISH
    """Of the voice, the display and the table page."""
    playing: Playing | None = None
    pause: ActivePause | None = None
    paused_by_host: bool = False
    restored: bool = False
    """The table started up on old seats, and nobody has yet said whether to keep them."""
    evening_in_doubt: bool = False
    """Time has passed since the last game, and the table cannot tell how much."""
    roll_call: tuple[Seat, ...] | None = None
    """During one, the seats that have answered, in order."""
    claims: tuple[Claim, ...] = ()
    takeover: Takeover | None = None
    page_request: PageRequest | None = None
    uncovered: Mapping[Token, Seat] = field(default_factory=dict, repr=False)
    """Whose turn it is to hold each shared device."""
    covered: frozenset[Token] = field(default=frozenset(), repr=False)
    """Devices with one seat whose player has covered them."""
    last_finished: int | None = None
    """The number of the latest game that the table has seen end."""
    last_unsealed: bool = False
    last_marking: Marking | None = None
    """If its roles came from the box."""
    standings: Standings = field(default_factory=Standings)
    known_names: tuple[str, ...] = ()
    """Of everyone who has played here, latest first."""
    hints_given: frozenset[str] = frozenset()
    """What the voice has explained this evening."""
    overlay: Overlay | None = None
    caption: Message | None = None
    notice: Message | None = None
    troubles: Mapping[str, Message] = field(default_factory=dict)
    """For each device that is out of order, a sentence for the host."""
    audio: Audio = Audio.OFF
    muted: bool = False
    has_pads: bool = False
    radio: Radio = Radio.NONE
    hotspot: Hotspot | None = None
    address: str = ""
    """Where phones find the table, such as "http://192.168.1.20:8080"."""
    other_addresses: tuple[str, ...] = ()
    chosen_address: str | None = None
    """The host's choice, which holds whenever the machine has that address."""
    network_news: Message | None = None

    @cached_property
    def theme(self) -> Theme | None:
        return (self.pause.setup if self.pause else self.effective_setup).theme

    @property
    def themed(self) -> Language:
        return self.language.themed(self.theme)

    @property
    def offline(self) -> bool:
        return is_offline(self.address)

    @property
    def pace(self) -> Pace:
        return self.preferences.pace

    @property
    def game(self) -> Game:
        """The game on the table, or the one that Start would begin."""
        return self.playing.setup.game if self.playing else self.next_game

    @property
    def next_game(self) -> Game:
        return GAMES[self.evening.game]

    @cached_property
    def players(self) -> tuple[Player, ...]:
        """The seats of the game on the table, even if left since it ended; then any latecomers."""
        if not self.playing or self.playing.names == self.evening.names:
            return self.evening.players
        seated = {likeness(player.name): player for player in self.evening.players}
        played = [seated.pop(likeness(name), Player(name)) for name in self.playing.names]
        return *played, *seated.values()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def regulars(self) -> list[str]:
        """Those who have played here under a name of their own, and are not at the table yet."""
        here = [player.name for player in self.evening.everyone]
        taken = set(map(likeness, (*here, *map(self.pad_name, range(1, MOST_SEATS + 1)))))
        return [name for name in self.known_names if likeness(name) not in taken]

    def pad_name(self, number: int) -> str:
        """What a pad's seat is called until it has a name."""
        return self.language.render(msg("Pad {number}", number=number))

    @property
    def publicly_asked(self) -> Sequence[Seat]:
        """Those whom everyone knows to be asked. A mission's team is, though not by name."""
        if not self.playing:
            return ()
        board = self.playing.scene.board
        if board["answers_due"] == (players := self.playing.setup.players):
            return board["waiting_for"] or range(1, players + 1)
        seats: Sequence[Seat] = board["team"] if board["asking"] == "card" else ()
        return board["waiting_for"] or seats

    @property
    def wants_screens_on(self) -> bool:
        busy = self.pause is not None or (self.in_game and not self.restored)
        return busy and self.preferences.awake

    @property
    def in_game(self) -> bool:
        return self.playing is not None and self.playing.scene.outcome is None

    @property
    def asking_if_same_evening(self) -> bool:
        """A table that is playing is not asked."""
        return self.evening_in_doubt and (self.restored or not self.in_game)

    @property
    def night(self) -> bool:
        return self.pause is not None and self.pause.night and not self.paused_by_host

    @property
    def lesson(self) -> Presentation | None:
        return self._presenting(Subject.LESSON)

    @property
    def unmasking(self) -> Presentation | None:
        """As far as the voice has told it. Once over, it stays up."""
        told = self.playing.unmasking if self.playing else None
        return self._presenting(Subject.UNMASKING) or (told and told.finished())

    def _presenting(self, subject: Subject) -> Presentation | None:
        presentation = self.pause.presentation if self.pause else None
        return presentation if presentation and presentation.subject is subject else None

    @cached_property
    def evidence(self) -> Facts:
        return self.game.evidence(self.playing.scene.board, self.events()) if self.playing else {}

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
    def undoable(self) -> Undo | None:
        """A game can be taken back only while its own players have the seats, and nobody else."""
        playing, evening = self.playing, self.evening
        same_seats = playing and not evening.reseated and playing.names == evening.names
        return playing.undoable if playing and same_seats else None

    @property
    def draft(self) -> Draft | None:
        return self.playing.draft if self.playing else None

    @property
    def join_link(self) -> str:
        """In capitals, which a QR code packs tighter, but for the scheme: cameras need it small."""
        scheme, colon, rest = self.address.partition(":")
        return scheme + f"{colon}{rest}/J/{self.evening.code}".upper()

    @property
    def effective_setup(self) -> Setup:
        return self.playing.setup if self.playing else self.next_setup

    @cached_property
    def next_setup(self) -> Setup:
        """What Start would begin, for as near the number seated as the game allows."""
        game, seated = self.next_game, len(self.evening.with_latecomers().players)
        players = min(max(seated, game.players[0]), game.players[-1])
        options = game.read_options(self.chosen_options(game), players)
        return Setup(game, players, options, (self.last_finished or 0) + 1)

    @property
    def night_setup(self) -> Setup:
        """For a night with no game: as it last was, or else as the lobby has it."""
        game, stored = DEFAULT_GAME, self.evening.night_setup
        players = stored.get("players", len(self.evening.players))
        players = min(max(players, game.players[0]), game.players[-1])
        chosen = stored.get("options", self.evening.options.get(game.name, {}))
        options = {name: chosen[name] for name in game.night_options if name in chosen}
        return Setup(game, players, game.read_options(options, players))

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

    def is_covered(self, token: Token | None) -> bool:
        """A shared device is, until a seat uncovers it."""
        if token and len(self.evening.seats_of(token)) > 1:
            return token not in self.uncovered
        return token in self.covered

    def viewer(self, token: Token | None) -> Viewer:
        """Whose view a device gets. A covered one gets the public's."""
        if not token or self.is_covered(token):
            return None
        own = (seat for seat, player in enumerate(self.players, 1) if player.token == token)
        return self.uncovered.get(token) or next(own, None)

    def prompt(self, seat: Viewer) -> Prompt | None:
        return self.playing.scene.prompt(seat) if self.playing else None

    def screen_prompt(self, token: Token | None) -> Prompt | None:
        """A hidden seat's question, alike on every seated device."""
        playing = self.playing
        prompt = playing and self.prompt(playing.scene.disguised_seat)
        if not (playing and prompt and token and self.evening.seats_of(token)):
            return None
        return replace(prompt, id=f"any.{playing.step}", answered=token in playing.decoys_sent)

    def view(self, seat: Viewer = None) -> Facts:
        """All that this seat, or the public, may see. Its parts are shared: read them only."""
        players = [{"seat": at, "name": name} for at, name in enumerate(self.names, 1)]
        if self.playing:
            view = self.playing.scene.view(self._in_the_game(seat))
            return view | {"seat": seat, "players": players, "step": self.playing.step}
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
        return list(self.playing.scene.events(self._in_the_game(seat))) if self.playing else []

    def _in_the_game(self, seat: Viewer) -> Viewer:
        """Once seats have changed hands, a finished game shows nobody its secrets."""
        played = self.playing and seat and seat <= self.playing.setup.players
        return seat if played and not self.evening.reseated else None

    def chosen_options(self, game: Game) -> Facts:
        """What the host last set, over the defaults of the lobby and the pads."""
        offered = {option.name for option in game.options if isinstance(option, SeatChoice)}
        seats = enumerate(self.evening.players[: game.players[-1]], 1)
        chosen = {p.chosen_as: seat for seat, p in seats if p.chosen_as and p.chosen_as in offered}
        return game.table_defaults | self.evening.options.get(game.name, {}) | chosen

    def setup_for(self, game: Game, options: Facts | None = None) -> Setup:
        """A game for those now seated, by default with its remembered options, or why not."""
        if options is None:
            options = self.chosen_options(game)
        players = replace(self.evening, game=game.name).with_latecomers().players
        setup = Setup.read(game, len(players), options)
        screenless = [player.name for player in players if not player.token]
        if screenless and game.needs_screens(setup.options):
            raise Refused(
                msg(
                    "Every seat needs a screen for this, and {name} has only a pad.",
                    name=screenless[0],
                )
            )
        return setup
