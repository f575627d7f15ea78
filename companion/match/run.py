"""One pass through a script. A generator cannot go back, so undo makes a new run."""

from collections import Counter
from functools import cache
from typing import Any

from msgspec import Struct

from companion.match.chance import Chance
from companion.match.copies import copy_of
from companion.match.scene import Scene, Still, Viewer
from companion.messages import Seat
from companion.script import Event, Facts, Game, Outcome, Play, to_facts
from companion.script.requests import Ask, Audience, Pause, Roll, Say, Shuffle, Tell


class Told(Struct, frozen=True):
    """An event as the journal keeps it."""

    to: Seat | str
    """A seat, "everyone" or "debrief"."""
    event: Facts


class Run:
    def __init__(
        self, game: Game, players: int, options: dict[str, Any], number: int, chance: Chance
    ) -> None:
        self._game, self._number = game, number
        self._board, self._script = game.set_up(players, options)
        self._chance = chance
        self._draws: Counter[str] = Counter()
        self._logs: dict[Viewer, list[Facts]] = {
            viewer: [] for viewer in (None, *range(1, players + 1))
        }
        self._secrets: dict[Viewer, Facts] = {}
        self._confided: dict[Viewer, tuple[Event, ...]] = {}
        public: list[Event] = []
        self._public = public
        self._moment_at = cache(lambda at: game.describe(public[at], options))
        self._news: list[Event] = []
        self._latest: Event | None = None
        self.told: list[Told] = []
        self.ask: Ask | None = None
        self.looked = False
        """Whether someone has had a private look since the script was last resumed."""
        self.unseen = False
        """Whether it has only gone on to another question behind the same screen."""
        self._shown: object = None

    def resume(self, answers: dict[Seat, Any] | None) -> list[Scene]:
        """Run on to the next question or the end: a scene for each pause, and one for there."""
        scenes: list[Scene] = []
        reply: Any = answers
        screen = self.ask and self.ask.screen
        self.ask, self.looked, self.unseen = None, False, False
        while True:
            try:
                request = self._script.send(reply)
            except StopIteration as end:
                return [*scenes, self._scene(outcome=end.value)]
            reply = None
            match request:
                case Ask():
                    self.ask = request
                    self.unseen = bool(screen and screen == request.screen) and not (
                        scenes or self._news
                    )
                    return [*scenes, self._scene()]
                case Pause():
                    scenes.append(self._scene(pause=request))
                case Tell(event, to):
                    self._tell(event, to)
                case Say(event):
                    self._news.append(event)
                case Shuffle() | Roll():
                    self._draws[request.name] += 1
                    reply = self._chance.draw(request, self._draws[request.name])

    def _tell(self, event: Event, to: Audience | Seat) -> None:
        facts = to_facts(event)
        self.told.append(Told(to.name.lower() if isinstance(to, Audience) else to, facts))
        if to is Audience.EVERYONE:
            self._news.append(event)
            self._public.append(event)
            for log in self._logs.values():
                log.append(facts)
        elif to is not Audience.DEBRIEF:
            self.looked = True
            self._logs[to].append(facts)
            self._confided = {**self._confided, to: (*self._confided.get(to, ()), event)}
            learnt = {name: value for name, value in facts.items() if name != "event"}
            self._secrets = {**self._secrets, to: self._secrets.get(to, {}) | learnt}

    def _scene(self, pause: Pause | None = None, outcome: Outcome | None = None) -> Scene:
        news, self._news = tuple(self._news), []
        logs = {viewer: (log, len(log)) for viewer, log in self._logs.items()}
        self._shown = self._shown if self.unseen else copy_of(self._board)
        self._latest, ask = news[-1] if news else self._latest, self.ask
        play = Play(
            self._shown,
            self._number,
            tuple(self._public),
            self._latest,
            paused=bool(pause),
            asking=(ask.screen or ask.name) if ask else None,
            asked=tuple(sorted(ask.questions)) if ask and not ask.anonymous else (),
            window=bool(ask and ask.window),
            outcome=outcome,
        )
        still = Still(self._game, play, ask, self._confided, logs, self._moment_at)
        return Scene(still, news, self._secrets, pause)
