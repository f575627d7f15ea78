"""A new card's first install, with all that can go wrong on the way."""

import shutil
from types import SimpleNamespace

from tests.appliance import radios
from tests.appliance.machine import INSTALL
from tests.appliance.recording import Tape

UNPACKING = "/var/lib/dpkg/updates/000*"
BUILDING = "/opt/resistance-companion/releases/*/lib/python3*/site-packages/babel"


def install(machine):
    """Returns what its owner saw. The machine has a TV at first, and is left on without one."""
    card, seen = machine.card, SimpleNamespace(sheet=machine.card.sheet())
    machine.power_on(tv=True)
    machine.plug_speaker()
    wait_for_note(machine, "No internet")
    machine.sleep(20)
    seen.note, seen.oled = card.note(), machine.oled()
    seen.console = machine.read("/dev/vcs1").decode(errors="replace")
    machine.screenshot("offline")
    seen.tape = Tape(shutil.copy(machine.tapes[0].path, machine.folder / "offline.wav"))

    radios.raise_home_wifi(machine)
    for moment in (UNPACKING, BUILDING):
        machine.ask("wait_for_file", moment, INSTALL, seconds=INSTALL)
        machine.cut_power()
        machine.power_on(tv=False)
        radios.raise_home_wifi(machine)
    machine.plug_speaker()
    wait_for_note(machine, "Installed")
    machine.until(lambda: not card.read("companion-install/install.py"), "the card to be cleared")
    return seen


def wait_for_note(machine, title):
    def has_come():
        note = machine.card.note()
        assert not note.startswith("Not ") or note.startswith(title), note
        return note.startswith(title)

    machine.until(has_come, f"the note {title!r}", INSTALL, every=5)
