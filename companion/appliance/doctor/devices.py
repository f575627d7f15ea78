"""Checks of what is plugged in. A running companion's devices are left alone."""

import shutil
from contextlib import closing
from pathlib import Path

from companion.appliance import machine
from companion.narration import Mixer, SystemVoice, VoiceFailed
from companion.narration.voices import natural
from companion.script import Refused
from companion.settings import Settings
from companion.table.machine.findings import Finding, State, broken, note, working
from hardware.sound_level import Level
from hardware.speaker import Speaker

STOP_FIRST = "Stop it first. On a Pi: sudo systemctl stop resistance-companion"
SAMPLE = "The companion is ready."
NO_FONT = "For Chinese, Japanese and Korean, install GNU Unifont: sudo apt install fonts-unifont"
NO_PINS = broken(
    "The GPIO pins cannot be opened.",
    "They need a Raspberry Pi, python3-lgpio and the gpio group. For none, write wired = [].",
)


def check_pins(settings: Settings, running: bool) -> Finding:
    if not settings.wiring or not (machine.has_header() or settings.asks_for_pins):
        return note("No wired pads. Phones and USB pads need none.")
    if running and machine.has_header():
        return note("Not tried: the running companion holds the pins.", STOP_FIRST)
    from companion.appliance.doctor.buttons import check_idle_pins
    from hardware.pads import find_pin_factory

    factory = find_pin_factory()
    found = check_idle_pins(factory, settings.wiring) if factory else NO_PINS
    if found.state is not State.BROKEN and (left_out := settings.pads_left_out):
        return note(str(left_out), "To keep them, give them other pins under [pads].")
    return found


def check_display(settings: Settings, running: bool) -> Finding:
    if not machine.may_have_display(settings):
        switched_off = settings["kind"] == "auto" and machine.has_header()
        remedy = "For an OLED, switch I2C on: sudo raspi-config nonint do_i2c 0"
        return note("No display. The table page can be one.", remedy if switched_off else "")
    if running:
        return note("Not tried: the running companion holds the display.", STOP_FIRST)
    from hardware.display import probe, unifont

    try:
        shown = f"{probe(settings.display)}. It should have shown a test picture."
    except Refused as remedy:
        if settings.asks_for_display:
            return broken(f"The {settings['kind']} display cannot be opened.", str(remedy))
        return note("No display was found.", str(remedy))
    return working(shown) if unifont.face() else note(shown, NO_FONT)


def check_speaker(settings: Settings, running: bool) -> Finding:
    with closing(Speaker(Mixer(), card=settings.card)) as speaker:
        name, level = speaker.open(), speaker.level()
    if name:
        return speaker_found(name, level)
    if running:
        return note("None is free: the running companion may hold it.", STOP_FIRST)
    if settings.card:
        return broken(
            f"No sound card with {settings.card} in its name will play.",
            "Plug it in, or under [sound] write part of a name that aplay -l lists.",
        )
    return note(
        "No speaker. The table page or the host's phone can play the sound.",
        "Plug one in. On Linux this user must be in the audio group.",
    )


def speaker_found(name: str, level: Level | None) -> Finding:
    to_hear = "To hear it: companion say hello"
    if level is None and machine.is_appliance() and not shutil.which("amixer"):
        return note(f"{name}. Its level cannot be set.", "sudo apt install alsa-utils")
    if level is None:
        return working(f"{name}, at the level set on the computer or the speaker. {to_hear}")
    decibels = "" if level.decibels is None else f" ({level.decibels:.0f} dB)"
    found = f"{name}, muted." if level.muted else f"{name}, at {level.percent}%{decibels}."
    if not level.low:
        return working(f"{found} {to_hear}")
    raised = machine.is_appliance()
    remedy = "The companion turns it up when it starts." if raised else "Turn it up with alsamixer."
    return note(found, remedy)


def check_voice(settings: Settings, data_dir: Path, running: bool) -> Finding:
    try:
        SystemVoice().render(SAMPLE)
    except VoiceFailed:
        return broken("The speech engine is not working.", "On Linux: sudo apt install espeak-ng")
    name = settings["voice"]
    models = [
        model for model in natural.models_in(data_dir / "voices") if name in (None, model.stem)
    ]
    if name == natural.SYSTEM or not (name or models):
        return working("The system's own.")
    name = name or models[0].stem
    remedy = f'Run {natural.voice_command(name)}, or under [narrator] write voice = "system".'
    if not (models and natural.have_piper()):
        return broken(f"The voice {name} is not set up.", remedy)
    if running:
        return note(f"{name} is there. Not tried: a Pi may lack the memory for a second copy.")
    try:
        with closing(natural.NaturalVoice(models[0])) as voice:
            voice.render(SAMPLE)
    except VoiceFailed:
        return broken(f"The voice {name} cannot speak.", f"Delete {models[0]}. {remedy}")
    return working(f"{name} (natural).")
