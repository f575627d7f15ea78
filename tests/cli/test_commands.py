import socket
import subprocess

import pytest

from tests.support.server import CODE, COMPANION, eventually, headless
from tests.support.sound import no_sound_card

QUIETLY = ("--host", "127.0.0.1", "--port", "0", "--audio", "off", "--pace", "instant")


def run(*args, **env):
    return subprocess.run(
        [*COMPANION, *map(str, args)],
        capture_output=True,
        text=True,
        timeout=60,
        env=headless() | env,
    )


def refusal(*args):
    done = run(*args)
    assert done.returncode != 0
    assert not done.stdout
    (sentence,) = done.stderr.splitlines()
    return sentence


def test_serve_prints_how_to_join_and_what_it_found(serve):
    served = serve()
    printed = "\n".join(served.output)
    assert f"Code:       {CODE}" in printed
    assert f"http://127.0.0.1:{served.port}/table?code={CODE}" in printed
    assert "▀" in printed
    assert "Pads:       none" in printed
    assert "Display:    none" in printed
    assert "warn" not in printed.lower()


def test_with_no_speaker_it_says_so_once_and_captions(serve, tmp_path):
    served = serve("--audio", "auto", env=headless() | no_sound_card(tmp_path))
    served.start_game(7)
    served.play_until()
    eventually(lambda: any("Resistance wins" in line for line in served.said("Caption")))
    assert served.said()[0] == "Seven players: four Resistance, three spies."
    assert sum(line.startswith("Speaker:    none yet") for line in served.output) == 1


def test_a_port_in_use_is_named_and_nothing_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        sentence = refusal(*QUIETLY, "--port", port, "--data-dir", tmp_path / "data")
    assert sentence == f"Port {port} is in use: choose another with --port."
    assert not (tmp_path / "data").exists()


def test_a_data_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in refusal(*QUIETLY, "--data-dir", tmp_path / "file/x")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--code", "AB1"], "5 letters"),
        (["--pace", "fast"], "'quick'"),
        (["--port", "70000"], "65535"),
        (["--colour"], "No such option"),
    ],
)
@pytest.mark.slow
def test_a_bad_flag_gets_one_sentence(tmp_path, flags, words):
    assert words in refusal("serve", *QUIETLY, "--data-dir", tmp_path / "data", *flags)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("players", [4, 11])
def test_the_demo_refuses_a_table_of_the_wrong_size(players):
    assert "5 to 10 players" in refusal("demo", *QUIETLY, "--players", players)


def test_the_demo_plays_to_the_end_and_keeps_nothing(tmp_path):
    done = run("demo", *QUIETLY, TMPDIR=str(tmp_path), HOME=str(tmp_path))
    assert done.returncode == 0
    assert "Winner: " in done.stdout
    assert "Seven players: four Resistance, three spies." in done.stderr
    assert "Radar is a stand-in." in done.stderr
    assert " says: " in done.stderr
    assert not list(tmp_path.iterdir())
