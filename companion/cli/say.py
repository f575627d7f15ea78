"""`companion say`: try the voice and the speaker."""

import threading
from contextlib import closing
from pathlib import Path

import click

from companion import languages
from companion.appliance import machine
from companion.cli.options import config_option, data_dir_option, language_option
from companion.messages import Language
from companion.narration import Mixer, SpeechRenderer
from companion.narration.audio import pcm
from companion.narration.playback.line_player import BREATH, PATIENCE
from companion.narration.playback.phrases import with_pauses
from companion.narration.playback.spoken_names import speakable
from companion.script import Refused
from companion.settings import Settings
from hardware.speaker import Speaker

LONGEST_TEXT = 2000


@click.command()
@click.argument("text")
@click.option(
    "--wav",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Write a WAV file instead of using the speaker.",
)
@data_dir_option
@config_option
@language_option
def say(
    text: str, wav: Path | None, data_dir: Path, settings: Settings, language: Language | None
) -> None:
    """Speak TEXT in the narrator's voice."""
    if len(text) > LONGEST_TEXT:
        raise Refused(f"The text can be at most {LONGEST_TEXT} characters long.")
    language = language or languages.language(settings["language"])
    with closing(settings.renderer(data_dir, language)) as renderer:
        sound = record(with_pauses(speakable(text, language)), renderer)
    if not sound:
        raise Refused("There is nothing to say in that text.")
    if wav:
        save(sound, wav)
    else:
        play(sound, settings.card)


def record(text: str, renderer: SpeechRenderer) -> bytes:
    settled = threading.Event()
    job = renderer.order(text, settled.set)
    settled.wait()
    if job.sound is None:
        raise Refused("The speech engine is not working; on Linux, install espeak-ng.")
    return job.sound


def save(sound: bytes, file: Path) -> None:
    try:
        file.write_bytes(pcm.to_wav(sound))
    except OSError as error:
        raise Refused(f"Cannot write to {file}: {error.strerror}.") from None


def play(sound: bytes, card: str | None) -> None:
    mixer, heard = Mixer(), threading.Event()
    with closing(Speaker(mixer, card=card, sets_level=machine.is_appliance())) as speaker:
        if speaker.open() is None:
            raise Refused("No speaker was found; use --wav FILE to save the speech instead.")
        playback = mixer.speak(sound + BREATH)
        playback.notify = lambda: heard.set() if playback.over else None
        if not heard.wait(pcm.seconds(sound) + PATIENCE):
            raise Refused("The speaker stopped playing.")
