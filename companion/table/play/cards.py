"""Each player's own card for the last game, and which device may be shown it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.games import GAMES
from companion.messages import Seat
from companion.script import Record
from companion.script.debrief import Reader
from companion.table.faults import logging_faults
from companion.table.seating.evening import Evening, Token
from companion.table.seating.names import name_key


@dataclass(frozen=True)
class Cards:
    """Of a game that has been opened. Each is worked out when it is first wanted."""

    game: str
    number: int
    names: tuple[str, ...]
    record: Record = field(repr=False)
    votes: Mapping[tuple[Token, Seat], tuple[bool, ...]] = field(repr=False)
    """Only for the device that cast them all, since a seat can be moved to somebody else's."""
    watchers: Mapping[Token, frozenset[Seat]] = field(repr=False)
    _made: dict[Reader, object] = field(default_factory=dict, repr=False, compare=False)

    def seat_of(self, evening: Evening, name: str) -> Seat | None:
        """Where that player sat. Whoever has sat down since may only be using the same name."""
        first = evening.named(name).first_game
        seats = {name_key(each): seat for seat, each in enumerate(self.names, 1)}
        return seats.get(name_key(name)) if first and first <= self.number else None

    def for_device(self, evening: Evening, token: Token) -> dict[Seat | None, object]:
        """By seat in that game. Anyone may read a shared device, so it gets no anonymous vote."""
        holders = evening.holders(token)
        if any(each.borrowing and each.last_turn != self.number for each in holders):
            # It has been lent since, and its owner's card is not the borrower's to read.
            return {None: card} if (card := self._card(Reader(None))) else {}
        held = [each.name for each in holders]
        readers = [
            Reader(seat, votes=self.votes.get((token, seat), ()) if len(held) == 1 else ())
            for name in held
            if (seat := self.seat_of(evening, name))
        ]
        readers = readers or [Reader(None, self.watchers.get(token))]
        return {each.seat: card for each in readers if (card := self._card(each))}

    def _card(self, reader: Reader) -> object:
        if reader not in self._made and (report := GAMES[self.game].debrief.report):
            with logging_faults("Making a player's card"):
                self._made[reader] = report(self.record, reader)
        return self._made.get(reader)
