"""A game at one moment, and the one exit through which anyone sees it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from random import Random
from typing import Any

from msgspec import Struct, structs

from companion.messages import Seat, msg
from companion.moments.moment import Moment
from companion.moments.stage import Private, Stage
from companion.moments.talk import Talk
from companion.script import (
    Ask,
    Claim,
    Decision,
    Event,
    Facts,
    Game,
    Json,
    Outcome,
    Pause,
    Play,
    Refused,
    WrongMoment,
    to_facts,
    to_json,
)

LOG_LENGTH = 20

Viewer = Seat | None
"""None is the public."""


class Prompt(Struct, frozen=True):
    """A question that is open to one seat."""

    id: str
    name: str
    options: list[Json]
    count: int | None
    secret: bool
    answered: bool
    of_seats: bool
    glimpse: str | None
    about: Facts

    def __repr__(self) -> str:
        return f"Prompt({self.id!r}, {self.name!r}, {self.options!r}, count={self.count})"


class Progress(Struct, frozen=True):
    """How far the open question has got. All of it is public."""

    answers_in: int = 0
    answers_due: int = 0
    waiting_for: tuple[Seat, ...] = ()
    """Empty where that is a secret."""


@dataclass(frozen=True)
class Still:
    """What stays the same while answers come in, so that it is worked out only once."""

    game: Game = field(repr=False)
    play: Play[Any] = field(repr=False)
    ask: Ask | None = field(repr=False)
    confided: Mapping[Viewer, tuple[Event, ...]] = field(repr=False)
    logs: Mapping[Viewer, tuple[Sequence[Facts], int]] = field(repr=False)
    """Each viewer's log as JSON, which goes on growing, and its length at this moment."""
    moment_at: Callable[[int], Moment | None] = field(repr=False, compare=False)
    """Of the public event in that place."""

    @cached_property
    def stage(self) -> Stage:
        return self.game.stage(self.play)

    @cached_property
    def history(self) -> tuple[Moment, ...]:
        claims = [(after, Moment(record=sentence)) for after, sentence in self.talk.log]
        told = [(at, self.moment_at(at)) for at in range(len(self.play.events))]
        merged = sorted([*claims, *told], key=lambda each: each[0])
        return tuple(moment for _, moment in merged if moment and moment.record)

    @cached_property
    def talk(self) -> Talk:
        return self.game.talk(self.play)

    @cached_property
    def with_claims(self) -> Callable[[tuple[Claim, ...]], "Still"]:
        game, play = self.game, self.play
        ask, confided, logs, moment_at = self.ask, self.confided, self.logs, self.moment_at

        def claimed(claims: tuple[Claim, ...]) -> Still:
            return Still(game, structs.replace(play, claims=claims), ask, confided, logs, moment_at)

        return lru_cache(maxsize=1)(claimed)

    @cached_property
    def private(self) -> Callable[[Viewer], Private]:
        game, play, confided, ask = self.game, self.play, self.confided, self.ask

        def shown_to(seat: Viewer) -> Private:
            if not (seat and ask and seat in ask.questions):
                return game.private(play, confided.get(seat, ()), None)
            own = structs.replace(play, asking=ask.name)
            return game.private(own, confided.get(seat, ()), ask.questions[seat])

        return cache(shown_to)

    @cached_property
    def board(self) -> Facts:
        """The game's own board, and what every game's board has."""
        play = self.play
        showing = to_facts(play.latest) if play.paused else None
        shared = {"asking": play.asking, "window": play.window, "showing": showing}
        return to_facts(play.board) | shared

    @cached_property
    def asked(self) -> dict[Seat, tuple[list[Json], Facts]]:
        """The options of each seat's question, and what it is about, as JSON."""
        questions = self.ask.questions.items() if self.ask else ()
        return {seat: (to_json(q.options), to_json(q.about or {})) for seat, q in questions}

    def having(self, **changes: Any) -> "Still":
        return replace(self, play=structs.replace(self.play, **changes))


