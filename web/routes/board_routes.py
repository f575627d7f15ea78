"""The routes of `boards`, which brings all of Specter Ops and so is imported at first use."""

from importlib import import_module
from typing import Any

from flask import Blueprint, request

routes = Blueprint("boards", __name__)


@routes.get("/boards", endpoint="board_list")
@routes.get("/boards/edit", endpoint="editor")
@routes.get("/boards/export.<any(txt, csv):kind>", endpoint="export")
@routes.post("/boards/read", endpoint="read")
def view(**arguments: str) -> Any:
    name = str(request.endpoint).removeprefix("boards.")
    return getattr(import_module("web.routes.boards"), name)(**arguments)
