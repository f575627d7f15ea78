"""From a recording of the real process: how soon a line starts, and how far it stands out."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import numpy as np

from companion.games import DEFAULT_GAME
from companion.messages import ENGLISH
from companion.narration.audio import pcm
from companion.narration.playback.phrases import phrases_of
from companion.table.play.reminders import TIME_TO_MEND
from tests.benchmarks.repertoire import ROOT
from tests.benchmarks.voices import CLIPS, PLAYERS, arguments, conclude, opened
from tests.support.server import Served, eventually
from tests.support.sound import sound_card

LONGEST_DELAY = 0.1
LEAST_MARGIN = 12
SEATS = 5
ROUNDS = 3
"""Teams proposed and rejected. Each closes two prompts, whose lines begin with no sound effect."""
SETTLING = round(0.6 * pcm.RATE)
"""Frames left out at each end of a wait, where the ambience is ducked."""


def main():
    options = arguments(__doc__).parse_args()
    rules = DEFAULT_GAME.read_options({}, SEATS)
    night = [str(line.text) for line in DEFAULT_GAME.lines(DEFAULT_GAME.night(5, rules), rules)]
    with opened(options) as voice:
        clips = [
            voice.clip(phrase) for text in night for phrase in phrases_of(text, PLAYERS, ENGLISH)
        ]
    with sound_card() as card, serving(card, options) as served:
        served.start_game(SEATS)
        wait_for_prerendering()
        dusk = position(card)
        served.answer_all()
        wait_for_silence(served, card, "team")
        speech, ambience = levels(recording(card)[dusk:], clips)
        delays = []
        for _ in range(ROUNDS):
            delays.append(close(served, card, served.tokens[served.board()["leader"] - 1], [1, 2]))
            wait_for_silence(served, card, "vote")
            for token in served.tokens[1:]:
                served.answer(token, "reject")
            # The votes are counted only once the last of them can no longer be changed.
            delays.append(close(served, card, served.tokens[0], "reject") - TIME_TO_MEND)
            wait_for_silence(served, card, "team")
    print("Delays in ms:", *(round(delay * 1000) for delay in delays))
    print(f"Median {statistics.median(delays) * 1000:.0f} ms, longest {max(delays) * 1000:.0f} ms.")
    print(f"Quietest line {speech:.1f} dB, ambience {ambience:.1f} dB: {speech - ambience:.1f} dB.")
    conclude(max(delays) <= LONGEST_DELAY and speech - ambience >= LEAST_MARGIN)


@contextmanager
def serving(card, options):
    with tempfile.TemporaryDirectory() as name:
        data = Path(name, "data")
        data.mkdir()
        (data / "clips").symlink_to(CLIPS)
        if options.voice == "natural":
            (data / "voices").symlink_to(options.data_dir.resolve() / "voices")
        env = card.env | {"PYTHONPATH": str(ROOT)}
        served = Served(Path(name), "--audio", "auto", "--pace", "dramatic", env=env)
        try:
            yield served
        finally:
            served.kill()


def wait_for_prerendering():
    """Until no more clips are being added."""
    before = None
    while (clips := set(CLIPS.rglob("*.wav"))) != before:
        before = clips
        time.sleep(8)


def position(card):
    return card.recording.stat().st_size // pcm.WIDTH


def recording(card):
    return np.fromfile(card.recording, np.int16, position(card)).astype(float)


def wait_for_silence(served, card, prompt):
    def silent():
        time.sleep(0.2)
        return np.abs(recording(card)[-round(1.2 * pcm.RATE) :]).max() <= pcm.QUIET

    def is_open():
        time.sleep(0.2)
        prompts = (served.view(token)["prompt"] for token in served.tokens)
        return any(each and each["name"] == prompt for each in prompts)

    eventually(is_open, prompt, seconds=60)
    time.sleep(1)
    eventually(silent, "silence")


def close(served, card, token, value):
    """Seconds of recording from just before the last answer is sent until the first sound."""
    body = {"prompt": served.view(token)["prompt"]["id"], "value": value}
    sent = position(card)
    served.post("/api/answer", body, token)
    time.sleep(2)
    return np.flatnonzero(np.abs(recording(card)[sent:]) > pcm.QUIET)[0] / pcm.RATE


def levels(night, clips):
    """Of the quietest line, and of the ambience in the loudest wait, where it is not ducked."""
    spans, end = [], 0
    for clip in (np.frombuffer(clip, np.int16).astype(float) for clip in clips):
        start = end + find(clip, night[end:])
        spans.append((start, end := start + len(clip)))
    waits = [night[a[1] + SETTLING : b[0] - SETTLING] for a, b in pairwise(spans)]
    ambience = max(decibels(wait) for wait in waits if len(wait))
    return min(decibels(night[start:end]) for start, end in spans), ambience


def find(clip, sound):
    size = 1 << (len(sound) + len(clip)).bit_length()
    likeness = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(clip, size).conj())
    start = int(likeness[: len(sound) - len(clip)].argmax())
    assert np.corrcoef(clip, sound[start : start + len(clip)])[0, 1] > 0.5, "A line is missing."
    return start


def decibels(sound):
    return 10 * np.log10(np.mean((sound / pcm.LOUDEST) ** 2))


if __name__ == "__main__":
    main()
