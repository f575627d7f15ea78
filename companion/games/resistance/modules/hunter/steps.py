"""The Investigator, the investigation and the accusations, in the order of a round."""

from dataclasses import dataclass

from companion.games.resistance.board import MISSIONS, Board, Looking
from companion.games.resistance.duties import give_duty
from companion.games.resistance.events import Reason
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.looks import look
from companion.games.resistance.modules.hunter import events
from companion.games.resistance.modules.hunter.cards import (
    CHIEF_FAIL,
    HUNTERS,
    LARGE_TABLE,
    TARGETS,
    Character,
)
from companion.games.resistance.pieces import Card, Side
from companion.games.resistance.steps import Steps
from companion.script import Outcome, Script, Seat, announce, ask, ask_seat, offer, pause, say

INVESTIGATOR = "investigator"
ON_SCREEN, REAL_CARD = "investigation", "loyalty card"
"""What a look is at."""
CHIEFS = Character.RESISTANCE_CHIEF, Character.SPY_CHIEF


@dataclass
class Hunt:
    accusing: Side | None = None
    accused: Seat | None = None


class Hunters(Steps):
    def __init__(self, board: Board, hidden: Hidden) -> None:
        super().__init__(board, hidden)
        self._hunt = board.pieces(Hunt)
        self._named: dict[Side, set[Seat]] = {side: set() for side in Side}
        self._accused_early = False

    @property
    def _stands_as(self) -> Card | None:
        return self.board.results[self.board.mission - 1]

    def after_proposal(self) -> Script[None]:
        board = self.board
        if board.missions_played < len(MISSIONS) - 1:
            at_home = set(board.others(board.leader)) - set(board.team)
            yield from give_duty(board, INVESTIGATOR, at_home)

    def after_result(self) -> Script[Outcome | None]:
        """Each wrong accusation turns the mission over, which may bring on the other Hunter."""
        early = yield from self._accuses_early()
        while side := Side.SPIES if early else self.board.winner:
            if (yield from self._accuse(side, early)):
                return Outcome(side, Reason.ACCUSATION)
            early = False
            yield from self._turn_over()
        return None

    def after_mission(self) -> Script[None]:
        board, dealt = self.board, bool(self.hidden.roles)
        asker = board.leader if self._stands_as is Card.SUCCESS else board.duties[INVESTIGATOR]
        assert asker
        board.team = ()
        yield from say(events.InvestigationWanted(asker))
        seat = yield from ask_seat(asker, "investigate", board.others(asker))
        answer = (yield from self._answer_of(seat)) if dealt else None
        looking = Looking(asker, seat, ON_SCREEN if dealt else REAL_CARD)
        yield from look(board, self.hidden, looking, answer)

    def _answer_of(self, seat: Seat) -> Script[str]:
        """Anyone is asked whether to pose, so that the question tells nothing."""
        role = self.hidden.roles[seat]
        if Character.DUMMY_AGENT in self.board.options.characters:
            yield from say(events.PoseWanted(seat))
            pose = yield from ask(seat, "pose", ["truth", "chief"], secret=True)
            if pose == "chief" and role == Character.DUMMY_AGENT:
                role = Character.RESISTANCE_CHIEF
        if role not in CHIEFS:
            return "not_chief"
        return str(role) if self.board.players >= LARGE_TABLE else "chief"

    def _accuses_early(self) -> Script[bool]:
        """The window opens on public facts alone, and to everyone."""
        board, cards = self.board, self.hidden.missions[-1]
        shown = CHIEF_FAIL in cards.values() or CHIEF_FAIL not in board.mission_cards
        if self._accused_early or board.winner or self._stands_as is Card.SUCCESS or not shown:
            return False
        yield from pause(events.EarlyAccusationOffered())
        pressed = yield from offer(board.seats, "accuse_early", "accuse", anonymous=True)
        self._accused_early = any(map(self._may_accuse_early, pressed))
        if not self._accused_early:
            yield from pause(events.EarlyAccusationPassed())
        return self._accused_early

    def _may_accuse_early(self, seat: Seat) -> bool:
        hidden = self.hidden
        if not hidden.roles:
            return hidden.sides.get(seat, Side.SPIES) is Side.SPIES
        by_chiefs = {hidden.missions[-1].get(at) for at in hidden.holders(Character.SPY_CHIEF)}
        return hidden.roles[seat] == Character.SPY_HUNTER and bool(
            by_chiefs & {Card.FAIL, CHIEF_FAIL}
        )

    def _accuse(self, side: Side, early: bool) -> Script[bool]:
        board, roles, named = self.board, self.hidden.roles, self._named[side]
        hunter = min(self.hidden.holders(HUNTERS[side]), default=None)
        board.team, self._hunt.accusing, chooser = (), side, hunter or board.leader
        yield from announce(events.HunterRevealed(side, hunter, early, bool(named)))
        yield from say(events.AccusationWanted(side, chooser))
        suspects = [seat for seat in board.seats if seat != hunter and seat not in named]
        seat = self._hunt.accused = yield from ask_seat(chooser, "accuse", suspects)
        named.add(seat)
        yield from announce(events.Accused(side, seat))
        if roles:
            right = roles[seat] in TARGETS[side]
        else:
            yield from say(events.AnswerWanted(side, seat))
            right = (yield from ask(seat, "was_chief", ["yes", "no"], secret=True)) == "yes"
        yield from announce(events.AccusationJudged(side, seat, right))
        self._hunt.accusing = self._hunt.accused = None
        # A Hunter who has named everyone has named a Chief, whatever the table answered.
        return right or len(suspects) == 1

    def _turn_over(self) -> Script[None]:
        assert self._stands_as
        result = self.board.results[self.board.mission - 1] = self._stands_as.opposite
        yield from announce(events.MissionTurnedOver(self.board.mission, result))
