"""How many words of each language's night and results whisper-small gets wrong."""

import argparse
import re
import subprocess
import tempfile
import unicodedata
from functools import partial
from pathlib import Path

from anyascii import anyascii

from companion.games.resistance import RESISTANCE
from companion.languages import LANGUAGES, language
from companion.messages import msg
from companion.narration.audio import pcm
from companion.narration.playback.line_player import GAP
from companion.narration.playback.phrases import marked, phrases_of
from companion.narration.voices.system import SystemVoice, finished
from tests.benchmarks.intelligibility import BETWEEN, halved, transcribe, word_errors

NIGHTS = [{}, {"characters": ["commander", "body_guard", "false_commander", "deep_cover"]}]
RESULTS = [
    msg("Approved."),
    msg("Rejected."),
    msg("Mission complete."),
    msg("The mission is sabotaged."),
]
WINNERS = [
    msg("The game is over, and the spies win."),
    msg("The game is over, and the Resistance wins."),
]
DEBIAN_VOICES = {
    "de": ("pico2wave", "-l", "de-DE", "-w"),
    "es": ("pico2wave", "-l", "es-ES", "-w"),
    "fr": ("pico2wave", "-l", "fr-FR", "-w"),
    "pt": ("RHVoice-test", "-p", "Leticia-F123", "-o"),
    "ru": ("RHVoice-test", "-p", "anna", "-o"),
}
"""From Debian's non-free. They stand in for Piper's, where those cannot be fetched."""


def main():
    parser, tags = argparse.ArgumentParser(description=__doc__), list(LANGUAGES)[1:]
    parser.add_argument("--voice", choices=["debian", "system"], default="debian")
    parser.add_argument("--only", nargs="+", choices=tags, default=tags)
    options = parser.parse_args()
    for tag in options.only:
        command = DEBIAN_VOICES.get(tag) if options.voice == "debian" else None
        measure(tag, partial(say, command) if command else SystemVoice(language=tag).render)


def say(command, text):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "line.wav")
        subprocess.run([*command, file], input=text.encode(), check=True, capture_output=True)
        return finished(pcm.decode(file.read_bytes()), text)


def messages():
    for given in NIGHTS:
        options = RESISTANCE.read_options(given, 10)
        for line in RESISTANCE.lines(RESISTANCE.night(10, options), options):
            yield from filter(None, (line.text, line.brief))
    yield from (*RESULTS, *WINNERS)


def measure(tag, voice):
    spoken = language(tag)
    texts = dict.fromkeys(marked(message, spoken) for message in messages())
    clips = {text: GAP.join(map(voice, phrases_of(text, [], spoken))) for text in texts}
    errors = count = 0
    for reel in halved(list(clips), clips):
        transcript = transcribe(BETWEEN.join([b"", *map(clips.get, reel), b""]), tag)
        said = words(" ".join(reel))
        wrong = word_errors(said, words(transcript))
        errors, count = errors + wrong, count + len(said)
        if wrong:
            print(f"{wrong:2} said:  {' '.join(reel)}\n   heard: {transcript}", flush=True)
    print(f"{tag}: {len(clips)} lines, {errors} errors in {count}, {errors / count:.1%}.")


def words(text):
    """A Chinese character counts as a word, by its sound: Whisper may write the traditional one."""
    text = unicodedata.normalize("NFC", text).lower().replace("\u0451", "\u0435")
    found = re.findall(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+", text)
    return [anyascii(word) if word >= "\u3400" else word for word in found]


if __name__ == "__main__":
    main()
