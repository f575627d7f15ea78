"""The host's page about the machine itself."""

from functools import partial

from flask import Blueprint, Response, abort

from companion.messages import msg
from web.layouts.alerts import machine_page
from web.routes.pages import live
from web.site import site

routes = Blueprint("machine", __name__)


@routes.get("/machine")
def page() -> str:
    site.guard.viewer()
    token = site.guard.cookie() or abort(403, msg("Only the host can do that."))
    machine, now = site.table.machine, site.table.snapshot
    return site.render(
        "machine.html",
        findings=machine.examine(token),
        code=now.evening.code,
        can_shut_down=bool(machine.fitted.shut_down),
        has_wifi=bool(machine.fitted.wifi),
        on_hotspot=bool(now.machine.hotspot),
    )


@routes.get("/live/machine")
def live_page() -> Response:
    token = site.guard.cookie() or site.guard.viewer()
    return live(partial(machine_page, token=token), token)
