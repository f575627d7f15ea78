"""Runs on arm64: `parts.py FUNCTION [ARGS]` writes what that function returns."""

import importlib
import json
import os
import site
import sys
from contextlib import closing
from pathlib import Path

FOR_A_DESKTOP = "_imagingtk"
"""Pillow's bridge to Tk, which a Pi does not have."""


def extensions():
    """Imports every compiled module that pip or apt installed. Gives each one's file."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or importing onnxruntime reports to its maker.
    loaded = {}
    for folder in map(Path, site.getsitepackages()):
        for file in folder.rglob("*.so"):
            name = file.name.partition(".")[0]
            if name != FOR_A_DESKTOP and f"PyInit_{name}".encode() in file.read_bytes():
                module = ".".join([*file.parent.relative_to(folder).parts, name])
                loaded[module] = importlib.import_module(module).__file__
    return json.dumps(loaded).encode()


def unsealed(key, box):
    """Both are in hexadecimal."""
    from nacl.public import PrivateKey, SealedBox

    return SealedBox(PrivateKey(bytes.fromhex(key))).decrypt(bytes.fromhex(box))


def colour_picture(*words):
    from hardware.display import colour
    from hardware.display.frame import TextScreen
    from hardware.display.lettering import Lettering

    return colour.draw(TextScreen(*words), Lettering(), (240, 240)).tobytes()


def natural_speech(model, line):
    """`companion say` would settle for espeak-ng long before an emulated core had finished."""
    from companion.narration.voices.natural import NaturalVoice

    with closing(NaturalVoice(Path(model), timeout=900)) as voice:
        return voice.render(line)


if __name__ == "__main__":
    sys.stdout.buffer.write(globals()[sys.argv[1]](*sys.argv[2:]))
