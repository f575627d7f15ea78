"""The real pip, against a package server on loopback."""

import io
import os
import subprocess
import sys
import tarfile
import threading
import zipfile

import pytest

from companion import pip_install
from companion.narration.voices import piper_package
from companion.script import Refused
from tests.support.voice_hub import certificate, serving

pytestmark = pytest.mark.slow

PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'


def wheel():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        about = "toy-1.dist-info"
        archive.writestr(f"{about}/METADATA", "Metadata-Version: 2.1\nName: toy\nVersion: 1\n")
        archive.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(f"{about}/RECORD", "")
    return packed.getvalue()


def source_that_fails(error):
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, text in {"pyproject.toml": PROJECT, "backend.py": f"raise {error}"}.items():
            entry = tarfile.TarInfo(f"toy-2/{name}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return packed.getvalue()


WHEEL = {"toy-1-py3-none-any.whl": wheel()}
SOURCE = {"toy-2.tar.gz": source_that_fails("SystemExit('cc: not found')")}


@pytest.fixture(autouse=True)
def own_settings(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    settings = {
        "CONFIG_FILE": os.devnull,
        "RETRIES": 0,
        "NO_CACHE_DIR": 1,
        "TARGET": tmp_path / "to",
    }
    for name, value in settings.items():
        monkeypatch.setenv(f"PIP_{name}", str(value))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(piper_package, "requirements", lambda: ["toy"])


def offer(index, packages, monkeypatch):
    links = "".join(f'<a href="/{name}">{name}</a>' for name in packages)
    index.files = {"/toy/": f"<!DOCTYPE html>{links}".encode()}
    index.files |= {f"/{name}": content for name, content in packages.items()}
    monkeypatch.setenv("PIP_INDEX_URL", index.url)


def complaint(*args):
    command = [sys.executable, pip_install.__file__, *args]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert bool(done.returncode) == bool(done.stderr)
    assert (done.returncode == pip_install.TRY_LATER) == ("The package server" in done.stderr)
    return done.stderr.strip()


def last_words(package="toy"):
    return complaint(package).rpartition("\n")[2]


def last_words_about_piper():
    with pytest.raises(Refused) as refusal:
        piper_package.install_piper(threading.Event())
    return str(refusal.value)


def test_an_older_wheel_is_taken_before_newer_source(tmp_path, monkeypatch):
    with serving() as index:
        offer(index, WHEEL | SOURCE, monkeypatch)
        assert last_words() == ""
    assert (tmp_path / "to/toy-1.dist-info").is_dir()


@pytest.mark.parametrize(
    ("packages", "cause"),
    [
        (SOURCE, "Install a compiler"),
        ({"toy-2.tar.gz": source_that_fails("OSError(28, 'No space left on device')")}, "is full"),
    ],
)
def test_a_failed_build_names_its_cause(monkeypatch, packages, cause):
    with serving() as index:
        offer(index, packages, monkeypatch)
        assert cause in last_words()


@pytest.mark.parametrize("install", [last_words, last_words_about_piper])
@pytest.mark.parametrize("cause", ["cannot be reached", "certificate", "refused", "has no build"])
def test_a_failed_download_names_its_cause(tmp_path, monkeypatch, install, cause):
    with serving(certificate(tmp_path) if cause == "certificate" else None) as index:
        offer(index, {"toy-1-cp27-cp27m-win32.whl": b"other"}, monkeypatch)
        if cause == "refused":
            index.refusal = 403
        elif cause == "cannot be reached":
            index.shutdown()
            index.server_close()
        assert cause in install()


def test_a_failed_build_shows_its_own_output(monkeypatch):
    with serving() as index:
        offer(index, SOURCE, monkeypatch)
        assert "cc: not found" in complaint("toy")


def test_a_refusal_of_the_build_tools_is_named(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text(PROJECT.replace("[]", '["toy"]'))
    with serving() as index:
        offer(index, WHEEL, monkeypatch)
        index.refusal = 403
        assert "server refused" in last_words(str(tmp_path))
