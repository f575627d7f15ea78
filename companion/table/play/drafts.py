"""Making a public choice, such as a team, a press or a tap at a time."""

from dataclasses import replace

from companion.messages import msg
from companion.script import Json, WrongMoment
from companion.table.change import Change
from companion.table.play.commands import STALE, Play
from companion.table.play.draft import Draft
from companion.table.seating.evening import Actor
from companion.table.writer import Writer


class Drafts:
    """Only the chooser changes one. Each method returns the draft as it then stands."""

    def __init__(self, writer: Writer, play: Play) -> None:
        self._writer = writer
        self._play = play

    def choose(self, by: Actor, prompt: str, chosen: Json) -> Draft:
        with self._writer.change() as (_, change):
            return self._redraft(change, self._own_draft(change, by, prompt).choosing(chosen))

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

    def confirm(self, by: Actor, seen: Draft) -> None:
        """Answer with the draft, if it is still as `seen`: a seat may have a phone and a pad."""
        with self._writer.change() as (_, change):
            draft = self._own_draft(change, by, seen.prompt.id)
            if draft.changes != seen.changes:
                raise WrongMoment(msg("The choice has just changed. Confirm it again."))
            if len(draft.chosen) > draft.wanted:
                raise WrongMoment(msg("That is too many. Choose {size}.", size=draft.wanted))
            if not draft.complete:
                raise WrongMoment(msg("Choose {size} first.", size=draft.wanted))
            self._play.answer(by, draft.prompt.id, draft.answer)

    def _own_draft(self, change: Change, by: Actor, prompt_id: str) -> Draft:
        self._play.seat_asked(change, by, prompt_id)
        draft = change.now.draft
        if draft is None or draft.prompt.id != prompt_id:
            raise WrongMoment(STALE)
        return draft

    def _redraft(self, change: Change, draft: Draft) -> Draft:
        change.playing = replace(change.playing, draft=draft)
        return draft
