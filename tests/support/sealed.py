"""The owner of an installed machine, who seals each request as the machine's page does."""

import json
import time
from base64 import b64decode, b64encode

from nacl.public import Box, PrivateKey, PublicKey


class Owner:
    def __init__(self, fetch, code, retry_on=OSError):
        """`fetch(method, path, headers, body)` gives the status first and the content last.

        While nothing answers, it gives a status of 0 or raises `retry_on`.
        """
        self._fetch, self.code, self._retry_on = fetch, code, retry_on
        self.sent = []
        """The body of every sealed request."""

    def post(self, path, body=""):
        status, *_, content = self._fetch("POST", path, {}, body)
        return status, content

    def seal(self, challenge, request):
        """A body for /machine/sealed, and the box that opens its reply."""
        key = PrivateKey.generate()
        box = Box(key, PublicKey(b64decode(challenge)))
        parts = {"sender": bytes(key.public_key), "box": box.encrypt(json.dumps(request).encode())}
        texts = {name: b64encode(part).decode() for name, part in parts.items()}
        return json.dumps({"challenge": challenge, **texts}), box

    def ask(self, action, **fields):
        """The status, with the reply or the sentence that refused it. A backup comes as bytes."""
        status, content = self.post("/machine/challenge")
        if status == 200:
            request = {"owner": self.code, "action": action, **fields}
            body, box = self.seal(json.loads(content)["challenge"], request)
            self.sent.append(body)
            status, content = self.post("/machine/sealed", body)
        if status != 200:
            return status, json.loads(content)["error"] if status else content
        reply = box.decrypt(b64decode(content))
        return status, reply if action == "back-up" else json.loads(reply)

    def change(self, seconds=600, **values):
        """What the page would say in the end."""
        status, reply = self.ask("change", values=values)
        return self.outcome(reply, seconds) if status == 200 else reply

    def restore(self, backup, seconds=600, piece=256 * 1024):
        for at in range(0, len(backup), piece):
            text = b64encode(backup[at : at + piece]).decode()
            status, reply = self.ask("receive-backup", size=len(backup), at=at, piece=text)
            if status != 200:
                return reply
        status, reply = self.ask("restore")
        return self.outcome(reply, seconds) if status == 200 else reply

    def outcome(self, ticket, seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            try:
                status, reply = self.ask("outcome", ticket=ticket)
            except self._retry_on:
                status = reply = None
            if status == 200 and reply:
                return reply["text"]
            time.sleep(0.25)
        raise AssertionError(f"Gave up waiting for the change: {status} {reply}")
