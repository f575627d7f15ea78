"""A tour of every screen, on a table with no narrator: each pause lasts until the tour ends it.

A route is a generator that sets the table and yields a `Stop` for each screen on its way.
A new game or variant adds its own to `ROUTES`, in routes/.
"""

import socket
import threading
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from playwright.sync_api import Page
from waitress import wasyncore
from waitress.server import create_server

from companion.messages import ENGLISH
from companion.table import Table
from tests.support.browser import PHONE, TV, Devices
from tests.support.server import CODE, HOST, eventually
from tests.support.tables import Clock
from web.app import create_app
from web.guard import COOKIE
from web.layouts.alerts import away_page
from web.layouts.phone import phone_page
from web.layouts.table import table_page

# The regions' revisions, as soon as they are those wanted, or else after a second.
REVISIONS = """async (wanted) => {
  const regions = () => [...document.querySelectorAll("[data-revision]")];
  const behind = (at) => at.dataset.revision !== wanted[at.id];
  for (let tries = 0; tries < 100 && regions().some(behind); tries++)
    await new Promise((again) => setTimeout(again, 10));
  return Object.fromEntries(regions().map((at) => [at.id, at.dataset.revision]));
}"""


@dataclass(frozen=True)
class Stop:
    name: str
    page: Page
    on_tv: bool = False


class Tour:
    def __init__(self, table, app, port, devices, names, phone_size, settings):
        self.table, self.port, self.names = table, port, names
        self.own_words = {*names, CODE}
        """What the table's people wrote, which no language changes."""
        self._app, self._pages = app, {}
        self._stopping = threading.Event()
        self._open = partial(devices.open, self, viewport=phone_size, **settings)

    @property
    def host(self):
        return self.table.snapshot.evening.host

    @property
    def has_a_shared_device(self):
        tokens = [player.token for player in self.table.snapshot.evening.players]
        return len(set(tokens)) < len(tokens)

    def hurry_between_stops(self):
        """A route may play a whole game between two stops. Its pages then skip to the latest."""
        wait = self.table.wait_in_front

        def wait_for_a_stop(seen, timeout):
            if wait(seen, timeout) is not seen and seen:
                self._stopping.wait(1)
            return wait(seen, 0)

        self.table.wait_in_front = wait_for_a_stop

    def typed(self, *texts):
        self.own_words.update(texts)
        return list(texts)

    def token(self, seat):
        return self.table.snapshot.evening.player(seat).token

    def phone(self, name, token=None):
        """What the device with that token shows now. With none, a stranger's."""
        if token not in self._pages:
            self._pages[token] = self._phone_for(token)
        return Stop(name, self._caught_up(self._pages[token], partial(phone_page, token=token)))

    def tv(self, name):
        if "tv" not in self._pages:
            self._pages["tv"] = self._open(f"/table?code={CODE}", viewport=TV)
        return Stop(name, self._caught_up(self._pages["tv"], table_page), on_tv=True)

    def both(self, name, token=None):
        yield self.phone(name, token or self.host)
        yield self.tv(name)

    def sheet(self, name, sheet, token=None):
        """With its first and last folds open."""
        page = self.phone(name, token).page
        page.locator(f"[data-open={sheet}-sheet]:visible").first.dispatch_event("click")
        folds = page.locator("dialog[open] details")
        folds.evaluate_all("all => all.forEach((at, n) => at.open = !n || n == all.length - 1)")
        yield Stop(name, page)
        page.keyboard.press("Escape")

    def address(self, name, path):
        return Stop(name, self._open(path))

    def visit(self, name, path, layout=away_page):
        """A page that the host reads away from the table."""
        if "visit" in self._pages:
            self._pages["visit"].goto(path)
        else:
            self._pages["visit"] = self._open(path, storage_state=signed_in(self.host))
        page = self._caught_up(self._pages["visit"], partial(layout, token=self.host))
        return Stop(name, page)

    def _phone_for(self, token):
        """The guests share one page, since a new one is slow to open and is sent every change."""
        guests = {player.token for player in self.table.snapshot.evening.players} - {self.host}
        if token not in guests or not (last := guests & self._pages.keys()):
            return self._open(storage_state=signed_in(token))
        page = self._pages.pop(last.pop())
        page.context.add_cookies(signed_in(token)["cookies"])
        page.reload()
        return page

    def _caught_up(self, page, layout):
        with self._app.app_context():
            regions = self._app.extensions["site"].regions.page(layout, self.table.snapshot)
        wanted = {name: region.revision for name, region in regions.items()}
        self._stopping.set()
        eventually(lambda: page.evaluate(REVISIONS, wanted) == wanted, "the page to catch up")
        self._stopping.clear()
        return page


def signed_in(token):
    cookies = [{"name": COOKIE, "value": token, "domain": HOST, "path": "/"}]
    return {"cookies": cookies if token else []}


@contextmanager
def touring(browser, folder, names, phone_size=PHONE, language=ENGLISH, **settings):
    """A tour of an empty table. Settings are those of a browser context."""
    with ExitStack() as stack:
        table = Table(folder, code=CODE, seed=1, clock=Clock(), language=language)
        app = create_app(table, hosts=[HOST])
        port = stack.enter_context(serving(app))
        stack.callback(table.close)
        table.status.set_address("http://192.168.4.1:8000")
        devices = stack.enter_context(closing(Devices(browser)))
        yield Tour(
            table, app, port, devices, names, phone_size, {"locale": language.tag} | settings
        )
        assert not devices.faults


@contextmanager
def serving(app):
    listener, channels = socket.create_server(("127.0.0.1", 0)), {}
    server = create_server(app, map=channels, sockets=[listener], threads=24)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(partial(wasyncore.close_all, channels))
        thread.join()
