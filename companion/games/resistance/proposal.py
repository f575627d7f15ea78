"""One proposed team and all that came of it, which is what the argument is about."""

from dataclasses import dataclass, field

from companion.games.resistance.board import Tally, Team
from companion.games.resistance.pieces import Card, Playable, Played, Role
from companion.messages import Seat

Acting = dict[Role, Role]
"""The role that each card in play stands for."""


@dataclass
class Proposal:
    mission: int
    leader: Seat
    team: Team
    attempt: int
    """In its round, from 1."""
    acting: Acting
    tally: Tally | None = None
    unvoted: bool = False
    """A fifth team, which went without a vote."""
    vetoed: bool = False
    """Approved, and then thrown out."""
    open_votes: dict[Seat, bool] = field(default_factory=dict)
    """Those cast ahead of the rest, for all to see."""
    marks: dict[str, Seat] = field(default_factory=dict)
    """Under a key of the glossary: who had a duty, or had something done to their card."""
    face_up: Played = field(default_factory=dict)
    switched: Seat | None = None
    """Whose card became its opposite."""
    thrown_away: Seat | None = None
    pile: tuple[str, ...] = ()
    result: str | None = None
    """As it stands."""
    fails: int | None = None
    twists: list[str] = field(default_factory=list)
    """Keys of the glossary: each third card in the pile, and whatever else befell the result."""
    failed_by: Team | None = None
    """Once the game is unsealed, as are the third cards."""
    third_cards: Played = field(default_factory=dict)
    barred: Played = field(default_factory=dict)
    """A card that a seat may not play on this mission, whatever its role."""
    slips: list[Seat] = field(default_factory=list)
    """Those who played a card that they may not. Only the debrief fills it in."""

    @property
    def approved(self) -> bool | None:
        return self.tally.approved if self.tally else self.unvoted or None

    @property
    def approved_by(self) -> Team | None:
        return self.tally.approved_by if self.tally else None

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
