"""A program of its own: Piper speaks each line of standard input. Arguments: a model and a rate.

Each reply is a line with a length, then a WAV file of that length. The input ends when the parent
does, and so does this.
"""

import io
import os
import sys
import wave

NOISE = 0.333
"""Half of Piper's usual variation, which slurs short phrases."""


def serve(model: str, rate: float) -> None:
    # Whatever a library prints must not get among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or onnxruntime reports to its maker.
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(model)
    style = SynthesisConfig(
        length_scale=voice.config.length_scale / rate, noise_scale=NOISE, noise_w_scale=NOISE
    )
    for line in sys.stdin.buffer:
        file = io.BytesIO()
        with wave.open(file, "wb") as wav:
            wav.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
            for sentence in voice.synthesize(line.decode().strip(), style):
                wav.writeframes(sentence.audio_int16_bytes)
        replies.write(b"%d\n%b" % (file.tell(), file.getvalue()))
        replies.flush()


if __name__ == "__main__":
    serve(sys.argv[1], float(sys.argv[2]))
