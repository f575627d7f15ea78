"""The moments at which the rules turn to the modules, in the order of a round."""

from collections.abc import Sequence

from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.pieces import Played, Vote
from companion.messages import Seat
from companion.script import Outcome, Script


class Steps:
    """One module's part in one game. It overrides what it needs, and may keep secrets in itself."""

    def __init__(self, board: Board, hidden: Hidden) -> None:
        self.board, self.hidden = board, hidden

    def set_up(self) -> Script[None]:
        """The first leader is known, and nothing has been told."""
        yield from ()

    def before_night(self) -> Script[None]:
        """Everyone has seen their role."""
        yield from ()

    def before_round(self) -> Script[None]:
        """Before a round's first proposal."""
        yield from ()

    def before_proposal(self) -> Script[None]:
        """Before each team is chosen."""
        yield from ()

    def choose_mission(self) -> Script[None]:
        """Before each team too, for a module that lets the leader pick the mission."""
        yield from ()

    def after_proposal(self) -> Script[None]:
        """The team has been chosen."""
        yield from ()

    def before_vote(self, votes: dict[Seat, Vote]) -> Script[None]:
        """Whoever is added to `votes` has voted."""
        yield from ()

    def vetoes_team(self) -> Script[bool]:
        """Whether an approved team is thrown out."""
        yield from ()
        return False

    def before_cards(self, face_up: Played) -> Script[None]:
        """Whoever is added to `face_up` has played."""
        yield from ()

    def before_pile(self, face_down: Played) -> Script[None]:
        """What is left in `face_down` goes into the pile."""
        yield from ()

    def after_result(self) -> Script[Outcome | None]:
        """It may change the result, or end the game at once."""
        yield from ()
        return None

    def after_mission(self) -> Script[None]:
        """Unless it has ended the game."""
        yield from ()

    def last_chance(self, outcome: Outcome) -> Script[Outcome]:
        """A side has won three missions. Returns how the game does end."""
        yield from ()
        return outcome


class AllSteps:
    """Takes each step through every module in play."""

    def __init__(self, modules: Sequence[Steps]) -> None:
        self._modules = modules

    def set_up(self) -> Script[None]:
        for module in self._modules:
            yield from module.set_up()

    def before_night(self) -> Script[None]:
        for module in self._modules:
            yield from module.before_night()

    def before_round(self) -> Script[None]:
        for module in self._modules:
            yield from module.before_round()

    def before_proposal(self) -> Script[None]:
        for module in self._modules:
            yield from module.before_proposal()

    def choose_mission(self) -> Script[None]:
        for module in self._modules:
            yield from module.choose_mission()

    def after_proposal(self) -> Script[None]:
        for module in self._modules:
            yield from module.after_proposal()

    def before_vote(self) -> Script[dict[Seat, Vote]]:
        votes: dict[Seat, Vote] = {}
        for module in self._modules:
            yield from module.before_vote(votes)
        return votes

    def veto_team(self) -> Script[bool]:
        for module in self._modules:
            if (yield from module.vetoes_team()):
                return True
        return False

    def before_cards(self) -> Script[Played]:
        face_up: Played = {}
        for module in self._modules:
            yield from module.before_cards(face_up)
        return face_up

    def before_pile(self, face_down: Played) -> Script[None]:
        for module in self._modules:
            yield from module.before_pile(face_down)

    def after_result(self) -> Script[Outcome | None]:
        for module in self._modules:
            if outcome := (yield from module.after_result()):
                return outcome
        return None

    def after_mission(self) -> Script[None]:
        for module in self._modules:
            yield from module.after_mission()

    def last_chance(self, outcome: Outcome) -> Script[Outcome]:
        for module in self._modules:
            outcome = yield from module.last_chance(outcome)
        return outcome
