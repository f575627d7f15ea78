"""Moves in a `Match` of The Resistance."""

from unittest.mock import patch

from companion.games.resistance.modules.plots.cards import deck_for
from companion.match import Match
from companion.match.chance import Chance


def loaded(players, deal=None, deck=None, seed=1, **options):
    """Chance and options for roles of `deal`, seat by seat, and a plot deck topped by `deck`."""
    chance = Chance(seed)
    if deal:
        characters = [card for card in deal if card not in ("resistance", "spies")]
        options |= {"roles": "dealt", "characters": characters}
        chance.results[f"roles #1 of {players}"] = order_for(deal, deal)
    if deck:
        cards = [plot for plot, copies in deck_for(players).items() for _ in range(copies)]
        options |= {"plots": True}
        chance.results[f"plots #1 of {len(cards)}"] = order_for(deck, cards)
    return chance, options


def stacked(players=5, deal=None, **options):
    """A match with loaded chance."""
    chance, options = loaded(players, deal, **options)
    with patch("companion.match.Chance", lambda seed: chance):
        return Match("resistance", players, **{"first_leader": 1} | options)


def order_for(top, cards):
    """The shuffle of these cards that puts `top` first."""
    pile, order = sorted(cards), []
    for card in top:
        order.append(pile.index(card))
        pile[order[-1]] = None
    return order + [place for place, card in enumerate(pile) if card]


def begun(players=5, **options):
    """Past the night, with seat 1 to lead."""
    match = stacked(players, **options)
    for seat in range(1, players + 1):
        match.answer(seat, "ready")
    return match


def asked(match):
    """The open prompt's name, and the seats that it is put to."""
    seats = range(1, board(match)["players"] + 1)
    return board(match)["asking"], [seat for seat in seats if match.prompt(seat)]


def answer(match, name, answers):
    """Answer a prompt, which must have this name and be put to exactly these seats."""
    assert asked(match) == (name, sorted(answers))
    for seat, value in answers.items():
        match.answer(seat, value)


def secrets(match, seat):
    return match.view(seat)["secrets"]


def told(match, name):
    return [event for event in match.events() if event["event"] == name]


def board(match):
    return match.view()["board"]


def propose(match, team=None):
    leader = board(match)["leader"]
    match.answer(leader, team or list(range(1, match.prompt(leader).count + 1)))


def vote(match, approvals):
    """The first seats approve, and the rest reject."""
    for seat in range(1, board(match)["players"] + 1):
        match.answer(seat, "approve" if seat <= approvals else "reject")


def mission(match, fails=0, team=None):
    """A whole round, in which the first of the team play Fail."""
    propose(match, team)
    vote(match, board(match)["players"])
    for place, seat in enumerate(board(match)["team"]):
        match.answer(seat, "fail" if place < fails else "success")
