"""The host's page for one person: respelling, merging and removing, each after a preview."""

from flask import Blueprint, abort, request

from companion.script import Refused
from companion.table.seating.evening import Token
from web.site import by_host, site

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
@by_host
def respell(by: Token, number: int, name: str) -> None:
    site.table.people.respell(by, number, name)


@routes.post("/people/<int:number>/merge")
@by_host
def merge(by: Token, number: int, into: int) -> None:
    site.table.people.merge(by, number, into)


@routes.post("/people/<int:number>/remove")
@by_host
def remove(by: Token, number: int) -> None:
    site.table.people.remove(by, number)
