"""A game of Specter Ops as it stands: whose turn it is, the crew, and what has been seen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice, pairwise

from msgspec import Struct, structs

from companion.games.specter_ops import events
from companion.games.specter_ops.board import (
    LAST_ROUND,
    OBJECTIVES_TO_ESCAPE,
    TRAITOR_PLAYERS,
    Board,
    Figure,
    Quarry,
)
from companion.games.specter_ops.chart import Chart, public_chart
from companion.games.specter_ops.grid import Space
from companion.games.specter_ops.moments import (
    ENDINGS,
    HUNTERS_ACTS,
    NOTHING_SEEN,
    TRAITOR_WINS,
    follow_sight,
    fumble,
    record_of,
    report,
)
from companion.games.specter_ops.pieces import TITLES
from companion.games.specter_ops.questions import put
from companion.messages import Message, Seat, Value, listed, msg, msg_in, names, plural, sentences
from companion.moments.figures import Text
from companion.moments.moment import Moment, Style
from companion.moments.parts import Counters, Headline, Note, Parts, Stamp
from companion.moments.questions import Live
from companion.moments.stage import Stage
from companion.script import Event, Outcome, Play

LATEST = 6
SCREENS = ("agent_set_up", "agent_turn")
FACING = {
    "north": msg("facing north"),
    "east": msg("facing east"),
    "south": msg("facing south"),
    "west": msg("facing west"),
}
recorded = lru_cache(maxsize=64)(record_of)
"""It need hold only the round in play, since `round_told` keeps those before."""


class Gauge(Struct, frozen=True):
    title: Message
    value: int | str
    out_of: int | None = None
    alarm: bool = False


class Member(Struct, frozen=True):
    title: Message
    seat: Seat
    hunter: bool
    state: Message
    hindrance: Message | None = None
    """The part of the state that a phone has room for."""


class Operation(Struct, frozen=True):
    """What the game's own templates draw."""

    rows: tuple[str, ...]
    exits: tuple[Space, ...]
    chart: Chart
    round: int
    vehicle: Space
    figures: list[dict[str, object]]
    """The hunters, for the script that plans their moves."""
    gauges: tuple[Gauge, ...]
    crew: tuple[Member, ...]
    latest: tuple[Message, ...]
    """Newest first."""
    rounds: tuple[tuple[Message, ...], ...]
    """The history: each round's heading, and then its sentences."""


def stage(play: Play[Board]) -> Stage:
    board = play.board
    counters = (
        (msg_in("over a number", "Round"), board.round),
        (msg_in("hit points", "HP"), ", ".join(str(agent.hit_points) for agent in board.agents)),
        (msg_in("objectives", "Done"), f"{board.objectives_done}/{OBJECTIVES_TO_ESCAPE}"),
    )
    operation = Operation(
        board.map,
        board.exits,
        public_chart(board),
        board.round,
        board.vehicle,
        [{"name": each.name, "at": each.at, "inside": each.inside} for each in board.hunters],
        tuple(gauges(board)),
        (*map(as_quarry, board.agents), *map(as_hunter, board.hunters)),
        latest_news(play),
        history(play.events),
    )
    moment = ending(play.outcome, board) if play.outcome else in_play(play)
    return Stage(structs.replace(moment, band=Counters(counters)), pieces=operation)


def gauges(board: Board) -> Iterator[Gauge]:
    yield Gauge(msg("Round"), board.round, LAST_ROUND)
    yield Gauge(msg("Objectives"), board.objectives_done, OBJECTIVES_TO_ESCAPE)
    for agent in board.agents:
        yield Gauge(msg("Traitor") if agent.traitor else msg("Hit points"), agent.hit_points)
        lost = msg("Decoy") if agent.decoy else msg("Last seen")
        title = msg("In sight") if agent.in_sight else lost
        yield Gauge(title, agent.last_seen or "\N{EN DASH}", alarm=agent.in_sight)


def as_quarry(agent: Quarry) -> Member:
    title = TITLES[agent.character] if agent.character else msg("The agent")
    used = plural("{count:words} card used", "{count:words} cards used", len(agent.cards_used))
    state = used if agent.cards_used else msg("no cards used")
    return Member(msg("Traitor") if agent.traitor else title, agent.seat, False, state)


def as_hunter(hunter: Figure) -> Member:
    hindrances = [msg_in("a hunter", "stunned")] * hunter.stunned
    hindrances += [msg_in("a hunter", "blind")] * hunter.blind
    states: list[Value] = [msg("Vehicle") if hunter.inside else hunter.at, *hindrances]
    states += [msg_in("a hunter", "acted")] * hunter.acted
    states += [FACING[hunter.facing]] if hunter.facing else []
    hindrance = listed(hindrances, "comma") if hindrances else None
    return Member(TITLES[hunter.name], hunter.seat, True, listed(states, "comma"), hindrance)


