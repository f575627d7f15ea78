"""What the Hunter module can make happen. All of it is public."""

from dataclasses import dataclass

from companion.games.resistance.pieces import Card, Side
from companion.script import Event, Seat


@dataclass(frozen=True)
class InvestigationWanted(Event, name="investigation_wanted"):
    asker: Seat


@dataclass(frozen=True)
class PoseWanted(Event, name="pose_wanted"):
    seat: Seat


@dataclass(frozen=True)
class EarlyAccusationOffered(Event, name="early_accusation_offered"):
    pass


@dataclass(frozen=True)
class EarlyAccusationPassed(Event, name="early_accusation_passed"):
    pass


@dataclass(frozen=True)
class HunterRevealed(Event, name="hunter_revealed"):
    side: Side
    seat: Seat | None
    """With box roles, the companion is not told."""
    early: bool
    again: bool
    """This Hunter has accused before."""


@dataclass(frozen=True)
class AccusationWanted(Event, name="accusation_wanted"):
    side: Side
    chooser: Seat


@dataclass(frozen=True)
class Accused(Event, name="accused"):
    side: Side
    """The Hunter's."""
    seat: Seat


@dataclass(frozen=True)
class AnswerWanted(Event, name="answer_wanted"):
    side: Side
    seat: Seat


@dataclass(frozen=True)
class AccusationJudged(Event, name="accusation_judged"):
    side: Side
    seat: Seat
    right: bool


@dataclass(frozen=True)
class MissionTurnedOver(Event, name="mission_turned_over"):
    mission: int
    result: Card
