"""The machine's page. All that takes the owner's code comes and goes sealed, by one address."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, jsonify, request

from companion.messages import msg
from companion.script import Facts
from companion.table import Table
from companion.table.machine.installation import LARGEST_BACKUP
from companion.table.seating.evening import HOST_PAD
from web.assets import cached
from web.guard import SEALED_LIMIT
from web.layouts.alerts import machine_page
from web.routes.pages import live
from web.sealed import Sealed
from web.site import as_object, site, with_fields

routes = Blueprint("machine", __name__)

TWEETNACL = Path("/usr/share/nodejs/tweetnacl/nacl-fast.min.js")
"""From Debian's node-tweetnacl, which the installer adds."""


@routes.get("/machine")
def page() -> str:
    """An installed machine shows this to anyone, since a bad setting may hide the join code."""
    controls, now, token = site.table.machine, site.table.snapshot, site.guard.cookie()
    host, installed = token and now.evening.is_host(token), bool(controls.fitted.wifi)
    if not (host or installed):
        site.guard.viewer()
        abort(403, msg("Only the host can do that."))
    return site.render(
        "machine.html",
        findings=controls.examine(token) if token and host else [],
        code=now.evening.code if token else "",
        can_shut_down=host and bool(controls.fitted.shut_down),
        installed=installed,
    )


@routes.get("/live/machine")
def live_machine() -> Response:
    token = site.guard.cookie() or site.guard.viewer()
    return live(partial(machine_page, token=token), token)


@routes.get("/machine/nacl.js")
def tweetnacl() -> Response:
    return cached(TWEETNACL.read_bytes() if TWEETNACL.is_file() else abort(404), "text/javascript")


@routes.post("/machine/challenge")
def challenge() -> Response:
    return jsonify(challenge=b64encode(site.challenges.new()).decode())


@routes.post("/machine/sealed")
def sealed() -> Response:
    """The action is named inside the box. A refusal is not boxed, and never repeats a password."""
    request.max_content_length = SEALED_LIMIT
    try:
        outside = msgspec.json.decode(request.get_data(), type=Sealed)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        abort(400, msg("This address takes only sealed requests."))
    content, box = site.challenges.open(outside)
    asked, table = as_object(content), site.table
    table.owner.check_code(asked.get("owner"), request.remote_addr)
    action = for_the_owner(table).get(str(asked.get("action"))) or abort(404)
    reply = with_fields(action, asked, table=table, by=HOST_PAD)
    content = reply if isinstance(reply, bytes) else msgspec.json.encode(reply)
    return Response(b64encode(box.encrypt(content)), mimetype="text/plain")


def for_the_owner(table: Table) -> dict[str, Callable[..., object]]:
    """The owner's actions. They run with the same rights as the host pad."""
    return {
        "open": panel,
        "check": check,
        "change": change,
        "outcome": outcome,
        "join-wifi": table.owner.join_wifi,
        "raise-hotspot": table.owner.raise_hotspot,
        "shut-down": table.machine.shut_down,
        "sound-check": table.narration.check_sound,
        "show-picture": table.trials.show_picture,
        "test-buttons": test_buttons,
        "keep-testing": table.trials.keep_testing,
        "stop-testing": table.trials.stop_testing,
        "back-up": table.owner.back_up,
        "receive-backup": table.owner.receive_backup,
        "restore": table.owner.restore,
    }


def panel(table: Table) -> Facts:
    now = table.snapshot
    html = site.render(
        "owner.html",
        findings=table.machine.examine(HOST_PAD),
        shown=table.owner.settings(),
        largest_backup=LARGEST_BACKUP // 10**6,
        on_hotspot=bool(now.machine.hotspot),
    )
    return {"html": html, "code": now.evening.code, "untold": table.owner.untold()}


def check(table: Table, values: dict[str, object]) -> None:
    table.owner.check_settings(as_settings(values))


def change(table: Table, values: dict[str, object]) -> str:
    return table.owner.change_settings(as_settings(values))


def as_settings(values: dict[str, object]) -> dict[str, object]:
    """The page offers a display's width and height as one choice."""
    if "size" in values:
        values["width"], _, values["height"] = str(values.pop("size")).partition("x")
    return values


def outcome(table: Table, ticket: str) -> Facts | None:
    found = table.owner.outcome(ticket)
    return {"text": site.language.render(found.text), "worked": found.worked} if found else None


def test_buttons(table: Table) -> None:
    table.trials.test_buttons(HOST_PAD, on_a_page=True, wired=table.machine.fitted.wired)
