"""The ending: the seats turn over, spies last; then the turning point, and three awards."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from companion.games.resistance.awards import EVERY_AWARD, Story, awards_for
from companion.games.resistance.board import MISSIONS_TO_WIN, Team
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import SLIP, Card, Role, Side
from companion.games.resistance.record import Acting, Proposal, acting_after
from companion.games.resistance.slips import proposals_with_slips
from companion.script import Event, Line, Record, Seat, Sound, listed, msg, plural, who


@dataclass(frozen=True)
class UnmaskingBegan(Event, name="unmasking_began"):
    pass


@dataclass(frozen=True)
class SeatTurned(Event, name="seat_turned"):
    seat: Seat
    side: Side
    """That on which it ended."""
    character: Role | None


@dataclass(frozen=True)
class OnlySpiesLeft(Event, name="only_spies_left"):
    count: int


@dataclass(frozen=True)
class SecretTold(Event, name="secret_told"):
    """A module's, or a slip: the glossary says what these seats did."""

    topic: str
    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class TurningPoint(Event, name="turning_point"):
    """The mission that put a side ahead for good, or the round of five rejections."""

    mission: int
    leader: Seat
    team: Team
    result: str | None
    failed_by: tuple[Seat, ...]
    """Whose Fails reached the pile. A module or a slip can sabotage a mission with none."""


@dataclass(frozen=True)
class AwardGiven(Event, name="award_given"):
    award: str
    seats: tuple[Seat, ...]
    count: int


def secret_told(topic: str, seats: Iterable[Seat]) -> list[SecretTold]:
    """Nothing, if it is true of nobody."""
    return [SecretTold(topic, found)] if (found := tuple(sorted(set(seats)))) else []


def spies_among(roles: Mapping[Seat, Role], acting: Acting, options: Options) -> frozenset[Seat]:
    return frozenset(seat for seat in roles if options.side_of(acting[roles[seat]]) is Side.SPIES)


def unmasking(
    record: Record, options: Options, roles: Mapping[Seat, Role], game_number: int
) -> Iterator[Event]:
    spies = spies_among(roles, acting_after(record.events, options), options)

    def turned(side: Side) -> Iterator[SeatTurned]:
        """Characters after plain cards."""
        seats = (seat for seat in roles if (seat in spies) is (side is Side.SPIES))
        for seat in sorted(seats, key=lambda seat: (roles[seat] != side, seat)):
            yield SeatTurned(seat, side, None if roles[seat] == side else roles[seat])

    yield UnmaskingBegan()
    yield from turned(Side.RESISTANCE)
    yield OnlySpiesLeft(len(spies))
    yield from turned(Side.SPIES)
    for module in options.in_play:
        yield from module.unmasking(record, options, roles)
    proposals = proposals_with_slips(record, options, roles)
    yield from secret_told(SLIP, (seat for each in proposals for seat in each.slips))
    turn = turning_point(proposals)
    failed_by = tuple(turn.saboteurs)
    yield TurningPoint(turn.mission, turn.leader, tuple(turn.team), turn.result, failed_by)
    story = Story(record.seats, lambda each: spies_among(roles, each.acting, options), proposals)
    for given in awards_for(story, game_number):
        yield AwardGiven(*given)


def turning_point(proposals: list[Proposal]) -> Proposal:
    missions = [each for each in proposals if each.result]
    winning = proposals[-1].result
    if [each.result for each in missions].count(winning) < MISSIONS_TO_WIN:
        return proposals[-1]
    lead, turn = 0, missions[0]
    for mission in missions:
        turn = mission if lead <= 0 else turn
        lead += 1 if mission.result == winning else -1
    return turn


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case UnmaskingBegan():
            yield Line(msg("First, those who were telling the truth."), 0.6, sound=Sound.DRUM)
        case SeatTurned():
            yield role_of(event, options)
        case OnlySpiesLeft(count):
            text = plural("That leaves {count:words}.", "That leaves {count:words} of you.", count)
            yield Line(text, 1.2, sound=Sound.DRUM)
        case SecretTold(topic, seats):
            term = options.terms[topic]
            text = msg("{award}: {names}.", award=term.title, names=listed(map(who, seats)))
            yield Line(text, sound=Sound.STAMP)
            yield Line(term.explanation, 1)
        case TurningPoint():
            yield from tell_turn(event)
        case AwardGiven(name, seats, count):
            award = EVERY_AWARD[name]
            text = msg("{award}: {names}.", award=award.title, names=listed(map(who, seats)))
            yield Line(text, sound=Sound.AWARD)
            yield Line(award.reason(count), 1.2)


def role_of(turned: SeatTurned, options: Options) -> Line:
    name, spy = who(turned.seat), turned.side is Side.SPIES
    sound, wait = (Sound.BAD_CARD, 0.9) if spy else (Sound.STAMP, 0.2)
    if turned.character:
        title = options.terms[turned.character].phrase
        return Line(msg("{name} was {title}.", name=name, title=title), 0.9, sound=sound)
    text = msg("{name} was a spy.", name=name) if spy else msg("{name} was loyal.", name=name)
    return Line(text, wait, sound=sound)


def tell_turn(turn: TurningPoint) -> Iterator[Line]:
    yield Line(msg("The turning point was mission {number:words}.", number=turn.mission))
    if turn.result is None:
        yield Line(msg("Five leaders tried, and no team ever left."), 1)
    elif turn.result == Card.FAIL:
        yield Line(msg("{name} chose the team.", name=who(turn.leader)))
        if turn.failed_by:
            yield Line(msg("Sabotaged by: {names}.", names=listed(map(who, turn.failed_by))), 1)
        else:
            yield Line(msg("It counted as sabotaged."), 1)
    else:
        yield Line(msg("{name} chose the team.", name=who(turn.leader)))
        yield Line(msg("From then on, the Resistance stayed ahead on missions."), 1)
