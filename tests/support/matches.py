"""Moves in a `Match` of The Resistance."""

from companion import Match


def begun(players=5, **options):
    """Past the night, with seat 1 to propose."""
    match = Match("resistance", players, **{"seed": 1, "first_leader": 1} | options)
    for seat in range(1, players + 1):
        match.answer(seat, "ready")
    return match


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
