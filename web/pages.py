"""The pages, and the streams that keep them up to date."""

import io
from functools import partial

import segno
from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as BareResponse

from companion.table.state.evening import Token
from web.layouts.phone import phone_page
from web.layouts.table import table_page
from web.regions import Layout
from web.site import site

routes = Blueprint("pages", __name__)


@routes.get("/J/<code>")
@routes.get("/j/<code>")
def join_link(code: str) -> BareResponse:
    return redirect(url_for(".phone", code=code))


@routes.get("/")
def phone() -> str | tuple[str, int]:
    if token := site.guard.cookie():
        site.table.devices.cover(token)
    else:
        if not request.args.get("code"):
            return site.render("enter_code.html", mistake=None)
        try:
            site.guard.check_code(request.args["code"])
        except HTTPException as refusal:
            return site.render("enter_code.html", mistake=refusal.description), refusal.code or 403
    now = site.table.snapshot
    regions = site.regions.page(partial(phone_page, token=token), now, site.language)
    return site.render("phone.html", regions=regions, code=now.evening.code)


@routes.get("/live/phone")
def live_phone() -> Response:
    token = site.guard.cookie() or site.guard.viewer()
    if token:
        # A shared device that has been asleep may have changed hands.
        site.table.devices.cover(token)
    return live(partial(phone_page, token=token), token)


@routes.get("/table")
def table() -> str:
    site.guard.viewer()
    now = site.table.snapshot
    regions = site.regions.page(table_page, now, site.language)
    return site.render("table.html", regions=regions, code=now.evening.code)


@routes.get("/live/table")
def live_table() -> Response:
    site.guard.viewer()
    return live(table_page, None)


def live(layout: Layout, token: Token | None) -> Response:
    follower = site.regions.follower(layout, request.args.get("have", ""), site.language)
    return site.streams.respond(token, "regions", follower)


@routes.get("/join.svg")
def join_code() -> Response:
    site.guard.viewer()
    return qr_code(site.table.snapshot.join_link)


@routes.get("/wifi.svg")
def wifi_code() -> Response:
    site.guard.viewer()
    return qr_code((site.table.snapshot.hotspot or abort(404)).link)


def qr_code(link: str) -> Response:
    svg = io.BytesIO()
    code = segno.make_qr(link)
    code.save(svg, kind="svg", dark="#101114", light="#efe7d6", border=3, omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")
