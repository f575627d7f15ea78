"""Specter Ops' boards: the list, the editor, and files in and out."""

import re
from io import BytesIO
from itertools import count
from typing import Any

from flask import Response, abort, request, send_file

from companion.games.specter_ops import SPECTER_OPS
from companion.games.specter_ops.board_text import (
    NAME_LENGTH,
    check_playable,
    read_grid,
    write_board,
    write_sheet,
)
from companion.games.specter_ops.boards import COLD_HARBOUR, template
from companion.games.specter_ops.terrain import EXITS, VEHICLE_START, Terrain
from companion.messages import msg
from companion.script import Refused
from companion.table.play.custom_boards import name_of
from companion.text import decode
from web.routes.history import visitor
from web.site import site


def kept() -> dict[str, str]:
    own = site.table.snapshot.evening.custom_boards.get(SPECTER_OPS.name, {})
    return {name_of(COLD_HARBOUR): COLD_HARBOUR, **own}


def asked_for() -> Terrain:
    """The board named in the address, or with no name the template."""
    name = request.args.get("name")
    return read_grid(kept().get(name) or abort(404)) if name else template()


def name_offered(board: Terrain) -> str:
    """One of the table's own boards keeps its name. A new one gets a name that is free."""
    taken = kept()
    if "name" in request.args and board.name != name_of(COLD_HARBOUR):
        return board.name
    names = (f"{board.name} {number}" if number > 1 else board.name for number in count(1))
    return next(name for name in names if name not in taken)


def board_list() -> str:
    who = visitor()
    options = site.table.snapshot.evening.options.get(SPECTER_OPS.name, {})
    boards = [(read_grid(text), text) for text in kept().values()]
    chosen = name_of(options.get("board", COLD_HARBOUR))
    return site.render("boards.html", **who, boards=boards, chosen=chosen)


def editor() -> str:
    who, board = visitor(), asked_for()
    return site.render(
        "editor.html",
        **who,
        board=board,
        offered=name_offered(board),
        name_length=NAME_LENGTH,
        exits=EXITS,
        vehicle=VEHICLE_START,
    )


def export(kind: str) -> Response:
    site.guard.viewer()
    board = asked_for()
    # Without a byte order mark, Excel reads a CSV file as ANSI.
    text = write_board(board) if kind == "txt" else f"\ufeff{write_sheet(board)}"
    stem = re.sub(r"[/\\:?<>]", "-", board.name)
    return send_file(
        BytesIO(text.encode()),
        mimetype="text/plain" if kind == "txt" else "text/csv",
        as_attachment=True,
        download_name=f"{stem}.{kind}",
    )


def read() -> dict[str, Any]:
    """A file's board, what keeps it from being played, and whether saving would replace another."""
    site.guard.viewer()
    board = read_grid(decoded(request.get_data()))
    flaw = None
    try:
        check_playable(board)
    except Refused as refusal:
        flaw = site.language.render(refusal.message)
    text = write_board(board)
    replaces = board.name != name_of(COLD_HARBOUR) and kept().get(board.name, text) != text
    return {"name": board.name, "rows": board.rows, "flaw": flaw, "replaces": replaces}


def decoded(file: bytes) -> str:
    if file.startswith(b"PK\x03\x04"):
        raise Refused(msg("That is a workbook. Save it as CSV, and import that."))
    try:
        return decode(file)
    except UnicodeError:
        raise Refused(
            msg("That file is not UTF-8 text. Save it as UTF-8, or as CSV UTF-8, and import that.")
        ) from None
