"""Fingers on gamepads, through the requests that the table page makes."""

from types import SimpleNamespace

from tests.support.pads import Fingers
from tests.support.server import CODE
from web.app import create_app

BUZZ = "Logitech Buzz(tm) Controller V1 (Vendor: 054c Product: 0002)"
SETS = [f"{BUZZ} #{slot}" for slot in range(3)]


class PageFingers(Fingers):
    """Four pads to a quiz set, the host's first. The page's clock has a start of its own."""

    def __init__(self, table, folder, cookie=None):
        super().__init__(table, wiring={})
        link = self.pads.connect_page(folder)
        self.app = create_app(table, page_link=lambda: link)
        self.client = self.app.test_client()
        self.sets, self.gamepads, self.replies = list(SETS), list(SETS), []
        self._started = table.clock() - 50
        if cookie:
            self.client.set_cookie("pad-page", cookie)
        else:
            self.post(f"/pads/ask?code={CODE}")
        self.open()

    @property
    def now(self):
        return self.table.clock() - self._started

    def post(self, path, body=None):
        reply = self.client.post(path, json=body or {})
        assert reply.status_code == 200, reply.json
        self.pads.catch_up()
        return reply.json

    def open(self):
        self.link, self.sent = self.post("/pads/open")["link"], 0
        self.send()

    def edge(self, pad, key, move):
        device, button = self.sets[pad // 4], pad % 4 * 5 + key
        return {"device": device, "code": button, "move": move, "at": self.now}

    def batch(self, *edges, **more):
        first, self.sent = self.sent, self.sent + len(edges)
        batch = {"link": self.link, "first": first, "edges": edges, "sent": self.now}
        return batch | {"gamepads": list(self.gamepads)} | more

    def deliver(self, batch):
        self.replies.append(reply := self.post("/pads/presses", batch))
        return reply["state"]

    def send(self, *edges, **more):
        return self.deliver(self.batch(*edges, **more))

    def key(self, code, move):
        self.send({"device": "keyboard", "code": code, "move": move, "at": self.now})

    def type(self, *codes):
        for code in codes:
            self.key(code, "down")
            self.wait(0.05)
            self.key(code, "up")
            self.wait(0.05)

    def pin(self, pad, key):
        return SimpleNamespace(
            drive_low=lambda: self.send(self.edge(pad, key, "down")),
            drive_high=lambda: self.send(self.edge(pad, key, "up")),
        )

    def wait(self, seconds):
        """With the page's heartbeat."""
        while seconds > 1:
            self.wait(1)
            seconds -= 1
        self.stall(seconds)
        self.send()

    def stall(self, seconds):
        super().wait(seconds)

    def hold(self, pad, key):
        self.down(pad, key)
        self.wait(1.1)
        self.up(pad, key)
        self.wait(0.05)

    def pair(self, pads):
        """From a first press on a new gamepad."""
        self.tap(pads[0], 0)
        for pad in pads:
            self.tap(pad, 0)
            self.tap(pad, 1)
        if pads[-1] < 10:
            self.tap(0, 1)
