"""The Investigator, the investigation and the accusations, in the order of a round."""

from collections.abc import Iterator, Mapping

from companion.games.resistance.board import MISSIONS, Board, Hidden, Looking
from companion.games.resistance.common_steps import give_duty, look
from companion.games.resistance.modules.hunter.cards import (
    CHIEF_FAIL,
    HUNTERS,
    LARGE_TABLE,
    TARGETS,
    Character,
    targets,
)
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role, Side
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.steps import Steps
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.messages import Seat
from companion.script.data import Event, Outcome
from companion.script.debrief import Record
from companion.script.requests import Script
from companion.script.words import announce, ask, ask_seat, offer, pause, say

INVESTIGATOR, TURNED_OVER, ACCUSATION = "investigator", "turned_over", "accusation"
ON_SCREEN, REAL_CARD = "investigation", "loyalty card"
"""What a look is at."""
CHIEFS = Character.RESISTANCE_CHIEF, Character.SPY_CHIEF


class InvestigationWanted(Event, tag="investigation_wanted", frozen=True):
    asker: Seat


class PoseWanted(Event, tag="pose_wanted", frozen=True):
    seat: Seat


class EarlyAccusationOffered(Event, tag="early_accusation_offered", frozen=True):
    pass


class EarlyAccusationPassed(Event, tag="early_accusation_passed", frozen=True):
    pass


class HunterRevealed(Event, tag="hunter_revealed", frozen=True):
    side: Side
    seat: Seat | None
    """With box roles, the companion is not told."""
    early: bool
    again: bool
    """This Hunter has accused before."""


class AccusationWanted(Event, tag="accusation_wanted", frozen=True):
    side: Side
    chooser: Seat


class Accused(Event, tag="accused", frozen=True):
    side: Side
    """The Hunter's."""
    seat: Seat


class AnswerWanted(Event, tag="answer_wanted", frozen=True):
    side: Side
    seat: Seat


class AccusationJudged(Event, tag="accusation_judged", frozen=True):
    side: Side
    seat: Seat
    right: bool


class MissionTurnedOver(Event, tag="mission_turned_over", frozen=True):
    mission: int
    result: Card


class Hunters(Steps):
    def __init__(self, board: Board, hidden: Hidden) -> None:
        super().__init__(board, hidden)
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
                return Outcome(side, ACCUSATION)
            early = False
            yield from self._turn_over()
        return None

    def after_mission(self) -> Script[None]:
        board, dealt = self.board, bool(self.hidden.roles)
        asker = board.leader if self._stands_as is Card.SUCCESS else board.duties[INVESTIGATOR]
        assert asker
        board.team = ()
        yield from say(InvestigationWanted(asker))
        seat = yield from ask_seat(asker, "investigate", board.others(asker))
        answer = (yield from self._answer_of(seat)) if dealt else None
        looking = Looking(asker, seat, ON_SCREEN if dealt else REAL_CARD)
        yield from look(board, self.hidden, looking, answer)

    def _answer_of(self, seat: Seat) -> Script[str]:
        """What an investigation shows. Every target is asked whether to pose, to hide who can."""
        role = self.hidden.roles[seat]
        if Character.DUMMY_AGENT in self.board.options.characters:
            yield from say(PoseWanted(seat))
            pose = yield from ask(seat, "pose", ["truth", "chief"], secret=True)
            if pose == "chief" and role == Character.DUMMY_AGENT:
                role = Character.RESISTANCE_CHIEF
        if role not in CHIEFS:
            return "not_chief"
        return str(role) if self.board.players >= LARGE_TABLE else "chief"

    def _accuses_early(self) -> Script[bool]:
        """Offers an early accusation to everyone, on public facts alone, so as to expose nobody."""
        board, cards = self.board, self.hidden.missions[-1]
        shown = CHIEF_FAIL in cards.values() or CHIEF_FAIL not in board.mission_cards
        if self._accused_early or board.winner or self._stands_as is Card.SUCCESS or not shown:
            return False
        yield from pause(EarlyAccusationOffered())
        pressed = yield from offer(board.seats, "accuse_early", "accuse", anonymous=True)
        self._accused_early = any(map(self._may_accuse_early, pressed))
        if not self._accused_early:
            yield from pause(EarlyAccusationPassed())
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
        board.team, chooser = (), hunter or board.leader
        yield from announce(HunterRevealed(side, hunter, early, bool(named)))
        yield from say(AccusationWanted(side, chooser))
        suspects = [seat for seat in board.seats if seat != hunter and seat not in named]
        seat = yield from ask_seat(chooser, "accuse", suspects)
        named.add(seat)
        yield from announce(Accused(side, seat))
        if roles:
            right = roles[seat] in TARGETS[side]
        else:
            yield from say(AnswerWanted(side, seat))
            right = (yield from ask(seat, "was_chief", ["yes", "no"], secret=True)) == "yes"
        yield from announce(AccusationJudged(side, seat, right))
        # A Hunter who has named everyone has named a Chief, whatever the table answered.
        return right or len(suspects) == 1

    def _turn_over(self) -> Script[None]:
        assert self._stands_as
        result = self.board.results[self.board.mission - 1] = self._stands_as.opposite
        yield from announce(MissionTurnedOver(self.board.mission, result))


def records(proposal: Proposal, event: Event) -> None:
    if isinstance(event, MissionTurnedOver):
        proposal.result = event.result
        if TURNED_OVER in proposal.twists:
            proposal.twists.remove(TURNED_OVER)
        else:
            proposal.twists.append(TURNED_OVER)


def shows(event: Event, options: Options) -> Iterator[tuple[Seat, Role]]:
    if isinstance(event, HunterRevealed) and event.seat:
        yield event.seat, HUNTERS[event.side]
    if isinstance(event, AccusationJudged) and event.right:
        sought = targets(event.side, options)
        if len(sought) == 1:
            yield event.seat, sought[0]


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    judged = [each for each in record.events if isinstance(each, AccusationJudged)]
    return [
        *secret_told("wrongly_accused", (each.seat for each in judged if not each.right)),
        *secret_told("hunted_down", (each.seat for each in judged if each.right)),
    ]
