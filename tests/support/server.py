"""The real `companion serve` process, and a program that talks to it."""

import http.client
import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import closing

from hardware.pads import DEFAULT_WIRING
from tests.support.tables import NAMES

CODE = "BCDFG"
HOST = "table.test"
COMPANION = (sys.executable, "-m", "companion")


def eventually(check, awaited="it", seconds=30, every=0.02):
    """The first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {awaited}."
        time.sleep(every)
    return value


def headless(env=None):
    """An environment in which the companion opens no browser and fetches no voice."""
    desktop = ("DISPLAY", "WAYLAND_DISPLAY")
    kept = {name: value for name, value in (env or os.environ).items() if name not in desktop}
    return kept | {"COMPANION_FETCH_VOICE": "0"}


class Served:
    """Flags given later override the quiet, instant defaults."""

    def __init__(self, folder, *flags, env=None, command=COMPANION):
        self.folder, self.flags, self.env, self.command = folder, flags, headless(env), command
        self.port, self.output, self.tokens = 0, [], []
        self.start()

    def start(self):
        """After a kill, this comes back on the same port."""
        self.process = self._launch(
            *("serve", "--host", "127.0.0.1", "--port", str(self.port)),
            *("--data-dir", self.folder / "data", "--code", CODE, "--name", HOST),
            *("--pace", "instant", "--audio", "off", *self.flags),
        )
        for line in self.process.stdout:
            self.output.append(line.rstrip())
            if found := re.match(r"Join at: +http://127.0.0.1:(\d+)", line):
                self.port = int(found[1])
            if line.startswith("Press Ctrl+C"):
                break
        else:
            raise AssertionError("\n".join(self.output))
        self._reader = threading.Thread(target=self._read, args=[self.process.stdout], daemon=True)
        self._reader.start()

    def _launch(self, *arguments):
        return subprocess.Popen(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def _read(self, pipe):
        with pipe:
            for line in pipe:
                self.output.append(line.rstrip())

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def said(self, kind="(?:Narrator|Caption)"):
        return [found[1] for line in self.output if (found := re.match(f"{kind}: (.*)", line))]

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def request(self, method, path, body=None, token=None, headers=()):
        """The status, and the answer: parsed if it is JSON."""
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        with closing(self.connect()) as connection:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            response = connection.getresponse()
            content = response.read()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(content) if is_json else content

    def get(self, path, token=None):
        status, content = self.request("GET", path if token else f"{path}?code={CODE}", None, token)
        assert status == 200, content
        return content

    def post(self, path, body=None, token=None):
        status, content = self.request("POST", path, body or {}, token)
        assert status in (200, 201, 204), content
        return content

    def view(self, token=None):
        return self.get("/api/view", token)

    def board(self):
        return self.view()["board"]

    def join(self, *names):
        """Seat programs. Their tokens are also added to `tokens`."""
        new = [self.post("/api/join", {"code": CODE, "name": n})["token"] for n in names]
        self.tokens += new
        return new

    def start_game(self, players=5, game="resistance", **options):
        self.join(*NAMES[len(self.tokens) : players])
        self.post("/api/games", {"game": game, "options": options}, self.tokens[0])

    def answer(self, token, value):
        self.post(
            "/api/answer", {"prompt": self.view(token)["prompt"]["id"], "value": value}, token
        )

    def answer_all(self, **values):
        """Each program answers its open prompt: as given by its name, or with the first option.

        At a check-in, the first seats are the spies.
        """
        for token, view in [(token, self.view(token)) for token in self.tokens]:
            if (prompt := view["prompt"]) and not prompt["answered"]:
                options, count = prompt["options"], prompt["count"]
                if prompt["name"] == "side" and view["seat"] <= view["board"]["spy_count"]:
                    options = ["spies"]
                value = values.get(prompt["name"], options[0] if count is None else options[:count])
                self.post("/api/answer", {"prompt": prompt["id"], "value": value}, token)

    def play_until(self, prompt=None, **values):
        """For a table of programs: until that prompt is open, or with none until the end."""

        def there():
            view = self.view()
            if view["outcome"] or (prompt and view["board"]["asking"] == prompt):
                return view
            return self.answer_all(**values)

        return eventually(there, prompt or "the end", seconds=120)

    def pin(self, pad, key, down):
        self.post(f"/api/bench/pin?code={CODE}", {"pin": DEFAULT_WIRING[pad][key], "down": down})

    def tap(self, pad, key):
        for down in (True, False):
            self.pin(pad, key, down)

    def display(self):
        return self.get("/api/bench/display.png")
