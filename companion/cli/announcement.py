"""What the narrator says at boot, to a table that may have no screen."""

from collections.abc import Sequence

from companion.messages import Message, msg, sentences
from companion.table import Table
from companion.table.cues import Aside
from companion.table.machine.state import Audio


def announce_ready(table: Table, missing: Sequence[Message]) -> None:
    """`missing` has a sentence for each thing that should be here and is not."""
    with table.atomically() as now:
        if now.machine.audio is Audio.SPEAKER and not now.machine.muted and not now.pause:
            table.presenter.say(Aside(sentences(msg("The companion is ready."), *missing)))
