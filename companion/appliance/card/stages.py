"""What a Pi says and shows while it installs.

It has neither a voice nor a display's driver yet, so the sounds and pictures are made beforehand.
"""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct

from companion.messages import ENGLISH, Language, Message, msg, sentences
from companion.narration.audio import pcm
from companion.narration.voices.system import SystemVoice, VoiceFailed
from hardware.display.drivers.oled import Oled
from hardware.display.frame import TextScreen
from hardware.display.lettering import Lettering
from hardware.display.mono.layout import draw
from hardware.display.settings import DisplaySettings, Kind

STEPS = 4
DATA = 0x40
"""The first byte of an I2C write that holds pixels."""
LEAD_IN = bytes(2 * pcm.RATE)
"""A second of silence, since a TV loses the start of a sound."""


class Stage(Struct, frozen=True):
    title: Message
    words: Message
    """Spoken, and short enough for the small display."""
    advice: Message | None = None
    """Added on a TV, and in the note on the card."""


def step(number: int) -> Stage:
    words = msg("Step {step} of {steps}. Leave me plugged in.", step=number, steps=STEPS)
    return Stage(
        msg("Installing"),
        words,
        msg("It may take half an hour in all. After a power cut, it goes on by itself."),
    )


STAGES = {
    **{f"step {number}": step(number) for number in range(1, STEPS + 1)},
    "offline": Stage(
        msg("No internet"),
        msg("I cannot reach the internet. I will keep trying."),
        sentences(
            msg("Move the Pi nearer to the router, or plug in a network cable."),
            msg(
                "On a new card, the Wi-Fi's name, password or country may have been mistyped in"
                " the Imager: write the card again."
            ),
            msg("To update a Pi that is on its hotspot, join a Wi-Fi from the machine's page."),
        ),
    ),
    "failed": Stage(
        msg("Not installed"),
        msg("Unplug me, and put my card in your computer to read why."),
        msg("The install failed, and its last lines follow. It tries again at the next start."),
    ),
    "rolled back": Stage(
        msg("Not updated"),
        msg("The new release did not start, so the old one is running again."),
        msg("Your games and settings are as they were."),
    ),
    "installed": Stage(msg("Installed"), msg("The companion is ready.")),
}
SILENT = ("rolled back", "installed")
"""By then the companion has the speaker and the display."""


class RecordingBus:
    """Keeps what the real driver writes to an OLED, for the Pi to send as it is."""

    def __init__(self) -> None:
        self.writes: list[bytes] = []

    def read_byte_data(self, address: int, register: int) -> int:
        return 0

    def write_i2c_block_data(self, address: int, register: int, block: list[int]) -> None:
        if register == DATA and self.writes and self.writes[-1][0] == DATA:
            self.writes[-1] += bytes(block)
        else:
            self.writes.append(bytes([register, *block]))


def files(language: Language) -> Iterator[tuple[str, bytes]]:
    """By their names on the card, as systemd/card/progress.py reads them."""
    shown = {
        name: {
            "text": text(stage, language),
            "oled": {} if name in SILENT else oled(stage, language),
        }
        for name, stage in STAGES.items()
    }
    yield "stages.json", msgspec.json.encode(shown)
    voice = SystemVoice(language=language.tag)
    with suppress(VoiceFailed):  # On a computer with no voice, the Pi is silent until it is ready.
        for name, stage in STAGES.items():
            if name not in SILENT:
                said = f"{language.render(stage.title)}. {language.render(stage.words)}"
                yield f"{name}.wav", pcm.to_wav(LEAD_IN + voice.render(said))


def text(stage: Stage, language: Language) -> str:
    """In English too, since the Pi's console lacks many letters."""
    lines = [line for line in (stage.title, stage.words, stage.advice) if line]
    versions = ("\n".join(map(each.render, lines)) for each in (language, ENGLISH))
    return "\n\n".join(dict.fromkeys(versions))


def oled(stage: Stage, language: Language) -> dict[str, list[str]]:
    """For each of the two controllers, the writes that show the stage, in hexadecimal."""
    lettering = Lettering(language)
    picture = draw(TextScreen(lettering.text(stage.title), lettering.text(stage.words)), lettering)
    writes = {}
    for kind in (Kind.SSD1306, Kind.SH1106):
        panel = Oled(DisplaySettings(kind=kind), bus := RecordingBus())
        bus.writes.clear()
        panel.light(picture)
        writes[kind.value] = [each.hex() for each in bus.writes]
    return writes
