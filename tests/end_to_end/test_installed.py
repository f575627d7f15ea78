"""The product as a stranger gets it: built, installed and run outside the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from companion.appliance.card import release
from companion.languages import LANGUAGES
from tests.support.cards import imaged
from tests.support.display import frame_of
from tests.support.server import eventually

ROOT = Path(__file__).parents[2]


def python(*args):
    subprocess.run([sys.executable, "-m", *args], check=True, capture_output=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    python("build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def target(wheel, tmp_path_factory):
    target = tmp_path_factory.mktemp("installed")
    python("pip", "install", "--no-deps", "--no-index", "--target", target, wheel)
    return target


def test_the_wheel_holds_every_file_of_the_three_packages(wheel):
    files = (path for name in ("companion", "hardware", "web") for path in (ROOT / name).rglob("*"))
    wanted = {
        p.relative_to(ROOT).as_posix()
        for p in files
        if p.is_file() and "__pycache__" not in p.parts
    }
    wanted |= {f"companion/languages/{tag}.mo" for tag in LANGUAGES if tag != "en"}
    assert "web/static/phone.js" in wanted
    assert wanted <= set(zipfile.ZipFile(wheel).namelist())


def test_the_installed_wheel_puts_the_same_release_on_a_card_as_a_checkout_does(target, tmp_path):
    command = sys.executable, target / "bin/companion", "card", imaged(tmp_path)
    env = os.environ | {"PYTHONPATH": str(target)}
    subprocess.run(command, env=env, cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    assert (tmp_path / "companion-install/release.tar.gz").read_bytes() == release.packed()


def test_the_installed_wheel_serves_its_pages_and_plays(target, serve, request):
    (marker := target / "web/static/marker.css").write_text("/* installed */")
    request.addfinalizer(marker.unlink)
    env = os.environ | {"PYTHONPATH": str(target)}
    served = serve("--bench", env=env, command=(sys.executable, target / "bin/companion"))

    assert served.get("/static/marker.css") == b"/* installed */"
    served.start_game()
    assert served.play_until()["outcome"]["winner"] == "resistance"
    assert b"Your name" in served.get("/")
    assert b"The Resistance wins" in served.get("/table")
    assert b"Host pad" in served.get("/bench")
    in_german = served.request("GET", "/", headers={"Accept-Language": "de"})[1]
    assert b'<html lang="de">' in in_german
    assert not list(target.glob("companion/languages/__pycache__/de.*"))
    eventually(lambda: frame_of(served.display()) == "resistance wins")
