"""A finished game, told from its stored events: where everyone really was, round by round."""

from collections.abc import Iterator

from msgspec import Struct

from companion.games.specter_ops import events
from companion.games.specter_ops.board import TRAITOR_PLAYERS
from companion.games.specter_ops.board_text import read_board
from companion.games.specter_ops.chart import Token, agent_token, hunter_tokens
from companion.games.specter_ops.grid import Space, distance
from companion.games.specter_ops.moments import HUNTERS_ACTS, TRAITOR_WINS, follow_sight, record_of
from companion.games.specter_ops.pieces import TITLES, Character, Hunter
from companion.games.specter_ops.questions import played
from companion.messages import Message, Seat, listed, msg, plural, sentences, who
from companion.script import Debrief, Record

NEAR = 2
"""A hunter who stops this close to an unseen agent has nearly found them."""


class Cast(Struct):
    """Who played what, as far as the record shows."""

    agent: Seat = 0
    character: Character | None = None
    traitor: Hunter | None = None
    hunters: dict[Hunter, Seat] = {}
    objectives: tuple[Space, ...] = ()


class Round(Struct):
    number: int
    before: dict[Hunter, Space]
    places: dict[Hunter, Space]
    vehicle: Space
    in_sight: set[bool]
    """Here, in `seen` and in `agents`, an agent is known by whether it is the traitor."""
    seen: set[bool] = set()
    stopped: set[Hunter] = set()
    agents: dict[bool, Space] = {}
    trails: list[tuple[Space, ...]] = []
    movements: list[Message] = []
    told: list[Message] = []

    @property
    def patrols(self) -> list[tuple[Space, Space]]:
        return [(self.before[h], at) for h, at in self.places.items() if self.before[h] != at]

    @property
    def tokens(self) -> list[Token]:
        agents = (agent_token(at, traitor) for traitor, at in self.agents.items())
        return [Token("vehicle", self.vehicle), *hunter_tokens(self.places.items()), *agents]

    @property
    def near_misses(self) -> list[tuple[Space, Message]]:
        return [
            (at, near_miss(hunter, distance(at, place)))
            for at in (at for traitor, at in self.agents.items() if traitor not in self.seen)
            for hunter, place in self.places.items()
            if hunter in self.stopped and distance(at, place) <= NEAR
        ]


class Story(Struct, frozen=True):
    rows: tuple[str, ...]
    objectives: list[Token]
    rounds: list[Round]
    opening: Message | None


def cast_of(record: Record) -> Cast:
    cast = Cast()
    for event in record.events:
        match event:
            case events.GameBegan(agent, _, objectives):
                cast.agent, cast.objectives = agent, objectives
            case events.SitesShown(objectives):
                cast.objectives = objectives
            case events.Briefed(character) | events.Unmasked(character) if character:
                cast.character = character
            case events.Recruited(hunter) | events.TraitorRevealed(hunter):
                cast.traitor = hunter
            case events.HunterChosen(seat, hunter):
                cast.hunters[hunter] = seat
    return cast


def rounds_of(record: Record) -> Iterator[Round]:
    """Yields each round as it begins, and goes on filling it in until the next."""
    now, riding = Round(0, {}, {}, "", set()), set[Hunter]()
    for event in record.events:
        match event:
            case events.GameBegan(_, vehicle):
                now.vehicle = vehicle
            case events.HunterChosen(_, hunter):
                now.places[hunter] = now.vehicle
                riding.add(hunter)
            case events.RoundBegan(number):
                now = Round(number, now.places, dict(now.places), now.vehicle, set(now.in_sight))
                yield now
            case events.AgentMoved(_, start, path):
                now.agents[event.traitor] = (start, *path)[-1]
                now.trails += [(start, *path)] if path else []
                now.movements.append(movement(event))
            case events.Moved(hunter, space, inside):
                now.places[hunter] = space
                (riding.add if inside else riding.discard)(hunter)
                now.stopped.add(hunter)
            case events.Drove(_, vehicle):
                now.vehicle = vehicle
                now.places |= dict.fromkeys(riding, vehicle)
                now.stopped |= riding
            case events.TraitorRevealed(hunter):
                del now.places[hunter]
                riding.discard(hunter)
        follow_sight(now.in_sight, event)
        # One who stays in sight without moving is not announced again.
        if isinstance(event, HUNTERS_ACTS):
            now.seen |= now.in_sight
        elif isinstance(event, events.Spotted):
            now.seen.add(event.traitor)
        if told := record_of(event):
            now.told.append(told)


def tell(record: Record) -> Story:
    cast, rounds = cast_of(record), list(rounds_of(record))
    sites = [Token("objective", site, number) for number, site in enumerate(cast.objectives, 1)]
    rings = msg("Rings mark near misses.") if any(each.near_misses for each in rounds) else None
    opening = sentences(*verdict(record, cast), rings) if cast.character else None
    return Story(read_board(record.options["board"]).rows, sites, rounds, opening)


def verdict(record: Record, cast: Cast) -> Iterator[Message]:
    assert cast.character
    if record.outcome and record.outcome.winner == "agent":
        yield msg("The agent escaped.")
        if record.players == TRAITOR_PLAYERS:
            yield TRAITOR_WINS
    elif record.outcome:
        yield msg("The hunters won.")
    agent = msg("{character} ({name})", character=TITLES[cast.character], name=who(cast.agent))
    if cast.traitor:
        traitor = played(cast.traitor, cast.hunters[cast.traitor])
        yield msg(
            "The agent was {character}, and the traitor {hunter}.", character=agent, hunter=traitor
        )
    else:
        yield msg("The agent was {character}.", character=agent)


def movement(move: events.AgentMoved) -> Message:
    mover = msg("The traitor") if move.traitor else msg("The agent")
    route, card = listed(move.path, "comma"), TITLES[move.card] if move.card else None
    if card and move.path:
        return msg("{mover} went {route}, with {card}.", mover=mover, route=route, card=card)
    if card:
        return msg(
            "{mover} stayed at {space}, with {card}.", mover=mover, space=move.start, card=card
        )
    if move.path:
        return msg("{mover} went {route}.", mover=mover, route=route)
    return msg("{mover} stayed at {space}.", mover=mover, space=move.start)


def near_miss(hunter: Hunter, apart: int) -> Message:
    if not apart:
        return msg("A near miss: {hunter} stopped on the same space.", hunter=TITLES[hunter])
    return plural(
        "A near miss: {hunter} stopped {count:words} space away.",
        "A near miss: {hunter} stopped {count:words} spaces away.",
        apart,
        hunter=TITLES[hunter],
    )


def winners(record: Record) -> set[Seat] | None:
    cast = cast_of(record)
    if not record.outcome or (record.players == TRAITOR_PLAYERS and not cast.traitor):
        return None
    agents = {cast.agent, cast.hunters[cast.traitor]} if cast.traitor else {cast.agent}
    return agents if record.outcome.winner == "agent" else set(record.seats) - agents


DEBRIEF = Debrief(
    shows=msg("It shows the agent's true route and cards, and every other secret."),
    tell=tell,
    winners=winners,
)
