"""What the narrator says at boot, to a table that may have no screen."""

from collections.abc import Sequence

from companion.script import listed
from companion.table import Table
from companion.table.state.cues import Aside
from companion.table.state.snapshot import Audio


def announce_ready(table: Table, missing: Sequence[str]) -> None:
    with table.together() as now:
        if now.audio is Audio.SPEAKER and not now.muted and not now.pause:
            lack = f" I cannot find {listed(missing)}." if missing else ""
            table.presenter.say(Aside(f"The companion is ready.{lack}"))
