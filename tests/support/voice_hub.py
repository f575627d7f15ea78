"""A model hub on loopback, and an engine that stands in for Piper."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from companion.languages import LANGUAGES
from companion.narration.audio import pcm
from companion.narration.voices import natural

NAME = LANGUAGES["en"].piper_voice
PATH = f"/rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/{NAME}.onnx"
WAV = pcm.to_wav(b"\x10\x10" * 10)
ENGINE = f"""
import sys
assert open(sys.argv[1]).read() == "model"
for line in sys.stdin:
    sys.stdout.buffer.write(b"{len(WAV)}\\n" + {WAV})
    sys.stdout.flush()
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


@contextmanager
def voice_hub(folder, monkeypatch):
    monkeypatch.setattr(natural, "ENGINE", folder / "engine.py")
    natural.ENGINE.write_text(ENGINE)
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.files, hub.missing = {PATH: b"model", f"{PATH}.json": b"{}"}, 0
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        yield hub
        hub.shutdown()
