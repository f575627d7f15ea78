"""A finished game, told from its stored events."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from companion.games.resistance import events
from companion.games.resistance.claims import said_before
from companion.games.resistance.deduction import SpySet
from companion.games.resistance.ending import how_it_ended
from companion.games.resistance.entered_roles import (
    changed_roles,
    lone_winners,
    marking,
    read_marks,
    roles_of,
)
from companion.games.resistance.feats import HONOURS
from companion.games.resistance.moments import describe
from companion.games.resistance.options import Options, Votes
from companion.games.resistance.phrases import approval, mission_result, pile_report
from companion.games.resistance.pieces import ROLE_TITLES, Card, Role, Side
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.record import acting_after, proposals_with_slips
from companion.games.resistance.report import Report, report
from companion.games.resistance.story import Story, spies_among
from companion.games.resistance.unmasking import (
    ClaimsJudged,
    SeatTurned,
    TurningPoint,
    stamped,
    tell_turn,
    unmasking,
)
from companion.messages import Message, Seat, listed, msg, styled, who
from companion.moments.figures import Stamped
from companion.script import Debrief, Event, Facts, Marking, Record
from companion.script.debrief import Reader


class Member(Struct, frozen=True):
    """A seat in the list of who was who."""

    role: Role
    title: Message
    spy: bool
    note: Message | None
    line: Message | None = None
    honour: Message | None = None
    looked: tuple[int, ...] = ()


class Entry(Struct, frozen=True):
    """A line of the timeline."""

    kind: str
    title: Message | None = None
    notes: tuple[Message, ...] = ()
    eyebrow: Message | None = None


class Account(Struct, frozen=True):
    ending: Message | None
    cast: dict[Seat, Member]
    spies: SpySet
    sides_changed: bool
    timeline: list[Entry]
    marking: Marking | None
    missions: list[Proposal]
    claims: tuple[Stamped, ...]
    turning_point: Message | None
    turning_mission: int | None


def story_of(record: Record, options: Options) -> Story | None:
    """A finished game's story, or None until everyone's side is known for the whole game."""
    roles = roles_of(record, options)
    known = roles and changed_roles(record, options) <= set(roles.values())
    return Story(record, options, roles) if known and record.outcome else None


def steps(record: Record, options: Options, number: int) -> list[Event]:
    story = story_of(record, options)
    return unmasking(story, number) if story else []


def card(record: Record, options: Options, reader: Reader) -> Report | None:
    story = story_of(record, options) if record.unsealed else None
    return report(story, reader, winners(record, options) or set()) if story else None


def final_spies(record: Record, options: Options) -> frozenset[Seat] | None:
    """Who ended the game as a spy, or None if the known roles do not show that."""
    roles, acting = roles_of(record, options), acting_after(record.events, options)
    crossed = {card for card, role in acting.items() if card != role}
    return spies_among(roles, acting, options) if roles and crossed <= {*roles.values()} else None


def winners(record: Record, options: Options) -> set[Seat] | None:
    """The seats that ended on the winning side, or a lone winner. None if that is not known."""
    if not record.outcome or (spies := final_spies(record, options)) is None:
        return None
    sides = {Side.SPIES: set(spies), Side.RESISTANCE: set(record.seats) - spies}
    alone = lone_winners(record, options, roles_of(record, options))
    return alone or sides[Side(str(record.outcome.winner))]


def tell(record: Record, options: Options) -> Account:
    """The account of a game. While the game is sealed, it has no roles and no deductions."""
    roles = roles_of(record, options) if record.unsealed else {}
    spies = tuple(seat for seat, role in roles.items() if options.side_of(role) is Side.SPIES)
    changed = bool(changed_roles(record, options))
    missions = [each for each in proposals_with_slips(record, options, roles) if each.result]
    at_the_end = final_spies(record, options) if roles else None
    crossed = at_the_end ^ set(spies) if at_the_end else set()
    ending, afterwards = None, steps(record, options, 1) if record.unsealed else []
    turned = {step.seat: step for step in afterwards if isinstance(step, SeatTurned)}
    turn = next((step for step in afterwards if isinstance(step, TurningPoint)), None)
    claims = (claim for s in afterwards if isinstance(s, ClaimsJudged) for claim in s.claims)
    if record.outcome:
        ending = how_it_ended(record.outcome, [*record.events, *afterwards], options).sentence
    return Account(
        ending,
        {s: member(roles[s], s in crossed, turned.get(s), options) for s in roles},
        spies,
        changed,
        list(timeline(record, options, spies, {each.mission: each for each in missions})),
        marking(record, options),
        missions,
        stamped(claims),
        tell_turn(turn).record if turn else None,
        turn.mission if turn else None,
    )


def member(role: Role, crossed: bool, turned: SeatTurned | None, options: Options) -> Member:
    spy, plain = options.side_of(role) is Side.SPIES, role in tuple(Side)
    title = ROLE_TITLES[Side(role)] if plain else options.terms[role].title
    note = (msg("Ended loyal") if spy else msg("Ended as a spy")) if crossed else None
    if spy and not plain:
        title = msg("{character}, a spy", avalon="{character}, evil", character=title)
    if not turned:
        return Member(role, title, spy, note)
    honour = HONOURS[turned.feat.honour] if turned.feat.honour else None
    return Member(role, title, spy, note, turned.feat.line, honour, turned.looked)


def timeline(
    record: Record, options: Options, spies: SpySet, missions: dict[int, Proposal]
) -> Iterator[Entry]:
    def people(seats: Iterable[Seat]) -> Message:
        shown = [styled(who(seat), "spy") if seat in spies else who(seat) for seat in seats]
        return listed(shown, "comma") if shown else msg("nobody")

    said = said_before(record, options)
    for at, (event, to) in enumerate(record.log):
        yield from (Entry("note", notes=(claim,)) for claim in said.get(at, ()))
        match event:
            case events.TeamProposed(mission, leader, team):
                led = msg(
                    "Mission {number}: {name} proposed", number=mission, name=people([leader])
                )
                yield Entry("opening", people(team), eyebrow=led)
            case events.VoteCounted(tally, approved):
                count = msg(
                    "{verdict}, {approve} in favour, {reject} against",
                    verdict=styled(approval(approved), "success" if approved else "fail"),
                    approve=tally.approve,
                    reject=tally.reject,
                )
                voters = (
                    msg("For: {names}", names=people(tally.approved_by or ())),
                    msg("Against: {names}", names=people(tally.rejected_by)),
                )
                yield Entry(
                    "vote", notes=(count,) if tally.approved_by is None else (count, *voters)
                )
            case events.MissionEnded(mission) if record.unsealed:
                cards = tuple(who_played(missions[mission], people, options))
                yield Entry(event.result, mission_result(event), cards)
            case events.MissionEnded():
                yield Entry(event.result, mission_result(event), (pile_report(event, options),))
            case events.Saw(looks) if to:
                yield Entry("note", notes=(seeing(to, looks[-1].saw, options),))
            case _ if (moment := describe(event, options)) and moment.record:
                yield Entry("note", notes=(moment.record,))
    yield from (Entry("note", notes=(claim,)) for claim in said.get(len(record.log), ()))


def who_played(
    mission: Proposal, people: Callable[[Iterable[Seat]], Message], options: Options
) -> Iterator[Message]:
    played = {seat: mission.played_by(seat) for seat in mission.team}
    for card in dict.fromkeys((Card.FAIL, Card.SUCCESS, *played.values())):
        seats = people(seat for seat in played if played[seat] == card)
        yield msg("{option}: {value}", option=options.terms[card].title, value=seats)
    for seat in mission.slips:
        yield msg(
            "{name} played {card} by mistake: a slip, which proves nothing.",
            name=who(seat),
            card=options.terms[played[seat]].title,
        )


def seeing(seat: Seat, seen: str, options: Options) -> Message:
    name = who(seat)
    plain: dict[str, Message] = {
        Side.SPIES: msg("{name} sees a spy.", name=name),
        Side.RESISTANCE: msg("{name} sees a loyal player.", name=name),
        Card.SUCCESS: msg("{name} sees a Success card.", name=name),
        Card.FAIL: msg("{name} sees a Fail card.", name=name),
    }
    return plain.get(seen) or msg(
        "{name} is shown: {seen}.", name=name, seen=options.terms[seen].title
    )


def is_anonymous_vote(event: Facts, options: Facts) -> bool:
    return bool(event["event"] == "votes_cast" and options["votes"] != Votes.OPEN)


def debrief_with(read: Callable[[Mapping[str, Any]], Options]) -> Debrief:
    return Debrief(
        shows=msg(
            "It shows every role, and who played each mission card. Anonymous votes stay anonymous."
        ),
        tell=lambda record: tell(record, read(record.options)),
        winners=lambda record: winners(record, read(record.options)),
        never_told=is_anonymous_vote,
        unmasking=lambda record, number: steps(record, read(record.options), number),
        report=lambda record, reader: card(record, read(record.options), reader),
        marking=lambda record: marking(record, read(record.options)),
        read_marks=lambda record, *marks: read_marks(record, read(record.options), *marks),
    )
