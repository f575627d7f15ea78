"""When the lobby's tune plays."""

from companion.narration.audio.mixer import Mixer
from companion.narration.audio.music import tune
from companion.table import Table
from companion.table.machine.state import Audio
from companion.table.snapshot import Snapshot

LONGEST = 600
"""Seconds that it goes on for at a table where nothing changes, which may have been left on."""


def keep_music(table: Table, mixer: Mixer) -> None:
    """Until the table closes. On a thread of its own, so that making the tune delays nothing."""
    now, changed_at = table.snapshot, table.clock()
    while not table.closed:
        left = changed_at + LONGEST - table.clock()
        sound = tune() if left > 0 and wants_music(now) else None
        # The table may have moved on while the tune was being made.
        mixer.music(sound if wants_music(table.snapshot) else None)
        before, now = now, table.wait(now, left if sound else None)
        if now is not before:
            changed_at = table.clock()


def wants_music(now: Snapshot) -> bool:
    """From the first seat taken until the game starts, and again after its unmasking."""
    between_games = not now.playing or (now.unmasking is not None and now.unmasking.over)
    gathering = (
        bool(now.evening.players) and not now.seating.restored and between_games and not now.pause
    )
    heard = now.machine.audio in (Audio.SPEAKER, Audio.BROWSER) and not now.machine.muted
    return gathering and heard and now.preferences.music
