"""A game at one moment, and the one exit through which anyone sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from companion.script import Event, Facts, Json, Outcome, Seat, to_facts, to_json
from companion.script.requests import Ask, Pause

LOG_LENGTH = 20

Viewer = Seat | None
"""None is the public."""


@dataclass(frozen=True)
class Prompt:
    id: str
    name: str
    options: list[Json]
    count: int | None
    secret: bool
    answered: bool
    of_seats: bool
    glimpse: str | None = field(repr=False)
    about: Facts = field(repr=False)


@dataclass(frozen=True)
class Scene:
    """Never changes once made. The dicts that it hands out are shared: read them only."""

    game: str
    news: tuple[Event, ...]
    """What was told or said to everyone since the scene before."""
    outcome: Outcome | None
    _board: Facts
    _secrets: Mapping[Viewer, Facts] = field(repr=False)
    _logs: Mapping[Viewer, tuple[Sequence[Facts], int]] = field(repr=False)
    """Each viewer's log, which goes on growing, and its length at this moment."""
    pause: Pause | None = None
    _showing: Facts | None = None
    _ask: Ask | None = field(default=None, repr=False)
    _prompt_ids: Mapping[Seat, str] = field(default_factory=dict, repr=False)
    _answered: frozenset[Seat] = field(default=frozenset(), repr=False)

    def view(self, seat: Viewer = None) -> Facts:
        prompt = self.prompt(seat)
        log, length = self._logs[seat]
        return {
            "seat": seat,
            "game": self.game,
            "board": self.board,
            "secrets": self._secrets.get(seat, {}),
            "prompt": prompt and vars(prompt),
            "log": log[max(0, length - LOG_LENGTH) : length],
            "outcome": self.outcome and vars(self.outcome),
        }

    def with_news(self, news: tuple[Event, ...]) -> "Scene":
        """The same moment, told otherwise."""
        showing = self._showing and self._showing | to_facts(news[-1])
        return replace(self, news=news, _showing=showing)

    def unasked(self) -> "Scene":
        """The same board, with no question put and nothing told."""
        return replace(self, news=(), _ask=None, _answered=frozenset())

    def events(self, seat: Viewer = None) -> Sequence[Facts]:
        log, length = self._logs[seat]
        return log[:length]

    def prompt(self, seat: Viewer) -> Prompt | None:
        if seat is None or self._ask is None or seat not in self._ask.questions:
            return None
        question = self._ask.questions[seat]
        return Prompt(
            id=self._prompt_ids[seat],
            name=self._ask.name,
            options=to_json(question.options),
            count=question.count,
            secret=self._ask.secret,
            answered=seat in self._answered,
            of_seats=question.of_seats,
            glimpse=question.glimpse,
            about=question.about,
        )

    @property
    def disguised_seat(self) -> Seat | None:
        """A secret: the one seat whose question every screen is shown."""
        return next(iter(self._ask.questions)) if self._ask and self._ask.disguised else None

    @cached_property
    def board(self) -> Facts:
        """The game's own board, and what every game's board has."""
        ask = self._ask
        named = ask.questions if ask and not ask.anonymous else ()
        return {
            **self._board,
            "asking": ask and (ask.screen or ask.name),
            "answers_in": len(self._answered),
            "answers_due": ask.answers_due if ask else 0,
            "waiting_for": sorted(seat for seat in named if seat not in self._answered),
            "window": bool(ask and ask.window),
            "showing": self._showing,
        }
