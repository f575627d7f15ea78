import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from companion.cli import main
from companion.narration.audio import pcm
from companion.narration.voices import natural

NAME = natural.DEFAULT_VOICE
PATH = f"/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/{NAME}.onnx"
WAV = pcm.to_wav(b"\x10\x10" * 10)
ENGINE = f"""
import sys
assert open(sys.argv[1]).read() == "model"
input()
sys.stdout.buffer.write(b"{len(WAV)}\\n" + {WAV})
"""


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.server.files.get(self.path)
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", len(body or b"") + self.server.missing)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    monkeypatch.setattr(natural, "ENGINE", tmp_path / "engine.py")
    natural.ENGINE.write_text(ENGINE)
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.files, hub.missing = {PATH: b"model", f"{PATH}.json": b"{}"}, 0
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        yield hub
        hub.shutdown()


@pytest.fixture
def run(tmp_path, capsys):
    def run(*arguments):
        status = main(["voice", *map(str, arguments), "--data-dir", str(tmp_path / "data")])
        complaint = capsys.readouterr().err
        assert status == bool(complaint)
        return complaint, sorted(file.name for file in tmp_path.glob("data/voices/*"))

    return run


def test_the_default_voice_is_fetched_once(run, hub):
    assert run() == ("", [f"{NAME}.onnx", f"{NAME}.onnx.json"])
    hub.files.clear()
    assert run() == ("", [f"{NAME}.onnx", f"{NAME}.onnx.json"])


def test_a_folder_is_taken_and_a_damaged_one_never_replaces_it(run, tmp_path):
    (tmp_path / "mine.onnx").write_text("model")
    (tmp_path / "mine.onnx.json").write_text("{}")
    assert run(tmp_path) == ("", ["mine.onnx", "mine.onnx.json"])
    (tmp_path / "mine.onnx").write_text("rubbish")
    assert "cannot speak" in run(tmp_path)[0]
    assert (tmp_path / "data/voices/mine.onnx").read_text() == "model"


def test_a_wrong_name_or_folder_is_refused(run, tmp_path):
    assert run("en_US-nobody-low") == ("There is no voice called en_US-nobody-low.\n", [])
    assert "neither a folder nor" in run("no/such")[0]
    assert "exactly one voice" in run(tmp_path)[0]


def test_a_download_cut_short_leaves_nothing(run, hub):
    hub.missing = 1
    assert run() == ("The download was cut short; try again.\n", [])


def test_no_network_is_refused(run, hub):
    hub.shutdown()
    hub.server_close()
    assert "check the connection" in run()[0]


def test_without_piper_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    assert "./run voice" in run()[0]