def latest_news(play: Play[Board]) -> tuple[Message, ...]:
    board, news = play.board, filter(None, map(recorded, reversed(play.events)))
    unseen = play.asking == "hunt" and not any(hunter.acted for hunter in board.hunters)
    if unseen and all(agent.last_seen_round != board.round for agent in board.agents):
        return NOTHING_SEEN, *islice(news, LATEST - 1)
    return tuple(islice(news, LATEST))


def history(told: Sequence[Event]) -> tuple[tuple[Message, ...], ...]:
    starts = [at for at, event in enumerate(told) if type(event) is events.RoundBegan]
    rounds, in_sight = [], frozenset[bool]()
    for number, (start, end) in enumerate(pairwise([*starts, len(told)]), 1):
        said, in_sight = round_told(number, tuple(told[start:end]), in_sight)
        rounds.append(said)
    return tuple(rounds)


@lru_cache(maxsize=2 * LAST_ROUND)
def round_told(
    number: int, told: tuple[Event, ...], before: frozenset[bool]
) -> tuple[tuple[Message, ...], frozenset[bool]]:
    """A round's lines of history, and which agents are in sight at its end.

    That nothing was seen is no event: it is known when the first hunter acts with nobody sighted.
    """
    said, in_sight, quiet = [msg("Round {number}", number=number)], set(before), not before
    for event in told:
        if quiet and isinstance(event, HUNTERS_ACTS):
            said.append(NOTHING_SEEN)
        quiet = quiet and not isinstance(event, (*HUNTERS_ACTS, events.Spotted, events.LastSeen))
        follow_sight(in_sight, event)
        said.extend(filter(None, [recorded(event)]))
    return tuple(said), frozenset(in_sight)


def ending(outcome: Outcome, board: Board) -> Moment:
    if outcome.winner == "agent":
        others = [TRAITOR_WINS] if board.players == TRAITOR_PLAYERS else []
        brief: Parts = Headline(msg("The agent\nescapes")), *map(Note, others)
        headline, figures = msg("The agent escapes"), tuple(map(Text, others))
    else:
        reason = msg("Time is up") if outcome.reason == "time" else msg("Agent down")
        brief = Headline(msg("Hunters win")), Note(reason)
        headline, figures = msg("The hunters win"), (Text(ENDINGS[outcome.reason]),)
    return Moment(headline, figures, (), brief, good=outcome.winner != "agent", style=Style.VERDICT)


def in_play(play: Play[Board]) -> Moment:
    board, brief, name = play.board, partial(on_the_display, play), names(play.asked)
    if play.paused and play.latest:
        *before, last = (line.text for line in report(play.latest, str))
        return Moment(last, brief=brief, eyebrow=sentences(*before) if before else None)
    if board.acting:
        headline = msg("{hunter}’s turn", hunter=TITLES[board.acting])
    else:
        headline = {
            "hunt": msg("The hunters’ turn"),
            "hunter": msg("{name} chooses a hunter", name=name),
            "agent_set_up": msg("{name} prepares in secret", name=name),
            "agent_turn": msg("{name} moves in secret", name=name),
            "die": msg("{name} rolls", name=name),
        }.get(play.asking or "hunt", msg("{name} decides", name=name))
    if not play.asking or play.asking in SCREENS:
        return Moment(headline, brief=brief)
    own = put(play.asking, board)
    return Moment(headline, brief=brief, choices=own.choices, own=own)


def on_the_display(play: Play[Board], live: Live) -> Parts:
    agent, *traitors = play.board.agents
    if play.paused and isinstance(shot := play.latest, events.Rolled):
        result = msg_in("an attack", "Hit") if shot.hit else msg_in("an attack", "Miss")
        why = fumble(shot)
        return Stamp(result, shot.hit), Note(why or sighting(agent))
    turn = Note(msg("Hunters' turn"))
    if len(play.asked) == 1:
        turn = Note(msg_in("before a name", "Turn"), play.asked[0])
    if live.named:
        return Note(sighting(agent)), turn, Note(msg("{option}?", option=live.named))
    others, space = [Note(sighting(traitor)) for traitor in traitors], agent.last_seen
    if play.asking in ("hunter", "agent_set_up") and not traitors:
        return Headline(msg("Set-up")), turn
    if not space:
        return Headline(msg("Unseen")), *others, turn
    if agent.decoy:
        where, since = msg("Unseen"), sighting(agent)
    elif agent.in_sight:
        where, since = msg("At {space}", space=space), msg("In sight")
    else:
        where = msg("Last {space}", space=space)
        since = msg("Seen in round {number}", number=agent.last_seen_round)
    return Headline(where), *(others or [Note(since)]), turn


def sighting(agent: Quarry) -> Message:
    space, traitor = agent.last_seen, agent.traitor
    if not space:
        return msg("Traitor unseen") if traitor else msg("Agent unseen")
    if agent.decoy:
        return msg("Decoy at {space}", space=space)
    if agent.in_sight and traitor:
        return msg("Traitor at {space}", space=space)
    if agent.in_sight:
        return msg("Agent at {space}", space=space)
    if traitor:
        return msg("Traitor last at {space}", space=space)
    return msg("Agent last at {space}", space=space)
