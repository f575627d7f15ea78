"""The narrator's lines, rendered outside the guest, where each of hundreds would take seconds."""

import tarfile
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from filelock import FileLock

from companion.narration.speech.clip_cache import ClipCache
from companion.narration.speech.prerender import phrases_ahead
from companion.narration.voices.system import SystemVoice
from companion.table import Table
from companion.table.preferences import Pace
from tests.appliance.images import CACHE, PATIENCE

PADS = ("Pad 1", "Pad 2", "Pad 3", "Pad 4")
PHONES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo")
TABLES = (("Ann", *PADS), PHONES[:5], PHONES + PADS)
CLIPS = ClipCache(CACHE / "clips", SystemVoice())
LEFT_TO_THE_GUEST = "Everyone, close your eyes."
"""To be heard, it has to be rendered by the service itself, in its sandbox."""


@cache
def phrases(names):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Table(Path(folder), pace=Pace.QUICK)) as table,
    ):
        for name in names:
            table.lobby.add(table.devices.admit(None), name)
        return set(phrases_ahead(table.snapshot))


def path_of(phrase):
    return CLIPS._path(phrase)


def in_the_guest(phrase):
    return f"/var/lib/resistance-companion/clips/{path_of(phrase).name}"


def pack(file):
    wanted = set().union(*map(phrases, TABLES))
    wanted.remove(LEFT_TO_THE_GUEST)
    with FileLock(CACHE / "clips.lock", timeout=PATIENCE), tarfile.open(file, "w") as packed:
        for phrase in wanted:
            CLIPS.get(phrase)
        packed.add(CACHE / "clips", "clips")
