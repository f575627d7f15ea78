"""What a stand-in answers, from the public record and its own role."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import combinations
from random import Random
from typing import TypeVar

from companion.games.resistance.board import MAX_REJECTIONS, MISSIONS_TO_WIN, Board, Team
from companion.games.resistance.options import SPIES, Votes
from companion.games.resistance.pieces import Card, Side, Vote
from companion.games.resistance.reading import reasons
from companion.games.resistance.reading.clues import bits
from companion.games.resistance.reading.knowledge import Known
from companion.games.resistance.reading.suspicion import Belief, belief, by_seat
from companion.games.resistance.reading.temperaments import TEMPERAMENTS, Temperament
from companion.games.resistance.record import proposals_in
from companion.messages import Seat
from companion.script import Decision, Event, Play, Question

T = TypeVar("T")

WHIM = 0.05
"""Choices that are this close to the best may be taken for it."""
WEARINESS = 0.85
"""Each rejected team lowers a stand-in's standards by this factor."""
HIDING = 0.6
"""How often the Commander acts as if it had seen nothing, while the game can bear it."""


def decide(
    play: Play[Board],
    confided: Sequence[Event],
    question: Question,
    seat: Seat,
    temperament: str,
    chance: Random,
) -> Decision:
    # Its words have chance of their own, so what its secrets use up cannot change them.
    words, dice = Random(chance.random()), Random(chance.random())
    manner, past = TEMPERAMENTS[temperament], proposals_in(play.events, play.board.options)
    mind = Mind(play, Known(seat, confided), manner, dice)
    match play.asking:
        case "team":
            team = mind.team()
            return Decision(list(team), reasons.for_leading(team, seat, past, words))
        case "vote":
            approves = mind.approves()
            speaks = play.board.options.votes is Votes.OPEN and words.random() < manner.talk
            reason = reasons.for_voting(approves, seat, past, words) if speaks else None
            return Decision((Vote.APPROVE if approves else Vote.REJECT).value, reason)
        case "card":
            return Decision((Card.FAIL if mind.sabotages() else Card.SUCCESS).value)
        case "assassinate":
            return Decision(mind.commander())
    (only,) = question.options
    return Decision(only)


