"""Runs one game's script: prompts, answers, views and undo."""

from msgspec import structs

from companion.games import find_game
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.match.scene import Prompt
from companion.messages import Seat, msg, sentences
from companion.script import Facts, Json, Outcome, Refused, to_json


class Match:
    """One game, with no table around it. Whatever raises `Refused` has changed nothing."""

    def __init__(self, game: str, players: int, seed: int | None = None, **options: Json) -> None:
        if seed is not None and type(seed) is not int:
            raise Refused(msg("The seed must be a whole number."))
        self._chance = Chance(seed)
        self._referee = Referee(Setup.read(find_game(game), players, options), self._chance)

    def prompt(self, seat: Seat) -> Prompt | None:
        """What this seat may answer now."""
        prompt = self._referee.scene.prompt(self._seat(seat))
        if prompt is None:
            return None
        return structs.replace(prompt, options=to_json(prompt.options), about=to_json(prompt.about))

    def answer(self, seat: Seat, value: Json) -> None:
        self._referee.answer(self._seat(seat), value)

    def undo(self) -> None:
        """Ask the last settled prompt again, under a new id."""
        self._referee.undo()

    def view(self, seat: Seat | None = None) -> Facts:
        """What this seat may see, or with no seat what everyone may."""
        view: Facts = to_json(self._referee.scene.view(self._viewer(seat)))
        return view

    def events(self, seat: Seat | None = None) -> list[Facts]:
        """Every event that this seat may know, or with no seat the public ones."""
        return [to_json(event) for event in self._referee.scene.events(self._viewer(seat))]

    def suspicion(self, seat: Seat | None = None) -> list[float]:
        """Each seat's chance of being a spy, from the public record or all that one seat knows."""
        viewer = self._viewer(seat)
        return self._referee.scene.suspicion(viewer, self._referee.answers_of(viewer))

    def suggest(self, seat: Seat) -> Json:
        """What a stand-in would answer to this seat's open prompt."""
        seat, setup, scene = self._seat(seat), self._referee.setup, self._referee.scene
        rules = setup.game.stand_in
        if rules and (objections := list(rules.objections(setup.players, setup.options))):
            raise Refused(sentences(*objections))
        chance = self._chance.stream(f"stand-in {seat} after {len(scene.play.events)}")
        return to_json(scene.suggest(seat, None, chance).answer)

    @property
    def outcome(self) -> Outcome | None:
        return self._referee.scene.outcome

    def _viewer(self, seat: Seat | None) -> Seat | None:
        return None if seat is None else self._seat(seat)

    def _seat(self, seat: Seat) -> Seat:
        players = self._referee.setup.players
        if type(seat) is not int or not 1 <= seat <= players:
            raise Refused(
                msg(
                    "There is no seat {seat}: seats run from 1 to {last}.",
                    seat=repr(seat),
                    last=players,
                )
            )
        return seat
