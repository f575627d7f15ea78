"""What the pages' own buttons post. Unlike the JSON API, these may change with the pages."""

import re
from collections.abc import Callable

from flask import Blueprint, Response, abort, request

from companion.messages import msg
from companion.script import Facts, Refused
from companion.table import Table
from companion.table.state.evening import Token
from web.guard import read_body, remember
from web.site import site

routes = Blueprint("actions", __name__)

Action = Callable[[Table, Token, Facts], object]

FOR_DEVICES: dict[str, Action] = {
    "draft": lambda t, by, sent: t.drafts.choose(by, sent.get("prompt"), sent.get("chosen")),
    "options": lambda t, by, sent: t.play.prepare(by, sent.get("game"), sent.get("options")),
    "add-seat": lambda t, by, sent: t.lobby.add(by, sent.get("name")),
    "remove": lambda t, by, sent: t.lobby.remove(by, sent.get("name")),
    "rename": lambda t, by, sent: t.lobby.rename(by, sent.get("name"), sent.get("to")),
    "place": lambda t, by, sent: t.lobby.place(by, sent.get("name"), sent.get("seat")),
    "call-roll": lambda t, by, sent: t.lobby.call_roll(by, sent.get("on") is True),
    "here": lambda t, by, sent: t.lobby.answer_roll(by, sent.get("name")),
    "grant": lambda t, by, sent: t.devices.settle_claim(by, sent.get("claim"), granted=True),
    "decline": lambda t, by, sent: t.devices.settle_claim(by, sent.get("claim"), granted=False),
    "share": lambda t, by, sent: t.devices.share(by, sent.get("name"), sent.get("owner")),
    "to-pad": lambda t, by, sent: t.devices.move_to_pad(by, sent.get("name"), sent.get("pad")),
    "drop-pad": lambda t, by, sent: t.devices.drop_pad(by, sent.get("name")),
    "uncover": lambda t, by, sent: t.devices.uncover(by, sent.get("name")),
    "cover": lambda t, by, sent: t.devices.cover(by),
    "hand-over": lambda t, by, sent: t.hosting.hand_over(by, sent.get("name")),
    "object": lambda t, by, sent: t.hosting.object_to_takeover(by),
    "pause": lambda t, by, sent: t.hosting.set_paused(by, sent.get("on") is True),
    "repeat": lambda t, by, sent: t.narration.repeat(by),
    "skip": lambda t, by, sent: t.narration.skip(by),
    "mute": lambda t, by, sent: t.narration.mute(by, sent.get("on") is True),
    "awake": lambda t, by, sent: t.narration.end_reading(by),
    "tune": lambda t, by, sent: t.narration.tune(by, sent.get("setting"), sent.get("value")),
    "respell": lambda t, by, sent: t.narration.respell(by, sent.get("name"), sent.get("spoken")),
    "sound-check": lambda t, by, sent: t.narration.check_sound(by),
    "lesson": lambda t, by, sent: t.narration.teach(by),
    "save-board": lambda t, by, sent: t.custom_boards.keep(by, sent.get("game"), sent.get("text")),
    "delete-board": lambda t, by, sent: t.custom_boards.discard(
        by, sent.get("game"), sent.get("name")
    ),
    "unseal": lambda t, by, sent: t.history.unseal(by, sent.get("game")),
    "enter": lambda t, by, sent: t.history.enter(by, sent.get("game"), sent.get("entry")),
    "delete": lambda t, by, sent: t.history.delete(by, sent.get("game")),
    "delete-all": lambda t, by, sent: t.history.delete_all(by),
    "end-game": lambda t, by, sent: t.hosting.end_game(by),
}

FOR_ANYONE_WITH_THE_CODE: dict[str, Action] = {
    "claim": lambda t, by, sent: t.devices.claim(by, sent.get("name")),
    "take-over": lambda t, by, sent: t.hosting.take_over(by),
    "new-evening": lambda t, by, sent: t.hosting.new_evening(by),
    "carry-on": lambda t, by, sent: t.hosting.carry_on(),
    "night": lambda t, by, sent: t.presenter.narrate_night(),
    "choose-game": lambda t, by, sent: t.play.prepare(by, sent.get("game")),
    "stop-night": lambda t, by, sent: t.presenter.stop_night(),
    "play-here": lambda t, by, sent: play_here(t, by, sent),
}


@routes.post("/do/<name>")
def do(name: str) -> Response:
    table, done = site.table, Response(status=204)
    if name in FOR_DEVICES:
        FOR_DEVICES[name](table, site.guard.token(), read_body())
        return done
    action = FOR_ANYONE_WITH_THE_CODE.get(name) or abort(404)
    known = site.guard.cookie()
    if not known:
        site.guard.check_code(request.args.get("code"))
    sent = read_body()
    with table.together():
        token = known or table.devices.admit(sent.get("key"))
        action(table, token, sent)
    return remember(done, token)


def play_here(table: Table, by: Token, sent: Facts) -> None:
    """Seat everyone on this device and, if that makes it the host, start."""
    typed = sent.get("names")
    names = re.split(r"[\n,;]", typed) if isinstance(typed, str) else []
    if not any(map(str.strip, names)):
        raise Refused(msg("Type the players' names, one to a line."))
    for name in filter(str.strip, names):
        table.lobby.add(by, name)
    with table.together() as now:
        if now.evening.is_host(by):
            table.play.prepare(by, sent.get("game"), sent.get("options"))
            table.play.start(by)