class Mind:
    def __init__(self, play: Play[Board], known: Known, manner: Temperament, dice: Random) -> None:
        assert known.dealt, "A stand-in needs a dealt role."
        self.board, self.events, self.known = play.board, play.events, known
        self.seat, self.manner, self.dice = known.seat, manner, dice
        self.is_spy = known.dealt.side is Side.SPIES
        self.seen = known.dealt.shown["spies"]
        self.is_commander = bool(self.seen) and not self.is_spy
        results = self.board.results
        self.spies_can_win = results.count(Card.FAIL) == MISSIONS_TO_WIN - 1
        self.decisive = self.spies_can_win or results.count(Card.SUCCESS) == MISSIONS_TO_WIN - 1

    @cached_property
    def truth(self) -> Belief:
        """What it believes, given all that it knows."""
        return belief(self.board.players, self.board.options, self.events, self.known)

    @cached_property
    def cover(self) -> Belief:
        """What a plain loyal player would believe in its seat."""
        loyal = Known(self.seat, (), Side.RESISTANCE)
        return belief(self.board.players, self.board.options, self.events, loyal)

    @cached_property
    def teams(self) -> list[Team]:
        """The possible teams that include its own seat."""
        every = combinations(self.board.seats, self.board.team_size)
        return [team for team in every if self.seat in team]

    def safety(self, team: Team, sets: Belief) -> float:
        """The chance that it holds too few spies to sabotage this mission."""
        aboard, needed = bits(team), self.board.fails_to_fail
        return sum(each for spies, each in sets.items() if (spies & aboard).bit_count() < needed)

    def best(self, choices: Iterable[T], worth: Callable[[T], float]) -> T:
        return max(choices, key=lambda each: worth(each) * (1 + WHIM * self.dice.random()))

    def hides(self) -> bool:
        at_ease = self.is_commander and not self.spies_can_win
        return at_ease and self.dice.random() < HIDING

    def team(self) -> Team:
        """Whoever knows the spies picks the most believable of the teams that suit them."""
        if self.is_spy:
            return self.best(self.teams, lambda t: self.danger(t) * self.believable(t))
        if self.hides():
            return self.best(self.teams, self.believable)
        if self.is_commander:
            return self.best(self.teams, lambda t: self.safety(t, self.truth) * self.believable(t))
        return self.best(self.teams, lambda team: self.safety(team, self.truth))

    def believable(self, team: Team) -> float:
        return self.safety(team, self.cover) + 1e-6

    def danger(self, team: Team) -> float:
        """How much a spy likes this team. Just enough spies are best: more might all play Fail."""
        aboard, needed = bits(team), self.board.fails_to_fail
        counts = (((spies & aboard).bit_count(), each) for spies, each in self.truth.items())
        return sum(each / (1 + count - needed) for count, each in counts if count >= needed)

    def approves(self) -> bool:
        board = self.board
        fifth = board.rejections == MAX_REJECTIONS - 1
        if not self.is_spy:
            if fifth or board.leader == self.seat:
                return True
            return self.good_enough(self.cover if self.hides() else self.truth)
        suits = self.safety(board.team, self.truth) < 0.5
        if fifth:
            # A fifth rejection wins, but to be seen trying for it gives a spy away.
            last_stand = self.spies_can_win if suits else self.decisive
            return board.options.votes is Votes.OPEN and not last_stand
        if self.decisive:
            return suits
        return board.leader == self.seat or self.good_enough(self.cover)

    def good_enough(self, sets: Belief) -> bool:
        """Whether the team is nearly as safe as the one that it would pick itself."""
        board, manner = self.board, self.manner
        if not board.missions_played and self.safety(board.team, sets) > 0:
            # There is little to go on, and a mission will say more than another vote.
            doubt = manner.standards / (1 + board.rejections)
            return self.seat in board.team or self.dice.random() > doubt
        best = max(self.safety(team, sets) for team in self.teams)
        # At a large table, more of the loyal must agree on a team that leaves some of them out.
        crowd = (min(SPIES) / board.players) ** 2
        bar = best * manner.standards * crowd * WEARINESS**board.rejections
        return self.safety(board.team, sets) >= bar

    def sabotages(self) -> bool:
        board = self.board
        if not self.is_spy or not self.danger(board.team):
            return False
        if self.decisive:
            return True
        # Of the spies who know each other, only the leader or the next after them plays Fail.
        aboard = [seat for seat in board.team if seat == self.seat or seat in self.seen]
        first = min(aboard, key=lambda seat: (seat - board.leader) % board.players)
        patience = self.manner.patience / (1 + 2 * board.results.count(Card.SUCCESS))
        return first == self.seat and self.dice.random() >= patience

    def commander(self) -> Seat:
        """The loyal player who most seemed to know the spies."""
        chances = by_seat(self.board.players, self.truth)
        insight = dict.fromkeys(self.board.seats, 0.0)
        for each in proposals_in(self.events, self.board.options):
            aboard = bits(each.team)
            clean = sum(chance for spies, chance in self.truth.items() if not spies & aboard)
            insight[each.leader] += 2 * clean - 1
            if each.approved_by is not None and each.attempt < MAX_REJECTIONS:
                for seat in self.board.others(each.leader):
                    approved = seat in each.approved_by
                    # Anyone backs a team that they are on. Going against that tells more.
                    weight = 0.25 if approved == (seat in each.team) else 1
                    insight[seat] += weight * (2 * clean - 1) * (1 if approved else -1)
        return self.best(insight, lambda seat: (1 - chances[seat - 1]) * 2 ** insight[seat])
