"""What a table page posts to read gamepads and keypads."""

from collections.abc import Callable
from ipaddress import ip_address
from typing import Protocol
from urllib.parse import urlsplit

from flask import Blueprint, Response, jsonify, request

from companion.script import Facts
from companion.table.seating.pad_page import check_allowed, request_of
from web.guard import COOKIE_LIFE
from web.site import read_body, site

PAGE_COOKIE = "pad-page"


class PageLink(Protocol):
    def open(self, on_this_machine: bool) -> Facts: ...

    def receive(self, body: Facts) -> Facts: ...


def routes(link: Callable[[], PageLink]) -> Blueprint:
    """`link` is first called when a page has been allowed, and may start the pads then."""
    blueprint = Blueprint("pad_page", __name__)

    @blueprint.post("/pads/ask")
    def ask() -> Response:
        site.guard.viewer()
        key = site.table.pad_page.ask(page_key(), site.guard.cookie(), is_owners_browser())
        response = jsonify({})
        response.set_cookie(PAGE_COOKIE, key, max_age=COOKIE_LIFE, httponly=True, samesite="Lax")
        return response

    @blueprint.post("/pads/open")
    def open_link() -> Facts:
        now = site.table.snapshot
        if asking := request_of(now, page_key()):
            return {"state": "asking", "number": asking.number}
        check_allowed(now, page_key())
        return link().open(is_this_machine(request.remote_addr))

    @blueprint.post("/pads/presses")
    def presses() -> Facts:
        check_allowed(site.table.snapshot, page_key())
        return link().receive(read_body())

    return blueprint


def page_key() -> str:
    return request.cookies.get(PAGE_COOKIE, "")


def is_owners_browser() -> bool:
    """A proxy on this machine also connects from here, but under a name of its own."""
    asked_for = urlsplit(request.host_url).hostname
    return is_this_machine(request.remote_addr) and is_this_machine(asked_for)


def is_this_machine(host: str | None) -> bool:
    now = site.table.snapshot
    own = {
        urlsplit(address).hostname
        for address in (now.machine.address, *now.machine.other_addresses)
        if address
    }
    try:
        return host in {"localhost", *own} or ip_address(host or "").is_loopback
    except ValueError:
        return False
