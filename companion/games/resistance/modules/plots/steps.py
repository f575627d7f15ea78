"""The Plot Thickens, in the order of a round. With no card to play, a step asks nothing."""

from collections.abc import Iterable

from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.common_steps import look_at_card, look_at_side
from companion.games.resistance.events import Situation
from companion.games.resistance.missions import counted
from companion.games.resistance.modules.plots.cards import Held, Plot, PlotCards, deck_for
from companion.games.resistance.options import Votes
from companion.games.resistance.pieces import Played, Vote
from companion.games.resistance.steps import Steps
from companion.messages import Seat
from companion.script import (
    Event,
    Script,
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


class PlotDrawn(Event, tag="plot_drawn", frozen=True):
    leader: Seat
    plot: Plot
    new: bool
    """The first of its kind in this game."""


class PlotGiven(Event, tag="plot_given", frozen=True):
    plot: Plot
    giver: Seat
    holder: Seat


class PlotTaken(Event, tag="plot_taken", frozen=True):
    plot: Plot
    loser: Seat
    holder: Seat


class PlotDiscarded(Event, tag="plot_discarded", frozen=True):
    plot: Plot


class PlotOffered(Event, tag="plot_offered", frozen=True):
    plot: Plot
    holders: tuple[Seat, ...]


class PlotPlayed(Event, tag="plot_played", frozen=True):
    plot: Plot
    player: Seat


class ChoiceWanted(Event, tag="choice_wanted", frozen=True):
    prompt: str
    chooser: Seat
    plot: Plot
    to_come: tuple[Plot, ...] = ()
    """The rest of the draw."""


class OrderWanted(Event, tag="order_wanted", frozen=True):
    leader: Seat
    plots: tuple[Plot, ...]


class OpinionsWanted(Event, tag="opinions_wanted", frozen=True):
    holders: tuple[Seat, ...]
    by_token: bool
    situation: Situation


class OpinionsGiven(Event, tag="opinions_given", frozen=True):
    approving: tuple[Seat, ...]
    rejecting: tuple[Seat, ...]


class SpotlightTurned(Event, tag="spotlight_turned", frozen=True):
    seat: Seat
    situation: Situation


class CardShown(Event, tag="card_shown", frozen=True):
    seat: Seat
    card: str


class Plots(Steps):
    def __init__(self, board: Board, hidden: Hidden) -> None:
        super().__init__(board, hidden)
        self._cards = board.pieces(PlotCards)
        self._deck: list[Plot] = []

    def set_up(self) -> Script[None]:
        deck = deck_for(self.board.players)
        self._deck = yield from shuffle("plots", [p for p in deck for _ in range(deck[p])])

    def before_proposal(self) -> Script[None]:
        """Strong Leader, then the round's draw."""
        board = self.board
        rivals = [seat for seat in self._cards.holders(Plot.STRONG_LEADER) if seat != board.leader]
        if takers := (yield from self._willing(Plot.STRONG_LEADER, rivals)):
            board.leader = takers[0]
            yield from self._play(Plot.STRONG_LEADER, board.leader)
        if self._deck and not board.rejections:
            yield from self._draw()
            yield from self._give()

    def before_vote(self, votes: dict[Seat, Vote]) -> Script[None]:
        """Opinion Makers vote in the open, ahead of the rest."""
        if not (makers := self._cards.holders(Plot.OPINION_MAKER)):
            return
        if self.board.options.votes is Votes.TOKENS:
            yield from pause(OpinionsWanted(makers, True, Situation.of(self.board)))
            return
        yield from say(OpinionsWanted(makers, False, Situation.of(self.board)))
        votes |= yield from ask_each(makers, "vote", Vote, secret=True)
        approving = tuple(seat for seat in makers if votes[seat] is Vote.APPROVE)
        rejecting = tuple(seat for seat in makers if seat not in approving)
        yield from announce(OpinionsGiven(approving, rejecting))

    def vetoes_team(self) -> Script[bool]:
        """No Confidence."""
        return (yield from self._first_to_play(Plot.NO_CONFIDENCE)) is not None

    def before_cards(self, face_up: Played) -> Script[None]:
        """In the Spotlight."""
        if not (player := (yield from self._first_to_play(Plot.SPOTLIGHT))):
            return
        others = set(self.board.team) - {player}
        seat = yield from self._choose(player, "expose", Plot.SPOTLIGHT, others)
        yield from say(SpotlightTurned(seat, Situation.of(self.board)))
        card = yield from ask(seat, "card", self.board.mission_cards, secret=True)
        face_up[seat] = counted(seat, card, self.board, self.hidden)
        yield from announce(CardShown(seat, face_up[seat]))

    def before_pile(self, face_down: Played) -> Script[None]:
        """Close Eye: each holder may look at one card. One left with none to see keeps theirs."""
        unseen, plot = set(face_down), Plot.CLOSE_EYE
        watchers = [seat for seat in self._cards.holders(plot) if unseen - {seat}]
        for player in (yield from self._willing(plot, watchers)):
            if unseen - {player}:
                yield from self._play(plot, player)
                target = yield from self._choose(player, "inspect", plot, unseen - {player})
                unseen.remove(target)
                yield from look_at_card(self.board, self.hidden, player, target, face_down[target])

    def _draw(self) -> Script[None]:
        """The leader sees the whole draw before giving any of it."""
        for _ in range(DRAWS[self.board.players]):
            plot = self._deck.pop(0)
            new = self._deck.count(plot) == deck_for(self.board.players)[plot] - 1
            self._cards.drawn.append(plot)
            yield from announce(PlotDrawn(self.board.leader, plot, new))

    def _give(self) -> Script[None]:
        drawn, leader = self._cards.drawn, self.board.leader
        while drawn:
            yield from self._bring_forward()
            plot, others = drawn[0], self.board.others(leader)
            if plot is Plot.ESTABLISH_CONFIDENCE:
                confidant = yield from self._choose(leader, "show_side", plot, others)
                drawn.pop(0)
                yield from look_at_side(self.board, self.hidden, confidant, leader)
                continue
            holder = yield from self._choose(leader, "give_plot", plot, others)
            drawn.pop(0)
            yield from announce(PlotGiven(plot, leader, holder))
            yield from self._receive(plot, holder)

    def _bring_forward(self) -> Script[None]:
        """The leader chooses which of the draw comes next."""
        drawn, leader = self._cards.drawn, self.board.leader
        kinds = tuple(dict.fromkeys(drawn))
        if len(kinds) > 1 and not self.board.options["plots_as_drawn"]:
            yield from say(OrderWanted(leader, kinds))
            plot = yield from ask(leader, "next_plot", kinds)
            drawn.remove(plot)
            drawn.insert(0, plot)

    def _receive(self, plot: Plot, holder: Seat) -> Script[None]:
        board = self.board
        match plot:
            case Plot.OVERHEARD:
                target = yield from self._choose(holder, "overhear", plot, board.neighbours(holder))
                yield from look_at_side(board, self.hidden, holder, target)
            case Plot.OPEN_UP:
                confidant = yield from self._choose(holder, "show_side", plot, board.others(holder))
                yield from look_at_side(board, self.hidden, confidant, holder)
            case Plot.TAKE_RESPONSIBILITY:
                yield from self._take_responsibility(holder)
            case _:
                self._cards.plots.append(Held(holder, plot))

    def _take_responsibility(self, taker: Seat) -> Script[None]:
        in_hands = self._cards.plots
        owners = {held.seat for held in in_hands} - {taker}
        if not owners:
            yield from announce(PlotDiscarded(Plot.TAKE_RESPONSIBILITY))
            return
        owner = yield from self._choose(taker, "take_from", Plot.TAKE_RESPONSIBILITY, owners)
        plot, *more = sorted({held.plot for held in in_hands if held.seat == owner})
        if more:
            yield from say(ChoiceWanted("take_plot", taker, Plot.TAKE_RESPONSIBILITY))
            plot = yield from ask(taker, "take_plot", [plot, *more])
        in_hands.remove(Held(owner, plot))
        in_hands.append(Held(taker, plot))
        yield from announce(PlotTaken(plot, owner, taker))

    def _willing(self, plot: Plot, seats: Iterable[Seat]) -> Script[list[Seat]]:
        """Those who would play the card now, clockwise from the leader."""
        if not (asked := tuple(seats)):
            return []
        yield from pause(PlotOffered(plot, asked))
        takers = yield from offer(asked, plot.value, "play")
        return sorted(takers, key=lambda seat: (seat - self.board.leader) % self.board.players)

    def _first_to_play(self, plot: Plot) -> Script[Seat | None]:
        if not (takers := (yield from self._willing(plot, self._cards.holders(plot)))):
            return None
        yield from self._play(plot, takers[0])
        return takers[0]

    def _play(self, plot: Plot, player: Seat) -> Script[None]:
        self._cards.plots.remove(Held(player, plot))
        yield from announce(PlotPlayed(plot, player))

    def _choose(
        self, chooser: Seat, prompt: str, plot: Plot, among: Iterable[Seat]
    ) -> Script[Seat]:
        yield from say(ChoiceWanted(prompt, chooser, plot, tuple(self._cards.drawn[1:])))
        return (yield from ask_seat(chooser, prompt, sorted(among)))