@dataclass(frozen=True)
class Scene:
    """Never changes once made. What it hands out is shared: read it only."""

    _still: Still = field(repr=False)
    news: tuple[Event, ...] = field(repr=False)
    """What was told or said to everyone since the scene before."""
    _secrets: Mapping[Viewer, Facts] = field(repr=False)
    pause: Pause | None = None
    _prompt_ids: Mapping[Seat, str] = field(default_factory=dict, repr=False)
    _answered: frozenset[Seat] = field(default=frozenset(), repr=False)

    @property
    def play(self) -> Play[Any]:
        return self._still.play

    @property
    def outcome(self) -> Outcome | None:
        return self._still.play.outcome

    @property
    def stage(self) -> Stage:
        return self._still.stage

    @property
    def history(self) -> tuple[Moment, ...]:
        """The public events that have a sentence for the record, and the claims among them."""
        return self._still.history

    @property
    def talk(self) -> Talk:
        return self._still.talk

    def private(self, seat: Viewer) -> Private:
        return self._still.private(seat)

    def suspicion(self, seat: Viewer, answers: Mapping[str, Sequence[Any]]) -> list[float]:
        """`answers` are that seat's own."""
        game = self._still.game
        if game.suspicion is None:
            raise Refused(msg("{game} has no spies to suspect.", game=game.title))
        return game.suspicion(self.play, seat, self._still.confided.get(seat, ()), answers)

    def suggest(self, seat: Seat, temperament: str | None, chance: Random) -> Decision:
        """What a stand-in would answer, from no more than that seat's own screen is made of."""
        still, rules = self._still, self._still.game.stand_in
        if rules is None:
            raise Refused(msg("{game} has no stand-ins.", game=still.game.title))
        if not (still.ask and seat in still.ask.questions):
            raise WrongMoment(msg("Seat {seat} has nothing to answer now.", seat=seat))
        own = structs.replace(still.play, asking=still.ask.name)
        confided, question = still.confided.get(seat, ()), still.ask.questions[seat]
        temperament = temperament or next(iter(rules.temperaments))
        return rules.decide(own, confided, question, seat, temperament, chance)

    def has_secrets(self, seat: Viewer) -> bool:
        """Public knowledge: rules never let the mere having of a secret give one away."""
        return bool(self._secrets.get(seat))

    @cached_property
    def progress(self) -> Progress:
        ask, answered = self._still.ask, self._answered
        waiting = tuple(seat for seat in self.play.asked if seat not in answered)
        return Progress(len(answered), ask.answers_due if ask else 0, waiting)

    def prompt(self, seat: Viewer) -> Prompt | None:
        ask = self._still.ask
        if seat is None or ask is None or seat not in ask.questions:
            return None
        question, (options, about) = ask.questions[seat], self._still.asked[seat]
        return Prompt(
            id=self._prompt_ids[seat],
            name=ask.name,
            options=options,
            count=question.count,
            secret=ask.secret,
            answered=seat in self._answered,
            of_seats=question.of_seats,
            glimpse=question.glimpse,
            about=about,
        )

    @property
    def disguised_seat(self) -> Seat | None:
        """A secret: the one seat whose question every screen is shown."""
        ask = self._still.ask
        return next(iter(ask.questions)) if ask and ask.disguised else None

    def with_news(self, news: tuple[Event, ...]) -> "Scene":
        """The same moment, told otherwise."""
        still = self._still.having(latest=news[-1]) if news else self._still
        return replace(self, news=news, _still=still)

    def with_claims(self, claims: tuple[Claim, ...]) -> "Scene":
        if claims == self.play.claims:
            return self
        return replace(self, _still=self._still.with_claims(claims))

    def with_unmasking(self, steps: tuple[Event, ...], over: bool) -> "Scene":
        return replace(self, _still=self._still.having(unmasking=steps, unmasked=over))

    def unasked(self) -> "Scene":
        """The same board, with no question put and nothing told."""
        still = replace(self._still.having(asking=None, asked=(), window=False), ask=None)
        return replace(self, news=(), _still=still, _answered=frozenset())

    def view(self, seat: Viewer = None) -> Facts:
        """As the API gives it."""
        prompt, (log, length) = self.prompt(seat), self._still.logs[seat]
        return {
            "seat": seat,
            "game": self._still.game.name,
            "board": self._board,
            "secrets": self._secrets.get(seat, {}),
            "prompt": prompt and structs.asdict(prompt),
            "log": log[max(0, length - LOG_LENGTH) : length],
            "outcome": self.outcome and structs.asdict(self.outcome),
        }

    def events(self, seat: Viewer = None) -> Sequence[Facts]:
        """As the API gives them."""
        log, length = self._still.logs[seat]
        return log[:length]

    @cached_property
    def _board(self) -> Facts:
        return self._still.board | to_facts(self.progress)
