"""One pass through a script. A generator cannot go back, so undo makes a new run."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from companion.match.chance import Chance
from companion.match.scene import Scene, Viewer
from companion.script import Event, Facts, Game, Outcome, Seat, to_facts
from companion.script.requests import Ask, Audience, Pause, Roll, Say, Shuffle, Tell


@dataclass(frozen=True)
class Told:
    """An event as the journal keeps it."""

    to: Seat | str
    """A seat, "everyone" or "debrief"."""
    event: Facts


class Run:
    def __init__(self, game: Game, players: int, options: dict[str, Any], chance: Chance) -> None:
        self._game = game
        self._board, self._script = game.set_up(players, options)
        self._chance = chance
        self._draws: Counter[str] = Counter()
        self._logs: dict[Viewer, list[Facts]] = {
            viewer: [] for viewer in (None, *range(1, players + 1))
        }
        self._secrets: dict[Viewer, Facts] = {}
        self._news: list[Event] = []
        self.told: list[Told] = []
        self.ask: Ask | None = None
        self.looked = False
        """Whether someone has had a private look since the script was last resumed."""
        self.unseen = False
        """Whether it has only gone on to another question behind the same screen."""
        self._shown: Facts = {}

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
            for log in self._logs.values():
                log.append(facts)
        elif to is not Audience.DEBRIEF:
            self.looked = True
            self._logs[to].append(facts)
            learnt = {name: value for name, value in facts.items() if name != "event"}
            self._secrets = {**self._secrets, to: self._secrets.get(to, {}) | learnt}

    def _scene(self, pause: Pause | None = None, outcome: Outcome | None = None) -> Scene:
        news, self._news = tuple(self._news), []
        logs = {viewer: (log, len(log)) for viewer, log in self._logs.items()}
        board = self._shown = self._shown if self.unseen else to_facts(self._board)
        showing = to_facts(news[-1]) if pause else None
        return Scene(
            self._game.name, news, outcome, board, self._secrets, logs, pause, showing, self.ask
        )
