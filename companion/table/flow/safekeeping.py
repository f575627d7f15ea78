"""Looking after the stored games, and telling the host if any came to harm."""

from companion.messages import msg
from companion.table.flow.device_status import DeviceStatus
from companion.table.state.cues import Notice
from companion.table.writer import Writer


class Safekeeping:
    def __init__(self, writer: Writer, status: DeviceStatus) -> None:
        self._writer = writer
        self._status = status

    def tell_of_damage(self) -> None:
        with self._writer.change() as (_, change):
            if set_aside := change.journal.set_aside:
                change.say(Notice(msg("The saved games were damaged, and have been set aside.")))
                self._status.report(
                    "journal", msg("The damaged journal is kept as {file}.", file=set_aside.name)
                )
