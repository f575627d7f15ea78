"""Sound as the companion passes it round: 22,050 Hz, mono, 16-bit, in the machine's byte order."""

import io
import math
import struct
import wave
from array import array
from collections.abc import Sequence

import miniaudio

RATE = 22_050
WIDTH = 2
LOUDEST = 32_767
QUIET = 100
"""A sample no louder than this counts as silence."""
MARGIN = RATE // 100
"""Frames kept on each side of a trimmed sound, for its soft edges."""


class BadSound(ValueError):
    """A sound file that is damaged, cut short or of an unknown kind."""


def seconds(sound: bytes) -> float:
    return len(sound) / WIDTH / RATE


def silence(seconds: float) -> bytes:
    return bytes(round(seconds * RATE) * WIDTH)


def trim(sound: bytes) -> bytes:
    samples = array("h", sound)
    frames = range(len(samples))
    first = next((at for at in frames if abs(samples[at]) > QUIET), None)
    if first is None:
        return b""
    last = next(at for at in reversed(frames) if abs(samples[at]) > QUIET)
    return samples[max(first - MARGIN, 0) : last + 1 + MARGIN].tobytes()


def faded_out(sound: bytes) -> bytes:
    samples = array("h", sound)
    heights = (int(height * (1 - at / len(samples))) for at, height in enumerate(samples, 1))
    return array("h", heights).tobytes()


def mix(sounds: Sequence[bytes], frames: int, gain: float = 1) -> bytes:
    """Mix the sounds into exactly that many frames. None may be longer than that."""
    padded = [sound.ljust(frames * WIDTH, b"\0") for sound in sounds]
    if not padded or not gain:
        return bytes(frames * WIDTH)
    if len(padded) == 1 and gain == 1:
        return padded[0]
    sums = map(sum, zip(*(array("h", sound) for sound in padded), strict=True))
    heights = [int(total * gain) for total in sums]
    if max(map(abs, heights), default=0) > LOUDEST:
        heights = [max(-LOUDEST, min(LOUDEST, height)) for height in heights]
    return array("h", heights).tobytes()


def to_wav(sound: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, WIDTH, RATE, 0, "NONE", ""))
        wav.writeframes(sound)
    return file.getvalue()


def decode(file: bytes) -> bytes:
    """The sound in a 16-bit WAV or AIFF file, whatever its rate and channels."""
    try:
        read = read_aiff if file.startswith(b"FORM") else read_wav
        channels, width, rate, frames, sound = read(file)
    except (wave.Error, struct.error, EOFError, LookupError, RuntimeError, ValueError) as error:
        raise BadSound from error
    known = width == WIDTH and channels in (1, 2) and 8_000 <= rate <= 192_000
    if not known or len(sound) != frames * channels * WIDTH:
        raise BadSound
    if (channels, rate) == (1, RATE):
        return sound
    sample = miniaudio.SampleFormat.SIGNED16
    return bytes(miniaudio.convert_frames(sample, channels, rate, sound, sample, 1, RATE))


def read_wav(file: bytes) -> tuple[int, int, int, int, bytes]:
    with wave.open(io.BytesIO(file)) as wav:
        channels, width, rate, frames, *_ = wav.getparams()
        return channels, width, rate, frames, wav.readframes(frames)


def read_aiff(file: bytes) -> tuple[int, int, int, int, bytes]:
    """macOS writes this, whatever the file's name. Python's own reader left in 3.13."""
    chunks, at = {}, 12
    while at + 8 <= len(file):
        name, size = struct.unpack_from(">4sI", file, at)
        chunks[name] = file[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    common, data = chunks[b"COMM"], chunks[b"SSND"]
    channels, frames, bits, exponent, mantissa = struct.unpack_from(">HIHHQ", common)
    rate = round(math.ldexp(mantissa, min(exponent - 16_383, 32) - 63))
    order = {b"": ">", b"NONE": ">", b"twos": ">", b"sowt": "<"}[common[18:22]]
    (offset,) = struct.unpack_from(">I", data)
    samples = struct.unpack_from(f"{order}{frames * channels}h", data, 8 + offset)
    return channels, bits // 8, rate, frames, array("h", samples).tobytes()
