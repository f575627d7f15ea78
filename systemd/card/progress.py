"""Shows an install's progress on whatever the Pi has: TV, OLED, speaker, green light and card.

The words, pictures and sounds come from `companion card`. A part that is absent is passed over.
"""

import fcntl
import json
import os
import subprocess
import textwrap
from contextlib import suppress
from pathlib import Path

CONSOLE = Path("/dev/tty1")
BUS = Path("/dev/i2c-1")
LIGHT = Path("/sys/class/leds/ACT")
SOUND_CARDS = Path("/proc/asound")
PROVEN = Path("/opt/resistance-companion/proven")
"""It exists once a release has started. The speaker and the display are then the companion's."""
NOTE = "companion-status.txt"
I2C_SLAVE, OLED = 0x0703, 0x3C
SH1106_SIGNATURE = 0x08
CLEAR_SCREEN = "\033[2J\033[H"
BLINKS = {"step": (1000, 1000), "offline": (100, 2900), "failed": (100, 100)}
"""Milliseconds on and off."""


class Progress:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.stages = json.loads((folder / "stages.json").read_bytes())
        self._stage = self._furthest = "step 1"
        self._log = ""
        self._shown: set[str] = set()
        self._usual_light = trigger_of_light()
        output_of("modprobe", "i2c-dev")

    def advance(self, step: str) -> None:
        """Steps that are only being tried again leave the reason for that in sight."""
        if step > self._furthest:
            self._furthest = step
            self.show(step)

    def network_is_up(self) -> None:
        if self._stage == "offline" and not self._log:
            self.show(self._furthest)

    def show(self, stage: str, log: str = "") -> None:
        """Each stage is spoken once in a boot."""
        if stage in self._shown and (stage, log) == (self._stage, self._log):
            return
        self._stage, self._log = stage, log
        with suppress(OSError):
            write_note(self._folder.parent / NOTE, f"{self.stages[stage]['text']}\n\n{log}")
        self.redraw()
        if stage not in self._shown and not PROVEN.exists():
            play(self._folder / f"{stage}.wav")
        self._shown.add(stage)

    def redraw(self) -> None:
        stage = self.stages[self._stage]
        with suppress(OSError):
            blink(BLINKS.get(self._stage.split()[0]), self._usual_light)
        with suppress(OSError):
            write_on_console(stage["text"])
        if stage["oled"] and not PROVEN.exists():
            with suppress(OSError):
                light_oled(stage["oled"])


def write_note(note: Path, text: str) -> None:
    """It is on the card at once, since the next thing may be that the plug is pulled."""
    note.write_text(text.strip() + "\n", encoding="utf-8", newline="\r\n")
    os.sync()


def write_on_console(text: str) -> None:
    lines = [textwrap.fill(line, 70) for line in text.splitlines()]
    with open(CONSOLE, "w", encoding="utf-8", opener=without_taking_it) as console:
        console.write(f"{CLEAR_SCREEN}\n\n" + textwrap.indent("\n".join(lines), "    ") + "\n\n")


def without_taking_it(terminal: str, flags: int) -> int:
    """A terminal that became this process's own would end it when the login prompt starts."""
    return os.open(terminal, os.O_WRONLY | os.O_NOCTTY)


def light_oled(writes: dict[str, list[str]]) -> None:
    with BUS.open("r+b", buffering=0) as bus:
        fcntl.ioctl(bus, I2C_SLAVE, OLED)
        kind = "ssd1306"
        with suppress(OSError):  # Some modules cannot be read.
            bus.write(b"\0")
            if bus.read(1)[0] & 0x0F == SH1106_SIGNATURE:
                kind = "sh1106"
        for write in writes[kind]:
            bus.write(bytes.fromhex(write))


def play(sound: Path) -> None:
    """On every card in turn, since there is no telling which has a speaker."""
    if sound.exists():
        for card in sorted(SOUND_CARDS.glob("card[0-9]*"), reverse=True):
            output_of("aplay", "-D", f"sysdefault:{card.name.removeprefix('card')}", sound)


def trigger_of_light() -> str:
    try:
        return (LIGHT / "trigger").read_text().partition("[")[2].partition("]")[0]
    except OSError:
        return ""


def blink(pattern: tuple[int, int] | None, usual: str) -> None:
    (LIGHT / "trigger").write_text("timer" if pattern else usual)
    for name, milliseconds in zip(("delay_on", "delay_off"), pattern or (), strict=False):
        (LIGHT / name).write_text(str(milliseconds))


def output_of(*command: str | Path, seconds: int = 60) -> bytes | None:
    """None if it is missing, fails or takes too long."""
    try:
        return subprocess.run(command, capture_output=True, timeout=seconds, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return None
