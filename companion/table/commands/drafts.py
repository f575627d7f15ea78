"""Making a public choice, such as a team, a press or a tap at a time."""

from companion.messages import msg
from companion.script import Json, WrongMoment
from companion.table.change import Change
from companion.table.commands.play import STALE, Play
from companion.table.state.draft import Draft
from companion.table.state.evening import HOST_PAD, Actor, Pad
from companion.table.writer import Writer


class Drafts:
    """Each method takes the chooser's prompt id, and returns the draft as it then stands."""

    def __init__(self, writer: Writer, play: Play) -> None:
        self._writer = writer
        self._play = play

    def choose(self, by: Actor, prompt_id: object, options: Json) -> Draft:
        with self._writer.change() as (_, change):
            return self._redraft(change, self._own_draft(change, by, prompt_id).choosing(options))

    def toggle(self, by: Actor, prompt_id: str) -> Draft:
        """Put the option under the cursor in, or take it out."""
        with self._writer.change() as (_, change):
            draft = self._own_draft(change, by, prompt_id)
            return self._redraft(
                change, draft.having(draft.cursor, draft.cursor not in draft.chosen)
            )

    def point_at_next(self, by: Actor, prompt_id: str) -> Draft:
        with self._writer.change() as (_, change):
            return self._redraft(change, self._own_draft(change, by, prompt_id).pointing_at_next())

    def step(self, pad: Pad, prompt_id: str, on: bool) -> Draft:
        """A seat puts itself on somebody's choice of seats, or takes itself off."""
        with self._writer.change() as (now, change):
            draft = self._draft(change, prompt_id)
            for seat in now.evening.seats_of(pad):
                if draft.prompt.of_seats and seat in draft.prompt.options:
                    return self._redraft(change, draft.having(seat, on))
            raise WrongMoment(msg("This seat cannot be chosen now."))

    def confirm(self, by: Actor, seen: Draft) -> None:
        """Answer with the draft, for its chooser or the host pad, if it is still as `seen`."""
        with self._writer.change() as (now, change):
            draft = self._draft(change, seen.prompt.id)
            if draft.changes != seen.changes:
                raise WrongMoment(msg("The choice has just changed. Confirm it again."))
            if len(draft.chosen) > draft.wanted:
                raise WrongMoment(msg("That is too many. Choose {size}.", size=draft.wanted))
            if not draft.complete:
                raise WrongMoment(msg("Choose {size} first.", size=draft.wanted))
            if by == HOST_PAD:
                by = now.evening.players[draft.chooser - 1].actor
            self._play.answer(by, draft.prompt.id, draft.answer)

    def _own_draft(self, change: Change, by: Actor, prompt_id: object) -> Draft:
        self._play.seat_asked(change, by, prompt_id)
        return self._draft(change, prompt_id)

    def _draft(self, change: Change, prompt_id: object) -> Draft:
        draft = change.now.draft
        if change.now.paused_by_host:
            raise WrongMoment(msg("The game is paused."))
        if draft is None or draft.prompt.id != prompt_id:
            raise WrongMoment(STALE)
        return draft

    def _redraft(self, change: Change, draft: Draft) -> Draft:
        change.set_playing(draft=draft)
        return draft
