"""Puts a natural voice in place, from its model hub or from a folder."""

import os
import re
import shutil
import ssl
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

import certifi

from companion.narration.voices.natural import NaturalVoice, config_of, models_in
from companion.narration.voices.system import VoiceFailed
from companion.script import Refused

HUB = "https://huggingface.co"
NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<who>\w+)-(?P<quality>\w+)")
BLOCK = 64 * 1024
PATIENCE = 30
STALE = 300
"""Seconds after which an unfinished download must have been left by a crash."""

Progress = Callable[[Iterable[bytes], int], Iterable[bytes]]
"""Passes on a download's blocks, given its size in bytes, or 0 if that is unknown."""


def fetch(name: str, voices: Path, progress: Progress) -> None:
    parts = NAME.fullmatch(name)
    if not parts:
        raise Refused(f"{name} is neither a folder nor a voice's name, such as en_GB-cori-high.")
    model = voices / f"{name}.onnx"
    if model in models_in(voices) and speaks(model):
        with writing_to(voices):
            config_of(model).touch()
        return
    hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
    path = "{language}/{locale}/{who}/{quality}/".format_map(parts.groupdict()) + model.name
    url = f"{hub}/rhasspy/piper-voices/resolve/main/{quote(path)}"
    with arriving(model) as new:
        config_of(new).write_bytes(b"".join(download(f"{url}.json", name, lambda all, _: all)))
        with new.open("wb") as file:
            file.writelines(download(url, name, progress))


def copy(folder: Path, voices: Path) -> str:
    """Returns the voice's name."""
    models = models_in(folder)
    if len(models) != 1:
        raise Refused(f"{folder} must hold exactly one voice: NAME.onnx and NAME.onnx.json.")
    (model,) = models
    with arriving(voices / model.name) as new:
        for source, target in ((model, new), (config_of(model), config_of(new))):
            if not (source.is_file() and os.access(source, os.R_OK)):
                raise Refused(f"Cannot read {source}.")
            shutil.copyfile(source, target)
    return model.stem


def download(url: str, name: str, progress: Progress) -> Iterator[bytes]:
    trust = ssl.create_default_context()
    trust.load_verify_locations(certifi.where())  # python.org's Mac build has no roots of its own.
    try:
        with urlopen(url, timeout=PATIENCE, context=trust) as reply:
            yield from progress(iter(lambda: reply.read(BLOCK), b""), reply.length or 0)
            if reply.length:
                raise Refused("The download was cut short; try again.")
    except HTTPError as error:
        if error.code == 404:
            raise Refused(f"There is no voice called {name}.") from None
        raise Refused(f"The model hub would not send {name} (error {error.code}).") from None
    except ValueError:
        raise Refused(f"{url} is not a web address; check HF_ENDPOINT.") from None
    except (OSError, HTTPException) as error:
        if isinstance(reason := getattr(error, "reason", None), ssl.SSLCertVerificationError):
            raise Refused(
                f"The model hub's certificate is not trusted ({reason.verify_message}); check this"
                " computer's date, and whether the network wants a sign-in."
            ) from None
        raise Refused(
            "Cannot reach the model hub; check the connection, or give a folder."
        ) from None


@contextmanager
def arriving(model: Path) -> Iterator[Path]:
    """Gives a place to write the voice, which becomes `model` only once it has spoken."""
    voices = model.parent
    with writing_to(voices):
        for folder in (voices.parent, voices):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        remove_unfinished(voices)
        with tempfile.TemporaryDirectory(suffix=".part", dir=voices) as staging:
            new = Path(staging, model.name)
            yield new
            if not speaks(new):
                raise Refused(f"Piper cannot speak with {model.stem}, so it was not installed.")
            new.replace(model)
            config_of(new).replace(config_of(model))
            config_of(model).touch()


def remove_unfinished(voices: Path) -> None:
    for staging in voices.glob("*.part"):
        with suppress(OSError):
            written = max(each.stat().st_mtime for each in (staging, *staging.iterdir()))
            if abs(time.time() - written) > STALE:
                shutil.rmtree(staging)


@contextmanager
def writing_to(voices: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"Cannot write to {voices}: {error.strerror}.") from None


def speaks(model: Path) -> bool:
    with closing(NaturalVoice(model)) as voice:
        try:
            return bool(voice.render("Ready."))
        except VoiceFailed:
            return False
