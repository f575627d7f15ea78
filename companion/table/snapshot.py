"""The table at one moment. Listeners read it on their own threads, with no lock."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import structs

from companion.games import DEFAULT_GAME, GAMES
from companion.match.referee import Setup
from companion.match.scene import Prompt, Viewer
from companion.messages import ENGLISH, Language, Message, Seat, Theme, msg
from companion.moments.moment import Moment
from companion.moments.stage import Private, Stage
from companion.moments.talk import Topic
from companion.script import Facts, Game, Undo
from companion.script.game import Box
from companion.table.cues import ActivePause, Overlay
from companion.table.machine.state import MachineState
from companion.table.play.playing import Draft, Playing, Presentation, Subject
from companion.table.play.standings import Past
from companion.table.preferences import Pace, Preferences
from companion.table.seating.evening import Evening, Player, SeatClaim, Token
from companion.table.seating.names import STAND_INS, name_key
from companion.table.seating.next_game import chosen_options, next_seating
from companion.table.seating.rotation import Rotation
from companion.table.seating.state import Seating


@dataclass(frozen=True)
class Snapshot:
    evening: Evening = field(default_factory=Evening)
    preferences: Preferences = field(default_factory=Preferences)
    language: Language = ENGLISH
    """Of the voice, the display and the table page."""
    seating: Seating = field(default_factory=Seating)
    machine: MachineState = field(default_factory=MachineState)
    past: Past = field(default_factory=Past)
    playing: Playing | None = None
    pause: ActivePause | None = None
    paused_by_host: bool = False
    hints_given: frozenset[str] = frozenset()
    """What the voice has explained this evening."""
    overlay: Overlay | None = None
    caption: Message | None = None
    notice: Message | None = None

    @cached_property
    def theme(self) -> Theme | None:
        return (self.pause.setup if self.pause else self.effective_setup).theme

    @property
    def themed(self) -> Language:
        return self.language.themed(self.theme)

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
        """The seats of the game on the table, even if left since it ended; then any taken since."""
        if not self.playing or self.playing.names == self.evening.names:
            return self.evening.players
        seated = {name_key(player.name): player for player in self.evening.players}
        played = [seated.pop(name_key(name), Player(name)) for name in self.playing.names]
        return *played, *seated.values()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @cached_property
    def regulars(self) -> list[str]:
        """Those who have played here under a name of their own, and are not at the table yet."""
        here = [player.name for player in self.evening.everyone]
        taken = set(map(name_key, here))
        away = (name for name in self.past.known_names if name_key(name) not in taken)
        return [name for name in away if not self.is_stock_name(name)]

    def pad_name(self, number: int) -> str:
        """What a pad's seat is called until it has a name."""
        return self.language.render(msg("Pad {number}", number=number))

    def guest_name(self, number: int) -> str:
        """What someone with neither a name nor a pad of their own is called."""
        return self.language.render(msg("Guest {number}", number=number))

    def is_stock_name(self, name: str) -> bool:
        """Whether it is one that the table gives to those who have given none."""
        numbers = map(int, re.findall("[0-9]+", name))
        stock = (
            called(number) for number in numbers for called in (self.pad_name, self.guest_name)
        )
        return name_key(name) in map(name_key, stock)

    @cached_property
    def rotation(self) -> Rotation:
        return next_seating(self.evening, self.next_game)

    @property
    def wants_screens_on(self) -> bool:
        busy = self.pause is not None or (self.in_game and not self.seating.restored)
        return busy and self.preferences.awake

    @property
    def in_game(self) -> bool:
        return self.playing is not None and self.playing.scene.outcome is None

    @property
    def live_game(self) -> int | None:
        """The number of the game in play, whose end may be saved but not yet heard."""
        return self.evening.game_on_table if self.in_game else None

    @property
    def asking_if_same_evening(self) -> bool:
        """Whether to ask if this is still the same evening. It is never asked during play."""
        return self.seating.evening_in_doubt and (self.seating.restored or not self.in_game)

    @property
    def night(self) -> bool:
        return self.pause is not None and self.pause.night and not self.paused_by_host

    @property
    def eyes_closed(self) -> bool:
        return self.night or self.glimpsing is not None

    @property
    def takes_claims(self) -> bool:
        return self.in_game and not (self.eyes_closed or self.paused_by_host or self.lesson)

    @property
    def lesson(self) -> Presentation | None:
        return self._presenting(Subject.LESSON)

    @cached_property
    def lesson_moment(self) -> Moment | None:
        if not (self.pause and self.lesson):
            return None
        return self.pause.setup.game.describe(self.lesson.shown[-1], self.pause.setup.options)

    @property
    def unmasking(self) -> Presentation | None:
        """As far as the voice has told it. Once over, it stays up."""
        told = self.playing.unmasking if self.playing else None
        return self._presenting(Subject.UNMASKING) or (told and told.finished())

    def _presenting(self, subject: Subject) -> Presentation | None:
        presentation = self.pause.presentation if self.pause else None
        return presentation if presentation and presentation.subject is subject else None

    @cached_property
    def stage(self) -> Stage | None:
        """The game on the table, with as much of its unmasking as has been told."""
        if not self.playing:
            return None
        scene, told = self.playing.scene, self.unmasking
        return (scene.with_unmasking(told.shown, told.over) if told else scene).stage

    @property
    def needs_screens(self) -> bool:
        """Whether the game in play has secrets for its seats."""
        playing = self.playing
        return (
            playing is not None and self.in_game and self.game.needs_screens(playing.setup.options)
        )

    @property
    def open_claims(self) -> list[SeatClaim]:
        evening = self.evening
        return [c for c in self.seating.claims if evening.find(c.name) and evening.knows(c.token)]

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
    def reason(self) -> Message | None:
        """What a stand-in has said of the last thing that it did in the open."""
        return self.playing.reason if self.playing else None

    @property
    def join_link(self) -> str:
        """In capitals, which a QR code packs tighter, but for the scheme: cameras need it small."""
        scheme, colon, rest = self.machine.address.partition(":")
        return scheme + f"{colon}{rest}/J/{self.evening.code}".upper()

    @property
    def effective_setup(self) -> Setup:
        return self.playing.setup if self.playing else self.next_setup

    @cached_property
    def next_setup(self) -> Setup:
        """What Start would begin, for as near the number seated as the game allows."""
        game, seated = self.next_game, len(self.rotation.evening.players)
        players = min(max(seated, game.players[0]), game.players[-1])
        options = game.read_options(chosen_options(self.evening, game), players)
        return Setup(game, players, options, (self.past.last_finished or 0) + 1)

    @property
    def night_setup(self) -> Setup:
        """For a night with no game: as it last was, or else as the lobby has it."""
        game, stored = DEFAULT_GAME, self.evening.night_setup
        players = stored.players or len(self.evening.players)
        players = min(max(players, game.players[0]), game.players[-1])
        chosen = stored.options or self.evening.options.get(game.name, {})
        options = {name: chosen[name] for name in game.night_options if name in chosen}
        return Setup(game, players, game.read_options(options, players))

    def box_for(self, setup: Setup) -> Box | None:
        """None while the table has still to be asked. Options that name another box answer it."""
        boxes = setup.game.boxes[0 if self.evening.box else 1 :]
        return next((box for box in boxes if box.options.items() <= setup.options.items()), None)

    @property
    def glimpsing(self) -> Seat | None:
        """A seat with no screen, which must be shown a secret on the display."""
        for seat, player in enumerate(self.evening.players, 1):
            if not player.token and (prompt := self.prompt(seat)) and prompt.glimpse:
                return seat
        return None

    def has_secrets(self, seat: Seat) -> bool:
        return self.playing is not None and self.playing.scene.has_secrets(self._in_the_game(seat))

    def private(self, seat: Viewer) -> Private | None:
        """What this seat alone is shown."""
        own = self._in_the_game(seat)
        return self.playing.scene.private(own) if self.playing and own else None

    def is_covered(self, token: Token | None) -> bool:
        """Whether it hides its secrets. A shared device does, until a seat uncovers it."""
        if token and len(self.evening.seats_of(token)) > 1:
            return token not in self.seating.uncovered
        return token in self.seating.covered

    def viewer(self, token: Token | None) -> Viewer:
        """Whose view a device gets. A covered one gets the public's."""
        if not token or self.is_covered(token):
            return None
        own = (seat for seat, player in enumerate(self.players, 1) if player.token == token)
        return self.seating.uncovered.get(token) or next(own, None)

    def prompt(self, seat: Viewer) -> Prompt | None:
        return self.playing.scene.prompt(seat) if self.playing else None

    def screen_prompt(self, token: Token | None) -> Prompt | None:
        """The question of a seat whose owner is secret. Every seated device gets the same one."""
        playing = self.playing
        prompt = playing and self.prompt(playing.scene.disguised_seat)
        if not (playing and prompt and token and self.evening.seats_of(token)):
            return None
        return structs.replace(
            prompt, id=f"any.{playing.step}", answered=token in playing.decoys_sent
        )

    def view(self, seat: Viewer = None) -> Facts:
        """For the API: all that this seat, or the public, may see. Read it only."""
        players = [
            {"seat": at, "name": name} | ({"stand_in": True} if name in STAND_INS else {})
            for at, name in enumerate(self.names, 1)
        ]
        if self.playing:
            view = self.playing.scene.view(self._in_the_game(seat))
            claims = [topic_facts(topic) for topic in self.playing.scene.talk.shown]
            return view | {
                "seat": seat,
                "players": players,
                "step": self.playing.step,
                "claims": claims,
            }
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
            "claims": [],
        }

    def events(self, seat: Viewer = None) -> list[Facts]:
        return list(self.playing.scene.events(self._in_the_game(seat))) if self.playing else []

    def _in_the_game(self, seat: Viewer) -> Viewer:
        """Once seats have changed hands, a finished game shows nobody its secrets."""
        played = self.playing and seat and seat <= self.playing.setup.players
        return seat if played and not self.evening.reseated else None


def topic_facts(topic: Topic) -> Facts:
    return {
        "seat": topic.seat,
        "look": topic.look,
        "target": topic.target,
        "options": [each.key for each in topic.options],
        "said": topic.said and topic.said.key,
        "revised": topic.revised,
    }
