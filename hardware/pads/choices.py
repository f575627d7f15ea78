"""Public choices, made a press at a time and read out as they go."""

from companion.messages import Value, msg, msg_in, sentences
from companion.script import PASS, Json
from companion.table import Table
from companion.table.cues import Aside
from companion.table.play.draft import Draft
from companion.table.play.pad_hints import choosing_hint, spoken
from companion.table.seating.evening import Pad
from hardware.pads.buttons import Button, Key
from hardware.pads.gestures import Meaning


class Choices:
    def __init__(self, table: Table) -> None:
        self._table = table

    def meaning(self, button: Button, draft: Draft) -> Meaning:
        """Of a press on the chooser's pad."""
        pad, yes = button.pad, button.key is Key.YES
        if not yes:
            return Meaning(lambda: self._point_at_next(pad, draft))
        if not draft.prompt.of_seats:
            return Meaning(lambda: self._take(pad, draft))
        return Meaning(
            tap=lambda: self._toggle(pad, draft),
            hold=lambda: self._table.drafts.confirm(pad, draft),
        )

    def _point_at_next(self, pad: Pad, draft: Draft) -> None:
        draft = self._table.drafts.point_at_next(pad, draft.prompt.id)
        self._table.presenter.say(Aside(msg("{option}?", option=self._spoken(draft, draft.cursor))))

    def _toggle(self, pad: Pad, draft: Draft) -> Draft:
        draft = self._table.drafts.toggle(pad, draft.prompt.id)
        self._read_out(draft, draft.cursor)
        return draft

    def _take(self, pad: Pad, draft: Draft) -> None:
        if draft.wanted == 1:
            draft = self._table.drafts.choose(pad, draft.prompt.id, [draft.cursor])
        else:
            draft = self._toggle(pad, draft)
        if draft.complete:
            self._table.drafts.confirm(pad, draft)

    def _read_out(self, draft: Draft, option: Json) -> None:
        name = self._spoken(draft, option)
        if option == PASS:
            chosen = option in draft.chosen
            change = msg("{title}.", title=name) if chosen else msg("{option}?", option=name)
        elif option in draft.chosen:
            change = msg_in("chosen", "{name} is in.", name=name)
        else:
            change = msg_in("not chosen", "{name} is out.", name=name)
        hint = choosing_hint(self._table.snapshot, draft)
        self._table.presenter.say(Aside(sentences(change, hint)))

    def _spoken(self, draft: Draft, option: Json) -> Value:
        return spoken(self._table.snapshot, option, draft.prompt.of_seats)
