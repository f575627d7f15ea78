"""Answers to phones' checks for the internet, which the hotspot's DNS sends here.

They are fixed texts that tell nothing of the table, so they may pass the guard on names.
"""

import socket
from contextlib import suppress
from functools import partial

from flask import Flask, Response, abort, redirect, request
from waitress.server import create_server
from werkzeug.wrappers import Response as BareResponse

from companion.table import Table

APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
ANSWERS = {
    "connectivitycheck.gstatic.com": "",
    "connectivitycheck.android.com": "",
    "clients3.google.com": "",
    "connect.rom.miui.com": "",
    "connectivitycheck.platform.hicloud.com": "",
    "captive.apple.com": APPLE,
    "www.msftconnecttest.com": "Microsoft Connect Test",
}
"""By the names in systemd/dnsmasq.conf."""


def answer_check(table: Table) -> Response | None:
    text = ANSWERS.get(request.headers.get("Host", "").lower().removesuffix(":80"))
    if text is None or request.method not in ("GET", "HEAD") or not table.snapshot.machine.hotspot:
        return None
    return Response(text, status=200 if text else 204)


def checks_app(table: Table, address: str) -> Flask:
    """For port 80, when the table is on another. The bare address leads to the table."""
    app = Flask(__name__, static_folder=None)
    app.before_request(partial(answer_check, table))

    @app.get("/")
    def to_the_table() -> BareResponse:
        return redirect(table.snapshot.machine.address) if request.host == address else abort(404)

    return app


def serve_checks(table: Table, listener: socket.socket) -> None:
    """Until the process ends. This wants a thread of its own."""
    app = checks_app(table, listener.getsockname()[0])
    server = create_server(
        app,
        sockets=[listener],
        threads=1,
        channel_timeout=10,
        cleanup_interval=5,
        asyncore_use_poll=True,
        max_request_body_size=1024,
        ident=None,
    )
    with suppress(OSError):
        server.run()
