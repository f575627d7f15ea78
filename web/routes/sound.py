"""A page as the speaker: it is sent the mixer's own sound, as fast as that is heard."""

import base64
import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, abort, request
from msgspec import Struct

from companion.messages import msg
from companion.narration import Mixer
from companion.narration.audio import pcm
from companion.script import WrongMoment
from companion.table import Table
from companion.table.machine.state import Audio
from web.site import site
from web.streams import message

CHUNK = pcm.RATE // 25
PING_SECONDS = 2
PATIENCE = 7
"""Seconds without an answer to a ping. A page that has lost the network cannot hang up."""
REST = 0.5
"""Seconds between looks at the connection, while there is nothing to play."""
MOST_LAG = 0.2
"""Seconds that a late stream makes up by hurrying."""


class Borrower(Struct):
    page: str
    """A name that the page made up for itself."""
    loan: int
    answered_at: float


class Relay:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._borrower: Borrower | None = None

    def listen(self) -> Response:
        page, output = asking_page(), self._mixer.output
        if output is Audio.SPEAKER:
            raise WrongMoment(msg("The table's own speaker is playing."))
        if "again" in request.args and output is Audio.BROWSER and not self._lent_to(page):
            raise WrongMoment(msg("Another page is playing the sound."))
        hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
        return Response(self._stream(site.table, page, hung_up), mimetype="text/event-stream")

    def answer(self) -> Response:
        if borrower := self._lent_to(asking_page()):
            borrower.answered_at = site.table.clock()
        return Response(status=204)

    def _lent_to(self, page: str) -> Borrower | None:
        borrower = self._borrower
        return borrower if borrower and borrower.page == page else None

    def _stream(self, table: Table, page: str, hung_up: Callable[[], bool]) -> Iterator[bytes]:
        mixer = self._mixer
        if (loan := mixer.lend()) is None:
            yield message("taken", {})
            return
        borrower = self._borrower = Borrower(page, loan, table.clock())
        try:
            mixer.tell(table.status.set_audio)
            due = ping_at = time.monotonic()
            while mixer.generation == loan:
                if table.closed or hung_up() or table.clock() > borrower.answered_at + PATIENCE:
                    return
                if time.monotonic() >= ping_at:
                    ping_at = time.monotonic() + PING_SECONDS
                    yield message("ping", {})
                if mixer.sounding:
                    if (sound := mixer.read(CHUNK, loan)).strip(b"\0"):
                        yield message("sound", base64.b64encode(sound).decode())
                    due = max(due, time.monotonic() - MOST_LAG) + CHUNK / pcm.RATE
                    time.sleep(max(0, due - time.monotonic()))
                else:
                    mixer.wait_for_sound(loan, REST)
                    due = time.monotonic()
            yield message("taken", {})
        finally:
            mixer.detach(loan)
            if not table.closed:
                mixer.tell(table.status.set_audio)


def asking_page() -> str:
    """The name of the page that asks. It must be a table page with the code, or the host's."""
    if site.guard.viewer():
        site.guard.host()
    return request.args.get("page") or abort(400, msg("The page must give itself a name."))


def routes(mixer: Mixer) -> Blueprint:
    relay, blueprint = Relay(mixer), Blueprint("sound", __name__)
    blueprint.get("/live/sound")(relay.listen)
    blueprint.post("/live/sound")(relay.answer)
    return blueprint
