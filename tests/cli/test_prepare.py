import subprocess
import sys
from contextlib import ExitStack

import pytest

from companion.cli.options import SOUNDS, TEMPLATES
from companion.moments.lines import Sound
from companion.narration.audio.kept import KeptSounds
from tests.support.server import CODE, Served


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    data = tmp_path_factory.mktemp("prepared") / "data"
    data.mkdir(mode=0o700)
    subprocess.run([sys.executable, "-m", "companion.cli.prepare", data], check=True)
    return data


def german_pages(served):
    german = {"Accept-Language": "de"}
    paths = (f"{path}?code={CODE}" for path in ("/night", "/history"))
    return [served.request("GET", path, headers=german) for path in paths]


def test_a_first_start_compiles_nothing_and_draws_the_same_pages(prepared, serve):
    def written():
        return {file: file.stat().st_mtime_ns for file in (prepared / TEMPLATES).iterdir()}

    before = written()
    with ExitStack() as running:
        served = Served(prepared.parent)
        running.callback(served.kill)
        pages = german_pages(served)
        served.start_game()
        assert served.get("/", served.tokens[0])
        assert served.get("/table")
    assert written() == before
    assert [status for status, _ in pages] == [200, 200]
    assert pages == german_pages(serve())


@pytest.mark.slow
def test_a_first_start_makes_no_sound_afresh(prepared):
    kept = KeptSounds()
    kept.folder = prepared / SOUNDS
    for name in ("tune", "ambience", *(sound.name.lower() for sound in Sound)):
        assert kept.get(name, make=bytes), name
