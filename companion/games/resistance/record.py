"""A game's events as a list of proposals, which is what the argument is about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.games.resistance.board import MAX_REJECTIONS, MISSIONS
from companion.games.resistance.missions import Playable
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Cards, Role
from companion.script import Facts, Seat

Acting = dict[Role, Role]
"""The role that each card in play stands for."""


@dataclass
class Proposal:
    mission: int
    leader: Seat
    team: list[Seat]
    attempt: int
    """In its round, from 1."""
    acting: Acting
    approve: int | None = None
    reject: int | None = None
    approved: bool | None = None
    approved_by: list[Seat] | None = None
    """Only with open votes."""
    vetoed: bool = False
    """Approved, and then thrown out."""
    open_votes: dict[Seat, bool] = field(default_factory=dict)
    """Those cast ahead of the rest, for all to see."""
    marks: dict[str, Seat] = field(default_factory=dict)
    """Under a key of the glossary: who had a duty, or had something done to their card."""
    face_up: Cards = field(default_factory=dict)
    switched: Seat | None = None
    """Whose card became its opposite."""
    thrown_away: Seat | None = None
    pile: list[str] = field(default_factory=list)
    result: str | None = None
    """As it stands."""
    fails: int | None = None
    twists: list[str] = field(default_factory=list)
    """Keys of the glossary: each third card in the pile, and whatever else befell the result."""
    failed_by: list[Seat] | None = None
    """Once the game is unsealed, as are the third cards."""
    third_cards: Cards = field(default_factory=dict)
    barred: Cards = field(default_factory=dict)
    """A card that a seat may not play on this mission, whatever its role."""
    slips: list[Seat] = field(default_factory=list)
    """Those who played a card that they may not. Only the debrief fills it in."""

    def may_play(self, seat: Seat, role: Role, card: str, allowed: Playable) -> bool:
        return self.acting[role] in allowed[card] and self.barred.get(seat) != card

    def played_by(self, seat: Seat) -> str:
        plain = Card.FAIL if seat in (self.failed_by or ()) else Card.SUCCESS
        return self.third_cards.get(seat, plain)

    @property
    def saboteurs(self) -> list[Seat]:
        """Those whose Fail reached the pile, and was no slip."""
        excused = self.switched, self.thrown_away, *self.slips
        return [seat for seat in self.failed_by or () if seat not in excused]


def acting_after(events: Iterable[Facts], options: Options, before: Acting | None = None) -> Acting:
    acting = before or {role: role for role in options.every_role}
    for event in events:
        for module in options.in_play:
            acting = {card: module.role_after(event, role) for card, role in acting.items()}
    return acting


def proposals_in(events: Iterable[Facts], options: Options) -> list[Proposal]:
    found: list[Proposal] = []
    acting = acting_after((), options)
    for event in events:
        last, acting = found[-1] if found else None, acting_after([event], options, acting)
        if last and event["event"] in ("team_proposed", "game_ended"):
            last.vetoed = bool(last.approved and not last.result)
        if event["event"] == "team_proposed":
            attempt = last.attempt + 1 if last and not last.result else 1
            found.append(
                Proposal(event["mission"], event["leader"], event["team"], attempt, acting)
            )
        elif last:
            add_to(last, event)
            for module in options.in_play:
                module.records(last, event)
    return found


def add_to(proposal: Proposal, event: Facts) -> None:
    match event:
        case {"event": "duty_given", "duty": duty, "seat": seat}:
            proposal.marks[duty] = seat
        case {"event": "vote_counted", "tally": tally, "approved": approved}:
            proposal.approve, proposal.reject = tally["approve"], tally["reject"]
            proposal.approved = approved
            proposal.approved_by = tally.get("approved_by")
        case {"event": "cards_played", "failed_by": seats}:
            proposal.failed_by = seats
            proposal.third_cards = {int(at): c for at, c in event.get("third_cards", {}).items()}
        case {"event": "mission_ended", "result": result, "fails": fails, "team": team}:
            proposal.result, proposal.fails = result, fails
            # 0.1.0 had only two cards, and stored no pile.
            plain = [Card.FAIL] * fails + [Card.SUCCESS] * (len(team) - fails)
            proposal.pile = event.get("cards", plain)
            proposal.twists = [card for card in proposal.pile if card not in tuple(Card)]


def evidence(board: Facts, events: Sequence[Facts], options: Options) -> Facts:
    proposals = [vars(each) for each in proposals_in(events, options)]
    played = {each["mission"]: each for each in proposals if each["result"]}
    leaders_to_come = MAX_REJECTIONS - 1 - board["rejections"]
    round_is_over = board["results"][board["mission"] - 1] or leaders_to_come < 0
    fifth = (board["leader"] + leaders_to_come - 1) % board["players"] + 1
    return {
        "seats": list(range(1, board["players"] + 1)),
        "proposals": proposals,
        "missions": [played.get(mission) for mission in MISSIONS],
        "fifth_leader": None if round_is_over else fifth,
    }
