"""The bench page: on-screen buttons for the real pad code, and the real display code's frame."""

from collections.abc import Mapping
from typing import Protocol

from flask import Blueprint, Response, request

from web.site import DONE, Text, site, with_body


class Bench(Protocol):
    @property
    def wiring(self) -> Mapping[int, tuple[int, int]]: ...

    def set_pin(self, pin: int, down: bool) -> None: ...

    def is_down(self, pin: int) -> bool: ...

    def png(self) -> bytes: ...


def routes(bench: Bench) -> Blueprint:
    blueprint = Blueprint("bench", __name__)

    @blueprint.get("/bench")
    def page() -> str:
        site.guard.check_code(request.args.get("code"))
        code = site.table.snapshot.evening.code
        return site.render("bench.html", wiring=bench.wiring, is_down=bench.is_down, code=code)

    @blueprint.post("/api/bench/pin")
    def pin() -> tuple[str, int]:
        site.guard.check_code(request.args.get("code") or with_body(code_given))
        with_body(bench.set_pin)
        return DONE

    @blueprint.get("/api/bench/display.png")
    def display() -> Response:
        site.guard.check_code(request.args.get("code"))
        return Response(bench.png(), mimetype="image/png")

    return blueprint


def code_given(code: Text) -> str:
    return code
