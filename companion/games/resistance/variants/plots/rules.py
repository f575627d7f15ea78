"""The Plot Thickens, in the order of a round. With no cards in play, no step asks anything."""

from collections.abc import Iterable

from companion.games.resistance.board import Board, Held
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.pieces import Card, Plot, Vote, deck_for
from companion.games.resistance.variants.looks import look_at_card, look_at_side
from companion.games.resistance.variants.plots import events
from companion.script import (
    Script,
    Seat,
    announce,
    ask,
    ask_each,
    ask_seat,
    offer,
    pause,
    say,
    shuffle,
)

DRAWS = {5: 1, 6: 1, 7: 2, 8: 2, 9: 3, 10: 3}


def set_up(board: Board, hidden: Hidden) -> Script[None]:
    if board.options.plots:
        cards = [plot for plot, copies in deck_for(board.players).items() for _ in range(copies)]
        hidden.deck = yield from shuffle("plots", cards)


def before_proposal(board: Board, hidden: Hidden) -> Script[None]:
    rivals = [seat for seat in holders(board, Plot.STRONG_LEADER) if seat != board.leader]
    if leader := (yield from first_to_play(board, Plot.STRONG_LEADER, rivals)):
        board.leader = leader
        yield from play(board, Plot.STRONG_LEADER, leader)
    if hidden.deck and not board.rejections:
        yield from draw_and_give(board, hidden)


def draw_and_give(board: Board, hidden: Hidden) -> Script[None]:
    """The leader sees the whole draw before giving any of it."""
    for _ in range(DRAWS[board.players]):
        plot = hidden.deck.pop(0)
        new = hidden.deck.count(plot) == deck_for(board.players)[plot] - 1
        board.drawn.append(plot)
        yield from announce(events.PlotDrawn(board.leader, plot, new))
    while board.drawn:
        plot, leader = board.drawn[0], board.leader
        if plot is Plot.ESTABLISH_CONFIDENCE:
            confidant = yield from choose(board, leader, "show_side", plot, board.others(leader))
            board.drawn.pop(0)
            yield from look_at_side(board, hidden, confidant, leader)
            continue
        holder = yield from choose(board, leader, "give_plot", plot, board.others(leader))
        board.drawn.pop(0)
        yield from announce(events.PlotGiven(plot, leader, holder))
        yield from receive(board, hidden, plot, holder)


def receive(board: Board, hidden: Hidden, plot: Plot, holder: Seat) -> Script[None]:
    match plot:
        case Plot.OVERHEARD:
            target = yield from choose(board, holder, "overhear", plot, board.neighbours(holder))
            yield from look_at_side(board, hidden, holder, target)
        case Plot.OPEN_UP:
            confidant = yield from choose(board, holder, "show_side", plot, board.others(holder))
            yield from look_at_side(board, hidden, confidant, holder)
        case Plot.TAKE_RESPONSIBILITY:
            yield from take_responsibility(board, holder)
        case _:
            board.plots.append(Held(holder, plot))


def take_responsibility(board: Board, taker: Seat) -> Script[None]:
    owners = {held.seat for held in board.plots} - {taker}
    if not owners:
        yield from announce(events.PlotDiscarded(Plot.TAKE_RESPONSIBILITY))
        return
    owner = yield from choose(board, taker, "take_from", Plot.TAKE_RESPONSIBILITY, owners)
    plot, *more = sorted({held.plot for held in board.plots if held.seat == owner})
    if more:
        yield from say(events.ChoiceWanted("take_plot", taker, Plot.TAKE_RESPONSIBILITY))
        plot = yield from ask(taker, "take_plot", [plot, *more])
    board.plots.remove(Held(owner, plot))
    board.plots.append(Held(taker, plot))
    yield from announce(events.PlotTaken(plot, owner, taker))


def opinions(board: Board) -> Script[dict[Seat, Vote]]:
    """The votes that are cast in the open, ahead of the rest."""
    if not (makers := holders(board, Plot.OPINION_MAKER)):
        return {}
    yield from say(events.OpinionsWanted(makers, by_token=False))
    votes = yield from ask_each(makers, "vote", Vote, secret=True)
    approving = tuple(seat for seat, vote in votes.items() if vote is Vote.APPROVE)
    yield from announce(events.OpinionsGiven(approving, tuple(sorted(set(votes) - set(approving)))))
    return votes


def opinions_by_token(board: Board) -> Script[None]:
    if makers := holders(board, Plot.OPINION_MAKER):
        yield from pause(events.OpinionsWanted(makers, by_token=True))


def no_confidence(board: Board) -> Script[bool]:
    """Whether the approved team is thrown out."""
    doubters = holders(board, Plot.NO_CONFIDENCE)
    if player := (yield from first_to_play(board, Plot.NO_CONFIDENCE, doubters)):
        yield from play(board, Plot.NO_CONFIDENCE, player)
    return player is not None


def spotlight(board: Board, hidden: Hidden) -> Script[dict[Seat, Card]]:
    """The mission card that is played face up, if one is."""
    player = yield from first_to_play(board, Plot.SPOTLIGHT, holders(board, Plot.SPOTLIGHT))
    if player is None:
        return {}
    yield from play(board, Plot.SPOTLIGHT, player)
    others = set(board.team) - {player}
    board.in_spotlight = seat = yield from choose(board, player, "expose", Plot.SPOTLIGHT, others)
    yield from say(events.SpotlightTurned(seat))
    card = hidden.counted(seat, (yield from ask(seat, "card", Card, secret=True)))
    board.in_spotlight = None
    yield from announce(events.CardShown(seat, card))
    return {seat: card}


def close_eye(board: Board, hidden: Hidden, face_down: dict[Seat, Card]) -> Script[None]:
    """Each holder may look at one card. One who is left with none to look at keeps theirs."""
    unseen = set(face_down)
    watchers = [seat for seat in holders(board, Plot.CLOSE_EYE) if unseen - {seat}]
    for player in (yield from willing(board, Plot.CLOSE_EYE, watchers)):
        if unseen - {player}:
            yield from play(board, Plot.CLOSE_EYE, player)
            target = yield from choose(board, player, "inspect", Plot.CLOSE_EYE, unseen - {player})
            unseen.remove(target)
            yield from look_at_card(board, hidden, player, target, face_down[target])


def holders(board: Board, plot: Plot) -> tuple[Seat, ...]:
    return tuple(sorted({held.seat for held in board.plots if held.plot is plot}))


def willing(board: Board, plot: Plot, seats: Iterable[Seat]) -> Script[list[Seat]]:
    """Those who would play the card now, clockwise from the leader."""
    if not (asked := tuple(seats)):
        return []
    yield from pause(events.PlotOffered(plot, asked))
    takers = yield from offer(asked, plot.value, "play")
    return sorted(takers, key=lambda seat: (seat - board.leader) % board.players)


def first_to_play(board: Board, plot: Plot, seats: Iterable[Seat]) -> Script[Seat | None]:
    return next(iter((yield from willing(board, plot, seats))), None)


def play(board: Board, plot: Plot, player: Seat) -> Script[None]:
    board.plots.remove(Held(player, plot))
    yield from announce(events.PlotPlayed(plot, player))


def choose(
    board: Board, chooser: Seat, prompt: str, plot: Plot, among: Iterable[Seat]
) -> Script[Seat]:
    board.resolving = plot
    yield from say(events.ChoiceWanted(prompt, chooser, plot))
    chosen = yield from ask_seat(chooser, prompt, sorted(among))
    board.resolving = None
    return chosen
