"""The guest's table, as its players' phones reach it."""

import json
import re

from tests.appliance import clips
from tests.appliance.machine import SERVICE
from web.guard import COOKIE

PORT = 8080


class Table:
    """From inside the guest, or with an `owner` from that owner's radio."""

    def __init__(self, machine, code, owner=None, host="127.0.0.1"):
        self.machine, self.code, self.owner, self.host = machine, code, owner, host
        self.until = machine.until
        self.tokens = []

    @classmethod
    def of(cls, machine, *where):
        """With a shell: the narrator is given its lines, and the code is read in the log."""
        clips.pack(machine.folder / "shared/clips.tar")
        machine.wait_for_service()
        machine.shell(f"setpriv --reuid {SERVICE} tar -xC /var/lib/{SERVICE} </mnt/clips.tar")
        codes = machine.until(lambda: re.findall(r"Code: +(\w+)", machine.log()), "the code")
        return cls(machine, codes[-1], *where)

    def fetch(self, method, path, headers=None, body=None):
        where = self.owner, self.host, PORT
        return self.machine.ask("fetch", *where, method, path, headers or {}, body)

    def request(self, method, path, body=None, token=None):
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        sent = None if body is None else json.dumps(body)
        status, _, text = self.fetch(method, f"{path}?code={self.code}", headers, sent)
        assert 200 <= status < 300, (path, status, text)
        return json.loads(text) if text else None

    def page(self, path, token):
        status, _, text = self.fetch("GET", path, {"Cookie": f"{COOKIE}={token}"})
        assert status == 200, (path, status, text)
        return text

    def told(self):
        """What the narrator has spoken since this boot or, while its voice lagged, captioned."""
        return "\n".join(re.findall(r"(?:Narrator|Caption): (.*)", self.machine.log()))

    def hear(self, words, seconds=120):
        self.until(lambda: words in self.told(), f"the narrator to say {words!r}", seconds)

    def view(self, token=None):
        return self.request("GET", "/api/view", token=token)

    def board(self):
        return self.view()["board"]

    def join(self, names):
        for name in names:
            joined = self.request("POST", "/api/join", {"code": self.code, "name": name})
            self.tokens.append(joined["token"])
            if len(self.tokens) == 1:
                self.as_host("/do/tune", setting="pace", value="quick")

    def as_host(self, path, **body):
        return self.request("POST", path, body, self.tokens[0])

    def start(self, **options):
        options |= {"first_leader": 1, "votes": "open"}
        self.as_host("/api/games", game="resistance", options=options)

    def wait_for(self, prompt):
        self.until(lambda: self.board()["asking"] == prompt, f"the {prompt} prompt", 300)

    def answer(self, token, value):
        prompt = self.until(lambda: self.view(token)["prompt"], "a prompt")
        self.request("POST", "/api/answer", {"prompt": prompt["id"], "value": value}, token)

    def play_to_the_vote_on(self, team):
        self.wait_for("ready")
        for token in self.tokens:
            self.answer(token, "ready")
        self.until(self.is_day, "the night to end", 300)
        self.answer(self.tokens[0], team)
        self.wait_for("vote")

    def is_day(self):
        """With no speaker the night is left to be read aloud, and the host says when it is over."""
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.tokens[0]}"}
        self.fetch("POST", "/do/awake", headers, "{}")
        return self.board()["asking"] == "team"
