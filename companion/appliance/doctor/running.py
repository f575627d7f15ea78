"""What a running companion sees of itself. It holds the devices, so it need not try them."""

from collections.abc import Mapping
from pathlib import Path

from companion.appliance.doctor.service import check_storage
from companion.messages import Message, msg
from companion.table.machine.findings import Finding, Findings, State, broken, note, working
from companion.table.machine.state import SILENCES, Audio
from companion.table.snapshot import Snapshot
from hardware.sound_level import Level


def examine(
    now: Snapshot,
    data_dir: Path,
    missing: Mapping[str, Message],
    has_display: bool,
    level: Level | None = None,
) -> Findings:
    """`missing` is what each device lacked at the start."""
    troubles = {**missing, **now.machine.troubles}

    def unless_troubled(device: str, otherwise: Finding) -> Finding:
        return broken(troubles[device], "") if device in troubles else otherwise

    pads = working(msg("No fault is seen in the pads."))
    if "pins" in missing:
        pads = note(missing["pins"])
    elif not now.machine.has_pads:
        pads = note(msg("No pads. Phones need none."))
    display = working(msg("The display is answering."))
    if not has_display:
        display = note(msg("No display. The table page can be one."))
    return [
        (msg("Pads"), unless_troubled("pads", pads)),
        (msg("Display"), unless_troubled("display", display)),
        (
            msg("Speaker"),
            unless_troubled("speaker", unless_troubled("output", speaker(now, level))),
        ),
        (msg("Voice"), unless_troubled("voice", working(msg("No fault is seen in the voice.")))),
        (msg("Storage"), unless_troubled("journal", storage(data_dir))),
        (msg("Network"), network(now)),
    ]


def speaker(now: Snapshot, level: Level | None) -> Finding:
    if now.machine.audio is Audio.SPEAKER and level:
        text = msg("The speaker's own level is {percent} percent.", percent=level.heard_percent)
        return note(text, msg("That is low for a table.")) if level.low else working(text)
    if now.machine.audio is Audio.SPEAKER:
        return working(msg("The narrator has a speaker."))
    return note(SILENCES[Audio.OFF if now.machine.audio is Audio.OFF else Audio.WANTED])


def storage(data_dir: Path) -> Finding:
    """A path is worth reading out only when something is wrong with it."""
    found = check_storage(data_dir, running=True)
    return working(msg("There is room to save games.")) if found.state is State.WORKING else found


def network(now: Snapshot) -> Finding:
    address = now.machine.address.removeprefix("http://")
    if now.machine.offline:
        return note(msg("Phones cannot reach this machine."), msg("Pads need no network."))
    if not now.machine.hotspot:
        return working(msg("Phones join at {address}.", address=address))
    text = msg(
        "Phones join at {address}, on the hotspot {network}.",
        address=address,
        network=now.machine.hotspot.name,
    )
    return note(text, now.machine.hotspot.limit) if now.machine.hotspot.limit else working(text)
