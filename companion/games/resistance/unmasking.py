"""The ending: the seats turn over, spies last; then the turning point, and three awards."""

from collections.abc import Iterable, Iterator, Mapping

from companion.games.resistance.awards import EVERY_AWARD, Story, awards_for
from companion.games.resistance.board import MAX_REJECTIONS, MISSIONS_TO_WIN, Team
from companion.games.resistance.module import in_play
from companion.games.resistance.operations import operation
from companion.games.resistance.options import Options
from companion.games.resistance.phrases import FIVE_REJECTED, RESULTS, mission_title
from companion.games.resistance.pieces import ROLE_TITLES, SLIP, Card, Role, Side
from companion.games.resistance.proposal import Acting, Proposal
from companion.games.resistance.record import acting_after, proposals_with_slips
from companion.messages import Message, Seat, msg, msg_in, names, plural, sentences, who
from companion.moments.figures import Figure, LineUp, Medal, RoleCard, Strikes, Text
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, Setting, roster
from companion.moments.parts import Drawing, Heading, Poster
from companion.script import Event, Record

MOST_ON_A_POSTER = 3
"""Names, which share one line there."""


class UnmaskingBegan(Event, tag="unmasking_began", frozen=True):
    pass


class SeatTurned(Event, tag="seat_turned", frozen=True):
    seat: Seat
    side: Side
    """That on which it ended."""
    character: Role | None


class OnlySpiesLeft(Event, tag="only_spies_left", frozen=True):
    count: int


class SecretTold(Event, tag="secret_told", frozen=True):
    """A module's, or a slip: the glossary says what these seats did."""

    topic: str
    seats: tuple[Seat, ...]


class TurningPoint(Event, tag="turning_point", frozen=True):
    """The mission that put a side ahead for good, or the round of five rejections."""

    mission: int
    leader: Seat
    team: Team
    result: str | None
    failed_by: tuple[Seat, ...]
    """Whose Fails reached the pile. A module or a slip can sabotage a mission with none."""
    game_number: int = 1


class AwardGiven(Event, tag="award_given", frozen=True):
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
    for module in in_play(options):
        yield from module.unmasking(record, options, roles)
    proposals = proposals_with_slips(record, options, roles)
    yield from secret_told(SLIP, (seat for each in proposals for seat in each.slips))
    turn = turning_point(proposals)
    failed_by = tuple(turn.saboteurs)
    yield TurningPoint(turn.mission, turn.leader, turn.team, turn.result, failed_by, game_number)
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


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case UnmaskingBegan():
            said = Line(msg("First, those who were telling the truth."), 0.6, sound=Sound.DRUM)
            return turning_over(True, said, Poster(Drawing.MASK, msg("Masks\noff")))
        case SeatTurned():
            return role_of(event, options)
        case OnlySpiesLeft(count):
            text = plural("That leaves {count:words}.", "That leaves {count:words} of you.", count)
            left = plural("{count} left", "{count} left", count)
            poster = Poster(
                Drawing.MASK, left, msg("And now, the spies", avalon="And now, Evil"), good=False
            )
            return turning_over(False, Line(text, 1.2, sound=Sound.DRUM), poster)
        case SecretTold(topic, seats):
            term = options.terms[topic]
            poster = Poster(Drawing.MASK, seats, term.explanation)
            return Moment(
                term.title,
                (LineUp(seats), Text(term.explanation)),
                (Line(named(term.title, seats), sound=Sound.STAMP), Line(term.explanation, 1)),
                (roster(seats, roomy=True) if len(seats) > MOST_ON_A_POSTER else poster,),
                setting=Setting.STORY,
                band=Heading(term.title),
            )
        case TurningPoint():
            return tell_turn(event)
        case AwardGiven(name, seats, count):
            title, reason = EVERY_AWARD[name].title, EVERY_AWARD[name].reason(count)
            return Moment(
                msg("The awards"),
                (Medal(title, seats, reason),),
                (Line(named(title, seats), sound=Sound.AWARD), Line(reason, 1.2)),
                (Poster(Drawing.MEDAL, seats, reason),),
                setting=Setting.AWARDS,
                band=Heading(title),
            )
    return None


def named(title: Message, seats: Iterable[Seat]) -> Message:
    return msg("{award}: {names}.", award=title, names=names(seats))


def turning_over(loyal: bool, said: Line, poster: Poster, *card: RoleCard) -> Moment:
    headline = (
        msg("Who was telling the truth?")
        if loyal
        else msg("And the spies", avalon="And the evil ones")
    )
    return Moment(headline, card, (said,), (poster,), good=loyal, setting=Setting.ROLES)


def role_of(turned: SeatTurned, options: Options) -> Moment:
    seat, name, loyal = turned.seat, who(turned.seat), turned.side is Side.RESISTANCE
    sound, wait = (Sound.STAMP, 0.2) if loyal else (Sound.BAD_CARD, 0.9)
    card = RoleCard(seat, ROLE_TITLES[turned.side], loyal)
    text = (
        msg("{name} was loyal.", name=name)
        if loyal
        else msg("{name} was a spy.", avalon="{name} was evil.", name=name)
    )
    was = (
        msg_in("under a name", "Was loyal")
        if loyal
        else msg_in("under a name", "A spy!", avalon="Evil!")
    )
    if turned.character:
        term = options.terms[turned.character]
        side = msg_in("a side", "Loyal") if loyal else msg_in("a side", "Spy")
        crossed = options.side_of(turned.character) is not turned.side
        ended = msg("Ended loyal") if loyal else msg("Ended as a spy")
        card = RoleCard(seat, term.title, loyal, ended if crossed else side)
        text, wait = msg("{name} was {title}.", name=name, title=term.phrase), 0.9
        was = msg("{side}: {title}", side=side, title=term.title)
    poster = Poster(Drawing.SUNRISE if loyal else Drawing.SPY, (seat,), was, good=loyal)
    return turning_over(loyal, Line(text, wait, sound=sound), poster, card)


def tell_turn(turn: TurningPoint) -> Moment:
    won, title = turn.result == Card.SUCCESS, mission_title(turn.mission)
    figure: Figure = LineUp(turn.team, turn.failed_by)
    story = [msg("{name} chose the team.", name=who(turn.leader))]
    if turn.result is None:
        figure, story = Strikes(MAX_REJECTIONS), [msg("Five leaders tried, and no team ever left.")]
        poster = Poster(Drawing.TURN, title, FIVE_REJECTED, good=False)
    elif won:
        story.append(msg("From then on, the Resistance stayed ahead on missions."))
        poster = Poster(Drawing.TURN, title, msg("Completed by:"), turn.team, True)
    elif turn.failed_by:
        story.append(msg("Sabotaged by: {names}.", names=names(turn.failed_by)))
        poster = Poster(Drawing.TURN, title, msg("Sabotaged by:"), turn.failed_by, False)
    else:
        story.append(msg("It counted as sabotaged."))
        poster = Poster(Drawing.TURN, title, RESULTS[False], good=False)
    opening = msg("The turning point was mission {number:words}.", number=turn.mission)
    called = operation(turn.game_number, turn.mission).title
    return Moment(
        msg("The turning point"),
        (figure, Text(sentences(*story))),
        (Line(opening), *map(Line, story[:-1]), Line(story[-1], 1)),
        (poster,),
        eyebrow=msg("Mission {number}: {operation}", number=turn.mission, operation=called),
        good=won,
        setting=Setting.STORY,
        band=Heading(msg("Turning point")),
    )
