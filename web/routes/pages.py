"""The pages, and the streams that keep them up to date."""

import io
from functools import partial

from flask import Blueprint, Response, abort, after_this_request, redirect, request, url_for
from werkzeug.exceptions import HTTPException
from werkzeug.wrappers import Response as BareResponse

from companion.qr import qr_code
from companion.script import Json
from companion.table.seating.evening import Token
from companion.table.seating.pad_page import is_allowed, request_of
from companion.table.snapshot import Snapshot
from web.guard import NO_COOKIES, mark_browser
from web.layouts.alerts import away_page
from web.layouts.night import night_page, night_theme
from web.layouts.phone import phone_page
from web.layouts.table import table_page
from web.regions import Layout, ThemeOf, tables_theme
from web.routes.pad_page import is_owners_browser, page_key
from web.site import site

routes = Blueprint("pages", __name__)

COVER = "cover"
"""A page that has covered itself keeps this cookie until the table has heard."""


@routes.get("/J/<code>")
@routes.get("/j/<code>")
def join_link(code: str) -> BareResponse:
    return redirect(url_for(".phone", code=code))


@routes.get("/")
def phone() -> Response | str | tuple[str, int]:
    if token := site.guard.cookie():
        cover(token)
    else:
        installed = bool(site.table.machine.fitted.wifi)
        ask_for_code = partial(site.render, "enter_code.html", installed=installed)
        if not request.args.get("code"):
            return ask_for_code(mistake=None)
        try:
            site.guard.check_code(request.args["code"])
        except HTTPException as refusal:
            return ask_for_code(mistake=refusal.description), refusal.code or 403
    now = site.table.snapshot
    regions = site.regions.page(partial(phone_page, token=token), now, site.language)
    page = site.render(
        "phone.html",
        regions=regions,
        code=now.evening.code,
        no_cookies=NO_COOKIES,
        offer_pads=not token and is_owners_browser(),
    )
    return mark_browser(Response(page))


@routes.get("/live/phone")
def live_phone() -> Response:
    token = site.guard.cookie() or site.guard.viewer()
    # A shared device that has been asleep may have changed hands. One that has just loaded the
    # page was covered by that, and may since have been uncovered.
    if token and ("loaded" not in request.args or COVER in request.cookies):
        cover(token)
    return live(partial(phone_page, token=token), token)


def cover(token: Token) -> None:
    """Hides the secrets of a shared device, or of any other whose player has asked for that."""
    if COVER not in request.cookies:
        site.table.devices.cover(token)
        return
    site.table.devices.hide(token)

    @after_this_request
    def heard(response: Response) -> Response:
        response.delete_cookie(COVER)
        return response


@routes.get("/live/away")
def live_away() -> Response:
    token = site.guard.cookie() or site.guard.viewer()
    return live(partial(away_page, token=token), token)


@routes.get("/night")
def night() -> str:
    site.guard.viewer()
    now, layout = site.table.snapshot, partial(night_page, token=site.guard.cookie())
    regions = site.regions.page(layout, now, site.language, night_theme)
    return site.render("night.html", regions=regions, code=now.evening.code)


@routes.get("/live/night")
def live_night() -> Response:
    token = site.guard.cookie() or site.guard.viewer()
    return live(partial(night_page, token=token), token, night_theme)


@routes.get("/table")
def table() -> str:
    site.guard.viewer()
    now = site.table.snapshot
    regions = site.regions.page(table_layout(), now, site.language)
    reads_pads = is_allowed(now, page_key()) or request_of(now, page_key())
    return site.render(
        "table.html",
        regions=regions,
        code=now.evening.code,
        reads_pads=reads_pads,
        is_tv="tv" in request.args,
    )


@routes.get("/live/table")
def live_table() -> Response:
    site.guard.viewer()
    return live(table_layout(), None, on_the_table=True)


def table_layout() -> Layout:
    return partial(table_page, is_own_screen=is_own_screen())


def is_own_screen() -> bool:
    return request.remote_addr in ("127.0.0.1", "::1")


def live(
    layout: Layout,
    token: Token | None,
    theme_of: ThemeOf = tables_theme,
    *,
    on_the_table: bool = False,
) -> Response:
    """The stream of a page's changed regions. The caller has checked the code or the token."""
    site.table.evenings.hear_time(token, request.args.get("time", 0, type=int))
    own, clock = site.own_language, site.table.clock
    follower = site.regions.follower(layout, request.args.get("have", ""), own, theme_of)

    def with_the_time(now: Snapshot) -> Json:
        if (regions := follower(now)) is None:
            return None
        return {"regions": regions, "clock": clock(), "language": (own or now.language).tag}

    return site.streams.respond(token, "regions", with_the_time, table_page=on_the_table)


@routes.get("/join.svg")
def join_code() -> Response:
    site.guard.viewer()
    return qr_picture(site.table.snapshot.join_link)


@routes.get("/wifi.svg")
def wifi_code() -> Response:
    site.guard.viewer()
    hotspot = site.table.snapshot.machine.hotspot
    return qr_picture(hotspot.link if hotspot and is_own_screen() else abort(404))


def qr_picture(link: str) -> Response:
    svg = io.BytesIO()
    code = qr_code(link)
    code.save(svg, kind="svg", dark="#101114", light="#efe7d6", border=3, omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")
