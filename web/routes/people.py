"""The host's page for one person: respelling, merging and removing, each after a preview."""

from flask import Blueprint, abort, request

from companion.script import Refused
from web.guard import read_body
from web.routes.api import DONE
from web.site import site

routes = Blueprint("people", __name__)


@routes.get("/people/<int:number>")
def person(number: int) -> str:
    host, people = site.guard.host(), site.table.people
    everyone = people.everyone()
    shown = next((each for each in everyone if each.id == number), None) or abort(404)
    correction = removal = refusal = None
    try:
        if "name" in request.args:
            correction = people.preview(host, number, request.args["name"])
        elif "remove" in request.args:
            removal = people.preview_removal(host, number)
    except Refused as refused:
        refusal = refused.message
    return site.render(
        "person.html",
        code=site.table.snapshot.evening.code,
        person=shown,
        others=[each for each in everyone if each != shown],
        correction=correction,
        removal=removal,
        refusal=refusal,
    )


@routes.post("/people/<int:number>/respell")
def respell(number: int) -> tuple[str, int]:
    site.table.people.respell(site.guard.host(), number, read_body().get("name"))
    return DONE


@routes.post("/people/<int:number>/merge")
def merge(number: int) -> tuple[str, int]:
    site.table.people.merge(site.guard.host(), number, read_body().get("into"))
    return DONE


@routes.post("/people/<int:number>/remove")
def remove(number: int) -> tuple[str, int]:
    host, _ = site.guard.host(), read_body()
    site.table.people.remove(host, number)
    return DONE
