"""What lies on the map: for everyone, and for an agent, who knows more."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from companion.games.specter_ops import events
from companion.games.specter_ops.board import OBJECTIVES_TO_ESCAPE, Board, Moving
from companion.games.specter_ops.grid import Space
from companion.games.specter_ops.pieces import TITLES, Hunter
from companion.games.specter_ops.questions import played, put
from companion.messages import Message, listed, msg, msg_in, plural, sentences, verbatim
from companion.moments.parts import YES
from companion.moments.stage import Private, Section
from companion.script import Event, Play, Question

Kind = TypeVar("Kind", bound=Event)

TIMES = "\N{MULTIPLICATION SIGN}"
INITIALS = {
    Hunter.BEAST: msg_in("Beast, on the map", "B"),
    Hunter.GUN: msg_in("Gun, on the map", "G"),
    Hunter.PROPHET: msg_in("Prophet, on the map", "Pr"),
    Hunter.PUPPET: msg_in("Puppet, on the map", "Pu"),
}


class Token(Struct, frozen=True):
    kind: str
    at: Space
    text: Message | str | int = ""
    look: str = ""


class Chart(Struct, frozen=True):
    """All that is drawn over the ground. Spaces that are in text have spaces between."""

    sight: str
    smoke: tuple[Space, ...]
    tokens: tuple[Token, ...]
    trail: str = ""


class Kit(Struct, frozen=True):
    """An agent's own screen. Until the agent is chosen, it has only the objectives' sites."""

    chart: Chart
    at: Space | None = None
    state: Message | None = None
    cards: Message | None = None
    recruit: Message | None = None
    open_exits: tuple[Space, ...] = ()


def agent_token(at: Space, traitor: bool, look: str = "") -> Token:
    """The two agents differ in shape too, since only one who is in sight has a letter."""
    kind, initial = "agent", msg_in("the agent, on the map", "A")
    if traitor:
        kind, initial = "traitor", msg_in("the traitor, on the map", "T")
    return Token(kind, at, {"lost": "?", "own": ""}.get(look, initial), look)


def hunter_tokens(places: Iterable[tuple[Hunter, Space]]) -> Iterator[Token]:
    """Hunters who share a space share a token."""
    crowds = defaultdict(list)
    for hunter, at in places:
        crowds[at].append(hunter)
    for at, (first, *others) in crowds.items():
        yield Token("hunter", at, f"{TIMES}{len(others) + 1}" if others else INITIALS[first])


def tokens(board: Board, sites: Iterable[Space | None]) -> Iterator[Token]:
    for number, (objective, site) in enumerate(zip(board.objectives, sites, strict=False), 1):
        if site and objective.done:
            yield Token("objective", site, YES, "done")
        elif site:
            yield Token("objective", site, number)
    yield Token("vehicle", board.vehicle)
    yield from hunter_tokens((hunter.name, hunter.at) for hunter in board.hunters)
    for agent in board.agents:
        if agent.last_seen and not agent.decoy:
            yield agent_token(agent.last_seen, agent.traitor, "" if agent.in_sight else "lost")


def public_chart(board: Board, sites: Sequence[Space] = ()) -> Chart:
    shown = tokens(board, sites or [objective.at for objective in board.objectives])
    return Chart(board.sight, tuple(cloud.at for cloud in board.smoke), tuple(shown))


def latest(kind: type[Kind], confided: Sequence[Event]) -> Kind | None:
    return next((event for event in reversed(confided) if type(event) is kind), None)


def private(play: Play[Board], confided: Sequence[Event], question: Question | None) -> Private:
    board, name = play.board, play.asking
    asked = put(name, board, question) if question and name else None
    # These are told at the start, so they are looked for from there.
    sites = next((e.objectives for e in confided if isinstance(e, events.SitesShown)), ())
    if briefed := latest(events.Briefed, confided):
        return Private(question=asked, pieces=kit(board, confided, briefed, sites, question))
    if allegiance := latest(events.Allegiance, confided):
        traitor, loyal = msg("You are the agent’s traitor"), msg("You are a hunter, and loyal")
        side = Section(msg("Your allegiance"), (traitor if allegiance.traitor else loyal,))
        return Private(msg("Hold to see your allegiance"), (side,), asked)
    return Private(question=asked, pieces=Kit(public_chart(board, sites)) if sites else None)


def kit(
    board: Board,
    confided: Sequence[Event],
    briefed: events.Briefed,
    sites: Sequence[Space],
    question: Question | None,
) -> Kit:
    """With a move to make, the map shows where this agent would be seen."""
    known, tracked = board.agents[0 if briefed.character else -1], latest(events.Tracked, confided)
    public, about = public_chart(board, sites), question and question.about
    chart = Chart(
        about.watched if isinstance(about, Moving) else public.sight,
        briefed.smoke if question else public.smoke,
        (*public.tokens, agent_token(briefed.at, known.traitor, "own")),
        tracked.trail if tracked else "",
    )
    state = plural(
        "{agent} at {space}, {count} hit point.",
        "{agent} at {space}, {count} hit points.",
        known.hit_points + (0 if known.character else briefed.extra_hit_points),
        agent=TITLES[briefed.character] if briefed.character else msg("Traitor"),
        space=briefed.at,
    )
    cards = (
        sentences(TITLES[card], verbatim(f"{TIMES}{uses}") if uses > 1 else None)
        for card, uses in briefed.cards.items()
        if uses
    )
    recruits = (e.recruit for e in confided if isinstance(e, events.Recruited))
    recruit = next(recruits, None) if board.traitor_hidden else None
    traitor = next((played(h.name, h.seat) for h in board.hunters if h.name is recruit), None)
    may_escape = briefed.character and board.objectives_done >= OBJECTIVES_TO_ESCAPE
    return Kit(
        chart,
        briefed.at,
        state,
        listed(cards, "comma"),
        traitor and msg("Your traitor: {hunter}", hunter=traitor),
        board.exits if may_escape else (),
    )
