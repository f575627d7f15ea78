"""A game's events as a list of proposals, which is what the argument is about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.games.resistance.board import MAX_REJECTIONS, MISSIONS
from companion.script import Facts, Seat


@dataclass
class Proposal:
    mission: int
    leader: Seat
    team: list[Seat]
    attempt: int
    """In its round, from 1."""
    approve: int | None = None
    reject: int | None = None
    approved: bool | None = None
    approved_by: list[Seat] | None = None
    """With open votes, or once the game is unsealed."""
    vetoed: bool = False
    """Approved, and then thrown out."""
    open_votes: dict[Seat, bool] = field(default_factory=dict)
    """Those cast ahead of the rest, for all to see."""
    face_up: dict[Seat, str] = field(default_factory=dict)
    result: str | None = None
    fails: int | None = None
    failed_by: list[Seat] | None = None
    """Once the game is unsealed."""


def proposals_in(events: Iterable[Facts]) -> list[Proposal]:
    found: list[Proposal] = []
    for event in events:
        last = found[-1] if found else None
        if last and event["event"] in ("team_proposed", "game_ended"):
            last.vetoed = bool(last.approved and not last.result)
        if event["event"] == "team_proposed":
            attempt = last.attempt + 1 if last and not last.result else 1
            found.append(Proposal(event["mission"], event["leader"], event["team"], attempt))
        elif last:
            add_to(last, event)
    return found


def add_to(proposal: Proposal, event: Facts) -> None:
    match event:
        case {"event": "opinions_given", "approving": approving, "rejecting": rejecting}:
            proposal.open_votes = dict.fromkeys(approving, True) | dict.fromkeys(rejecting, False)
        case {"event": "votes_cast", "approved_by": seats}:
            proposal.approved_by = seats
        case {"event": "vote_counted", "tally": tally, "approved": approved}:
            proposal.approve, proposal.reject = tally["approve"], tally["reject"]
            proposal.approved = approved
            proposal.approved_by = tally.get("approved_by", proposal.approved_by)
        case {"event": "card_shown", "seat": seat, "card": card}:
            proposal.face_up[seat] = card
        case {"event": "cards_played", "failed_by": seats}:
            proposal.failed_by = seats
        case {"event": "mission_ended", "result": result, "fails": fails}:
            proposal.result, proposal.fails = result, fails


def evidence(board: Facts, events: Sequence[Facts]) -> Facts:
    proposals = [vars(each) for each in proposals_in(events)]
    played = {each["mission"]: each for each in proposals if each["result"]}
    leaders_to_come = MAX_REJECTIONS - 1 - board["rejections"]
    round_is_over = board["results"][board["mission"] - 1] or leaders_to_come < 0
    fifth = (board["leader"] + leaders_to_come - 1) % board["players"] + 1
    return {
        "proposals": proposals,
        "missions": [played.get(mission) for mission in MISSIONS],
        "fifth_leader": None if round_is_over else fifth,
    }
