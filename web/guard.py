"""Who is asking, and whether their request is fit to be read."""

import ipaddress
import secrets
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from flask import Response, abort, request

from companion.messages import msg
from companion.table import Table
from companion.table.code_lock import CodeLock
from companion.table.seating.evening import Token

BODY_LIMIT = 64 * 1024
SEALED_LIMIT = 1024 * 1024
"""A sealed request may carry a piece of a backup."""
WRONG_CODES_A_MINUTE = 20
COOKIE = "seat"
DOOR_COOKIE = "door"
"""Held until a browser has a seat. It shows that cookies work, and is every window's join key."""
NO_COOKIES = msg(
    "This browser blocks cookies, so it could not keep a seat."
    " Allow them and reload, or use another browser."
)
COOKIE_LIFE = 365 * 24 * 3600


class RequestGuard:
    def __init__(self, table: Table, hosts: Iterable[str]) -> None:
        self._table = table
        own = socket.gethostname().lower()
        short = own.partition(".")[0]
        self._hosts = {"localhost", own, short, f"{short}.local", *map(str.lower, hosts)}
        self._code_lock = CodeLock(WRONG_CODES_A_MINUTE, table.clock)

    def check_request(self) -> None:
        """Turn away pages of other sites, whether they post here or rebind their name to here."""
        host = request.headers.get("Host", "").lower()
        if not self._is_ours(host):
            abort(400, msg("This table is not known by that name. Use its IP address."))
        if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
            abort(403, msg("Requests from other sites are not taken."))
        limit = SEALED_LIMIT if request.endpoint == "machine.sealed" else BODY_LIMIT
        if (request.content_length or 0) > limit:
            abort(413)

    def token(self) -> Token:
        """The token of a device that the table knows."""
        token = bearer() or request.cookies.get(COOKIE, "")
        self._table.snapshot.evening.check_known(token)
        return token

    def host(self) -> Token:
        token = self.token()
        self._table.snapshot.evening.check_host(token)
        return token

    def cookie(self) -> Token | None:
        """This browser's token, if it is still good."""
        token = request.cookies.get(COOKIE, "")
        return token if self._table.snapshot.evening.knows(token) else None

    def viewer(self) -> Token | None:
        """A device's token, or None for someone on the public side with the code."""
        code = request.args.get("code")
        if bearer() or (code is None and COOKIE in request.cookies):
            return self.token()
        # A player's own links keep working while someone at the same address is locked out.
        if not (self.cookie() and code == self._table.snapshot.evening.code):
            self.check_code(code)
        return None

    def check_code(self, given: str | None) -> None:
        if not given or not given.strip():
            abort(401, msg("The join code is needed. It is on the table's screen."))
        typed = given.strip().upper().encode(errors="replace")
        right = self._table.snapshot.evening.code.encode()
        if not self._code_lock.opens(typed, right, request.remote_addr):
            abort(403, msg("That is not this table's code."))

    def _is_ours(self, host: str) -> bool:
        try:
            name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
            return name in self._hosts or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def bearer() -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def remember(response: Response, token: Token) -> Response:
    response.set_cookie(COOKIE, token, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
    if DOOR_COOKIE in request.cookies:
        response.delete_cookie(DOOR_COOKIE)
    return response


def mark_browser(response: Response) -> Response:
    """Give the door's cookie to a browser that has neither that nor a seat's."""
    if not request.cookies.keys() & {COOKIE, DOOR_COOKIE}:
        response.set_cookie(DOOR_COOKIE, secrets.token_urlsafe(), httponly=True, samesite="Lax")
    return response


def check_cookies() -> None:
    """A seat that is given to a browser which keeps no cookie would be held by nobody."""
    if "X-From-Page" in request.headers and not request.cookies:
        abort(400, NO_COOKIES)
