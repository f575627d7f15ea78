"""How many of the narrator's words whisper-base gets wrong."""

import hashlib
import re
from functools import cache

import numpy as np

from companion.narration import pcm
from companion.narration.delivery import GAP
from companion.narration.passages import caption_of, phrases_of
from companion.script.lines import NUMBERS
from tests.benchmarks.repertoire import kinds_of_line
from tests.benchmarks.voices import CACHE, PLAYERS, arguments, conclude, opened
from tests.support.tables import NAMES

MODEL = "openai/whisper-base"
MODEL_RATE = 16_000
MOST_ERRORS = 0.03
REEL_SECONDS = 15
"""Whisper takes as long over one word as over half a minute, so lines are heard several at once."""
BETWEEN = pcm.silence(0.7)
VITAL = re.compile(r".*\beyes\b|.*\b(wins? the game|won|game is over)\b.*")
"""Who is to open or close their eyes, and who has won. These lines are heard alone."""
SPELLINGS = {"favour": "favor", "20": "twenty", "4th": "fourth", "5th": "fifth"} | {
    str(count): word for count, word in enumerate(NUMBERS) if count
}
NAME_WORDS = {name.lower() for name in NAMES}


def main():
    options = arguments(__doc__).parse_args()
    texts = kinds_of_line()
    with opened(options) as voice:
        clips = {
            caption_of(text, PLAYERS): GAP.join(map(voice.clip, phrases_of(text, PLAYERS)))
            for text in texts
        }
    errors, count, misheard, names, spelt = 0, 0, 0, 0, 0
    for reel in reels(clips):
        script = " ".join(reel)
        transcript = transcribe(BETWEEN.join([b"", *(clips[line] for line in reel), b""]))
        said, heard = words(script), words(transcript)
        wrong = word_errors(said, heard)
        errors += wrong
        count += sum(word not in NAME_WORDS for word in said)
        names += sum(word in NAME_WORDS for word in said)
        spelt += sum(min(said.count(name), heard.count(name)) for name in NAME_WORDS)
        if vital := VITAL.match(script):
            misheard += heard[: len(words(vital[0]))] != words(vital[0])
        if wrong:
            print(f"{wrong:2} said:  {script}\n   heard: {transcript}", flush=True)
    print(f"{len(clips)} kinds of line: {errors} errors in {count} words, {errors / count:.1%}.")
    print(f"Misheard: {misheard} of {sum(map(is_vital, clips))} lines about eyes or the winner.")
    print(f"Names written as they are spelt: {spelt} of {names}.")
    conclude(errors / count <= MOST_ERRORS and not misheard)


def is_vital(line):
    return bool(VITAL.match(line))


def reels(clips):
    """In the order of their hashes, so that a line gets no help from its usual neighbours."""
    reel, seconds = [], 0
    for line in sorted(clips, key=lambda line: digest(line.encode())):
        if is_vital(line):
            yield [line]
            continue
        reel.append(line)
        seconds += pcm.seconds(clips[line] + BETWEEN)
        if seconds >= REEL_SECONDS:
            yield reel
            reel, seconds = [], 0
    if reel:
        yield reel


def words(text):
    found = re.findall(r"[a-z0-9]+", text.lower().replace("'", ""))
    return [SPELLINGS.get(word, word) for word in found]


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


def transcribe(sound):
    kept = CACHE / "transcripts" / digest(MODEL.encode() + sound)
    if not kept.exists():
        processor, model = whisper()
        samples = np.frombuffer(sound, np.int16) / pcm.LOUDEST
        frames = round(pcm.seconds(sound) * MODEL_RATE)
        resampled = np.fft.irfft(np.fft.rfft(samples), frames) * frames / len(samples)
        features = processor(resampled, sampling_rate=MODEL_RATE, return_tensors="pt")
        tokens = model.generate(**features, language="en", task="transcribe", max_new_tokens=120)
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
