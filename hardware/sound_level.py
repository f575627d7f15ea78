"""A sound card's own level, through `amixer`. ALSA starts a new card at -20 dB."""

import re
import subprocess

from msgspec import Struct

OUTPUTS = ("Master", "PCM", "Speaker", "Digital", "DAC", "Playback", "Headphone", "Line Out")
"""The controls that a card's sound may pass through, the main one first. No microphone's."""
LOW_DB = -10
LOW_PERCENT = 60
USEFUL_PERCENT = 90
"""For a control that gives no decibels. Any other is raised to 0 dB, above which it distorts."""
CONTROL = re.compile(r"^Simple mixer control ('(.+)',\d+)\n((?: .*\n?)*)", re.MULTILINE)
CHANNEL = re.compile(r": (?:Playback )?-?\d+ \[(\d+)%\](?: \[(-?[\d.]+)dB\])?(?: \[(on|off)\])?")


class Level(Struct, frozen=True):
    control: str
    """As `amixer` takes it."""
    percent: int
    """As `alsamixer` shows it."""
    decibels: float | None
    muted: bool

    @property
    def heard_percent(self) -> int:
        return 0 if self.muted else self.percent

    @property
    def low(self) -> bool:
        if self.decibels is None:
            return self.muted or self.percent < LOW_PERCENT
        return self.muted or (self.decibels < LOW_DB and self.percent < 100)


def levels_of(card: int) -> list[Level]:
    """The main one first. Empty for a card with no volume control, as on HDMI, or no `amixer`."""
    controls = CONTROL.findall(amixer(card, "scontents"))
    return [
        level_from(control, *channel.groups())
        for output in OUTPUTS
        for control, name, contents in controls
        if name == output and (channel := CHANNEL.search(contents))
    ]


def level_from(control: str, percent: str, decibels: str | None, switch: str | None) -> Level:
    # Some USB speakers call their quietest step 0 dB.
    believable = decibels is not None and (float(decibels) < 0 or int(percent) > 0)
    gain = float(decibels) if decibels and believable else None
    return Level(control, int(percent), gain, switch == "off")


def raise_level(card: int) -> None:
    """Nothing is ever turned down."""
    for level in levels_of(card):
        if level.decibels is None and level.percent < USEFUL_PERCENT:
            amixer(card, "sset", level.control, "playback", f"{USEFUL_PERCENT}%")
        elif level.decibels is not None and level.decibels < 0:
            amixer(card, "sset", level.control, "playback", "0dB")
        if level.muted:
            amixer(card, "sset", level.control, "playback", "unmute")


def amixer(card: int, *command: str) -> str:
    """What it prints. A level that cannot be had never costs the table its sound."""
    try:
        return subprocess.run(
            ["amixer", "--mapped-volume", "--device", f"hw:{card}", *command],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=5,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
