"""A model hub on loopback, and an engine that stands in for Piper."""

import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from companion.languages import LANGUAGES
from companion.narration.audio import pcm
from companion.narration.voices import natural

NAME = LANGUAGES["en"].piper_voice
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
        self.send_response(self.server.refusal or (200 if body else 404))
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", len(body or b"") + self.server.missing)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, *arguments):
        pass


def certificate(folder):
    """One for loopback that signs itself. Its key is beside it."""
    request = "req -x509 -newkey rsa:2048 -nodes -keyout hub.key -out hub.pem -subj /CN=hub"
    command = ["openssl", *request.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "hub.pem"


@contextmanager
def serving(certificate=None):
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.files, hub.missing, hub.refusal = {}, 0, None
        hub.url = f"{'https' if certificate else 'http'}://127.0.0.1:{hub.server_port}"
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate, certificate.with_suffix(".key"))
            hub.socket = tls.wrap_socket(hub.socket, server_side=True)
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        yield hub
        hub.shutdown()


def files_of(name):
    locale, who, quality = name.split("-")
    path = f"/rhasspy/piper-voices/resolve/main/{locale[:2]}/{locale}/{who}/{quality}/{name}.onnx"
    return {path: b"model", f"{path}.json": b"{}"}


@contextmanager
def voice_hub(folder, monkeypatch, certificate=None):
    monkeypatch.setattr(natural, "ENGINE", folder / "engine.py")
    natural.ENGINE.write_text(ENGINE)
    with serving(certificate) as hub:
        hub.files = files_of(NAME)
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub
