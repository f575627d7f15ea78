"""With a Commander in play, the spies get one guess before the Resistance wins."""

from collections.abc import Iterator, Mapping

from companion.games.resistance.board import Hidden
from companion.games.resistance.modules.characters.cards import LOVERS_CHOSEN, Character
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import Role, Side, beside
from companion.games.resistance.steps import Steps
from companion.messages import Seat, msg
from companion.script import Undo
from companion.script.data import Event, Outcome
from companion.script.debrief import Record
from companion.script.options import Choice
from companion.script.requests import Script
from companion.script.words import announce, ask, ask_seat, roll, say

ANY_SPY = "any"
DUTY = msg("This spy has the last word on whom the spies name.")
CANDIDATES = {
    "false_commander": msg("False Commander"),
    "deep_cover": msg("Deep Cover"),
    "blind_spy": msg("Blind Spy"),
    "spy_reverser": msg("Spy Reverser"),
    "spy_rogue": msg("Spy Rogue"),
}
ASSASSIN = Choice(
    "assassin",
    msg("Assassin"),
    {ANY_SPY: (msg("Any spy"), msg("A spy with no character, if there is one."))}
    | {role: (title, DUTY) for role, title in CANDIDATES.items()},
    {role: beside(role) for role in CANDIDATES},
    applies=lambda options: beside(Character.COMMANDER)(options) and beside(*CANDIDATES)(options),
)
UNDO_GUESS = Undo(
    msg("Take back the spies' guess"), msg("The host has taken back the spies' guess.")
)
UNDO_ANSWER = Undo(
    msg("Take back the answer to the spies' guess"),
    msg("The host has taken back the answer to the spies' guess."),
)


class NameWanted(Event, tag="name_wanted", frozen=True):
    scribe: Seat | None
    """With box roles, who enters the spies' choice."""


class SuspectNamed(Event, tag="suspect_named", frozen=True):
    seat: Seat


class ConfessionWanted(Event, tag="confession_wanted", frozen=True):
    seat: Seat


class ShotFired(Event, tag="shot_fired", frozen=True):
    seat: Seat
    hit: bool


class ShotRecalled(Event, tag="shot_recalled", frozen=True):
    named: Seat
    hit: bool
    assassin: Seat | None
    """Known only with dealt roles."""
    commander: Seat | None


class Assassination(Steps):
    def last_chance(self, outcome: Outcome) -> Script[Outcome]:
        if outcome.winner != Side.RESISTANCE or not self.is_due():
            return outcome
        board, hidden = self.board, self.hidden
        board.team, dealt = (), board.options.roles is Roles.DEALT
        chooser = (yield from assassin(board.options, hidden)) if dealt else board.leader
        hit = yield from self.shoot(chooser, dealt)
        return Outcome(Side.SPIES, "assassination") if hit else outcome

    def is_due(self) -> bool:
        """False with the Lovers, whose module then plays the assassination."""
        chosen = self.board.options["characters"]
        return Character.COMMANDER in chosen and LOVERS_CHOSEN not in chosen

    def shoot(self, chooser: Seat, dealt: bool) -> Script[bool]:
        board, hidden = self.board, self.hidden
        yield from say(NameWanted(None if dealt else chooser))
        named = yield from ask_seat(chooser, "assassinate", board.seats, anonymous=dealt)
        yield from announce(SuspectNamed(named))
        if dealt:
            hit = hidden.roles[named] == Character.COMMANDER
        else:
            yield from say(ConfessionWanted(named))
            hit = (yield from ask(named, "was_commander", ["yes", "no"], secret=True)) == "yes"
        yield from announce(ShotFired(named, hit))
        return hit


def chosen_assassin(options: Options) -> Role | None:
    role: Role = options["assassin"]
    return role if {role, Character.COMMANDER} <= set(options.characters) else None


def assassin(options: Options, hidden: Hidden) -> Script[Seat]:
    """Picks the Assassin: the chosen character, else a plain spy, else any spy who may be."""
    characters = options.roles_on(Side.SPIES)[1:]
    others = [role for role in characters if not options.character_cards[role].never_assassin]
    first_choice = hidden.holders(chosen_assassin(options) or Side.SPIES)
    candidates = sorted(first_choice or hidden.holders(*others))
    return candidates[(yield from roll("assassin", len(candidates))) - 1]


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> Iterator[Event]:
    for shot in (event for event in record.events if isinstance(event, ShotFired)):
        shooter = record.answered_by.get("assassinate") if options.roles is Roles.DEALT else None
        commander = next((seat for seat in roles if roles[seat] == Character.COMMANDER), None)
        yield ShotRecalled(shot.seat, shot.hit, shooter, commander)


def shows(event: Event, options: Options) -> Iterator[tuple[Seat, Role]]:
    if isinstance(event, ShotFired) and event.hit:
        yield event.seat, Character.COMMANDER
