"""Before the first round: the objectives, the characters, the equipment and the traitor."""

from collections import Counter

from companion.games.specter_ops import events
from companion.games.specter_ops.board import (
    TRAITOR_PLAYERS,
    Board,
    Figure,
    HitPoints,
    Objective,
    Options,
    Quarry,
)
from companion.games.specter_ops.board_text import read_board
from companion.games.specter_ops.hunt import Agent, Hunt
from companion.games.specter_ops.pieces import (
    COMMON_CARDS,
    OWN_CARDS,
    SECOND_COPY,
    TWO_USES,
    Card,
    Character,
    Hunter,
)
from companion.games.specter_ops.terrain import (
    EXITS,
    EXTRA_EXIT,
    PRINTED_VEHICLE_START,
    SECTIONS,
    START,
    VEHICLE_START,
)
from companion.messages import Seat
from companion.script import Script, ask, ask_some, confide, roll, say, screened, tell


def printed(players: int, options: Options) -> bool:
    return options.printed_setup and players >= 4


def lay_out(players: int, options: Options) -> Hunt:
    terrain, by_the_book = read_board(options.board), printed(players, options)
    exits = (*EXITS, EXTRA_EXIT) if by_the_book and players == 4 else EXITS
    vehicle = PRINTED_VEHICLE_START if by_the_book else VEHICLE_START
    hit_points = HitPoints(6 if players == 4 else 4, 8 if by_the_book and players == 4 else 6)
    board = Board(players, terrain.rows, terrain.name, exits, vehicle, hit_points)
    return Hunt(board, options, terrain)


def prepare(hunt: Hunt) -> Script[None]:
    board, secret = hunt.board, printed(hunt.board.players, hunt.options)
    seat = hunt.options.agent or (yield from roll("agent", board.players))
    for section in SECTIONS:
        sites = hunt.terrain.marked(section)
        hunt.sites.append(sites[(yield from roll(f"objective {section}", len(sites))) - 1])
    board.objectives = [Objective(None if secret else site) for site in hunt.sites]
    board.agents.append(Quarry(seat, board.starting_hit_points.usual))
    yield from tell(events.GameBegan(seat, board.vehicle, () if secret else tuple(hunt.sites)))
    yield from confide(seat, events.SitesShown(tuple(hunt.sites)))

    hunters = [(seat + offset - 1) % board.players + 1 for offset in range(1, board.players)]
    for chooser in hunters * 2 if len(hunters) == 1 else hunters:
        yield from choose_hunter(hunt, chooser)
    hunt.show_sight()
    yield from say(events.Asked("character", seat))
    yield from screened("agent_set_up", choose_agent(hunt))
    if hunt.traitor:
        board.traitor_hidden = True
        for hunter in board.hunters:
            yield from confide(hunter.seat, events.Allegiance(hunter.name is hunt.traitor))
        yield from say(events.Asked("allegiance"))


def choose_hunter(hunt: Hunt, seat: Seat) -> Script[None]:
    name, *others = [name for name in Hunter if not hunt.hunter(name)]
    if others:
        yield from say(events.Asked("hunter", seat))
        name = yield from ask(seat, "hunter", [name, *others])
    hunt.board.hunters.append(Figure(name, seat, hunt.board.vehicle))
    yield from tell(events.HunterChosen(seat, name))


def choose_agent(hunt: Hunt) -> Script[None]:
    board, known = hunt.board, hunt.board.agents[0]
    generous = printed(board.players, hunt.options) and board.players == 4
    character = yield from ask(known.seat, "character", Character)
    sturdy = board.starting_hit_points.orangutan
    hit_points = sturdy if character is Character.ORANGUTAN else known.hit_points
    agent = Agent(known, character, hit_points, {}, START)
    hunt.agents.append(agent)
    yield from equip(hunt, agent, 5 if generous else 3)
    if board.players == TRAITOR_PLAYERS:
        hunt.traitor = yield from ask(known.seat, "traitor", Hunter)
        yield from confide(known.seat, events.Recruited(hunt.traitor))


def equip(hunt: Hunt, agent: Agent, count: int) -> Script[None]:
    """The agent chooses equipment, from two copies of each kind."""
    kinds = [*COMMON_CARDS, *([OWN_CARDS[agent.character]] if agent.character else [])]
    copies = [f"{kind}{copy}" for kind in kinds for copy in ("", SECOND_COPY)]
    # So that undo is closed from the agent's first answer on, whatever follows it.
    yield from hunt.brief(agent)
    yield from hunt.track(agent)
    chosen = yield from ask_some(agent.seat, "equipment", copies, count)
    held = Counter(Card(copy.removesuffix(SECOND_COPY)) for copy in chosen)
    agent.cards = {card: number * (2 if card in TWO_USES else 1) for card, number in held.items()}
    yield from hunt.brief(agent)
