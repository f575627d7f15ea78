"""How many of the narrator's words whisper-small gets wrong."""

import hashlib
import re
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np

from companion.games import GAMES
from companion.messages import ENGLISH, NUMBERS
from companion.narration.audio import pcm
from companion.narration.playback.line_player import GAP
from companion.narration.playback.phrases import SEAT_MARK, SPACE, by_radio, phrases_of
from tests.benchmarks.repertoire import NOTICES, kinds_of_line
from tests.benchmarks.voices import CACHE, PLAYERS, arguments, conclude, opened
from tests.support.tables import NAMES

MODEL = "openai/whisper-small"
MODEL_RATE = 16_000
MOST_ERRORS = 0.03
REEL_SECONDS = 28
"""Whisper takes as long over one word as over half a minute, so lines are heard several at once."""
BETWEEN = pcm.silence(0.7)
VITAL = re.compile(r".*\beyes\b|.*\b(wins? the game|won|game is over)\b.*")
"""Who is to open or close their eyes, and who has won. These lines are heard alone."""
SPELLINGS = {
    "favour": "favor",
    "bodyguard": "body guard",
    "flashbang": "flash bang",
    **{f"{ns}{ew}": f"{ns} {ew}" for ns in ("north", "south") for ew in ("east", "west")},
    "4th": "fourth",
    "5th": "fifth",
    "twenty": "20",
    "forty": "40",
    **{str(word): str(count) for count, word in enumerate(NUMBERS) if count},
}
NAME_WORDS = {name.lower() for name in NAMES}


def main():
    parser, parts = arguments(__doc__), [*GAMES, NOTICES]
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    with opened(options) as voice:
        met = [measure(part, voice) for part in options.only]
    conclude(all(met))


def measure(part, voice):
    clips = {
        written(text): GAP.join(map(voice.clip, phrases_of(text, PLAYERS, ENGLISH)))
        for text in kinds_of_line(part)
    }
    errors, count, misheard, spaces, lost = 0, 0, 0, 0, 0
    for reel in reels(clips):
        script = " ".join(reel)
        transcript = transcribe(BETWEEN.join([b"", *(clips[line] for line in reel), b""]))
        said, heard = words(by_radio(script, ENGLISH)), words(transcript)
        wrong = word_errors(said, heard)
        errors += wrong
        count += sum(word not in NAME_WORDS for word in said)
        called = Counter(
            tuple(words(by_radio(space[0], ENGLISH))) for space in SPACE.finditer(script)
        )
        spaces += called.total()
        lost += (called - Counter(pairwise(heard))).total()
        if vital := VITAL.match(script):
            misheard += bool(word_errors(words(vital[0]), heard[: len(words(vital[0]))]))
        if wrong:
            print(f"{wrong:2} said:  {script}\n   heard: {transcript}", flush=True)
    print(f"{part}: {len(clips)} lines, {errors} errors in {count} words, {errors / count:.1%}.")
    print(f"Misheard: {misheard} of {sum(map(is_vital, clips))} lines about eyes or the winner.")
    print(f"Misheard: {lost} of {spaces} coordinates.", flush=True)
    return errors / count <= MOST_ERRORS and not misheard and not lost


def written(text):
    return SEAT_MARK.sub(lambda mark: PLAYERS[int(mark[1]) - 1].name, text)


def is_vital(line):
    return bool(VITAL.match(line))


def reels(clips):
    yield from ([line] for line in clips if is_vital(line))
    yield from halved([line for line in clips if not is_vital(line)], clips)


def halved(lines, clips, bit=0):
    """By their hashes: a line gets no help from its usual neighbours, and rewording moves few."""
    if len(lines) > 1 and sum(pcm.seconds(clips[line] + BETWEEN) for line in lines) > REEL_SECONDS:
        for side in (0, 1):
            half = [line for line in lines if int(digest(line.encode()), 16) >> bit & 1 == side]
            yield from halved(half, clips, bit + 1)
    elif lines:
        yield sorted(lines, key=lambda line: digest(line.encode()))


def words(text):
    found = re.findall(r"[a-z]+|\d+(?:th)?", text.lower().replace("'", "").replace("ç", "c"))
    return [part for word in found for part in SPELLINGS.get(word, word).split()]


def word_errors(said, heard):
    """Words changed, lost or added. Any one word will do for a name, which has many spellings."""
    row = list(range(len(heard) + 1))
    for word in said:
        above, row = row, [row[0] + 1]
        for at, other in enumerate(heard):
            changed = word != other and word not in NAME_WORDS
            row.append(min(above[at] + changed, above[at + 1] + 1, row[at] + 1))
    return row[-1]


def digest(content):
    return hashlib.sha256(content).hexdigest()


def transcribe(sound, language="en"):
    kept = CACHE / "transcripts" / digest(MODEL.encode() + sound)
    if not kept.exists():
        processor, model = whisper()
        samples = np.frombuffer(sound, np.int16) / pcm.LOUDEST
        frames = round(pcm.seconds(sound) * MODEL_RATE)
        resampled = np.fft.irfft(np.fft.rfft(samples), frames) * frames / len(samples)
        features = processor(resampled, sampling_rate=MODEL_RATE, return_tensors="pt")
        tokens = model.generate(
            **features, language=language, task="transcribe", max_new_tokens=160
        )
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(processor.decode(tokens[0], skip_special_tokens=True).strip(), "utf-8")
    return kept.read_text("utf-8")


@cache
def whisper():
    import torch
    import transformers

    torch.set_num_threads(1)  # More threads only wait for each other on a busy machine.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = transformers.WhisperForConditionalGeneration.from_pretrained(MODEL)
    return transformers.WhisperProcessor.from_pretrained(MODEL), model


if __name__ == "__main__":
    main()
