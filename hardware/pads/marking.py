"""The menu's pages for marking a box game's roles. Each choice opens the next question."""

from dataclasses import dataclass, replace
from functools import partial

from companion.games import find_game
from companion.messages import Message, Seat, listed, msg, verbatim
from companion.script.debrief import Character
from companion.table import Table
from companion.table.seating.evening import HOST_PAD
from hardware.pads.menu import Command, Item, Page


@dataclass(frozen=True)
class Marks:
    spies: tuple[Seat, ...] = ()
    characters: tuple[tuple[str, Seat], ...] = ()

    def holders(self, role: str) -> list[Seat]:
        return [seat for held, seat in self.characters if held == role]


class MarkingPages:
    """For the last finished game, which must have had roles from the box."""

    def __init__(self, table: Table) -> None:
        now = table.snapshot
        assert now.past.last_marking
        assert now.past.last_finished
        entry, _ = table.history.look_up(now.past.last_finished)
        self._save = partial(table.unmasking.mark, HOST_PAD, number=entry.number)
        self._marking = now.past.last_marking
        self._names = dict(enumerate(entry.names, 1))
        self._words = find_game(entry.game).glossary(entry.options)

    def first(self) -> Page:
        label = msg("Mark the spies") if self._marking.wanted else msg("Correct the roles")
        return replace(self._after(Marks()), label=label)

    def _after(self, marks: Marks) -> Page:
        if len(marks.spies) < self._marking.spies:
            seats = {
                seat: replace(marks, spies=(*marks.spies, seat))
                for seat in self._names
                if seat not in marks.spies
            }
            if marks.spies:
                return self._choice(
                    msg("Who else?"), msg("Who else was a spy?", avalon="Who else was evil?"), seats
                )
            return self._choice(
                msg("A spy?", avalon="Evil?"), msg("Who was a spy?", avalon="Who was evil?"), seats
            )
        unmarked = [c for c in self._marking.characters if len(marks.holders(c.role)) < c.copies]
        if needed := [each for each in unmarked if each.needed]:
            return self._holder(needed[0], marks)
        names = listed(self._names[seat] for seat in sorted(marks.spies))
        characters = {role: marks.holders(role) for role, _ in marks.characters}
        save = Command(
            msg("Save the roles"),
            partial(self._save, list(marks.spies), characters),
            state=names,
        )
        return Page(
            msg("Roles"),
            lambda: [save, *(self._holder(each, marks) for each in unmarked)],
        )

    def _holder(self, character: Character, marks: Marks) -> Page:
        taken, term = {seat for _, seat in marks.characters}, self._words[character.role]
        seats = {
            seat: replace(marks, characters=(*marks.characters, (character.role, seat)))
            for seat in self._names
            if (seat in marks.spies) == character.spy and seat not in taken
        }
        return self._choice(term.title, msg("Who was {title}?", title=term.phrase), seats)

    def _choice(self, title: Message, question: Message, seats: dict[Seat, Marks]) -> Page:
        def items() -> list[Item]:
            return [
                replace(self._after(marks), label=verbatim(self._names[seat]))
                for seat, marks in seats.items()
            ]

        return Page(title, items, heading=question)
