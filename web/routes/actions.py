"""What the pages' own buttons post. Unlike the JSON API, these may change with the pages."""

import re
from collections.abc import Callable

from flask import Blueprint, Response, abort, jsonify, request

from companion.messages import msg
from companion.script import Facts, Json, Refused, WrongMoment
from companion.table import Table
from companion.table.seating.evening import Token
from companion.table.seating.names import NAME_LENGTH, read_name
from web.guard import DOOR_COOKIE, check_cookies, read_body, remember
from web.site import site

routes = Blueprint("actions", __name__)

Action = Callable[[Table, Token, Facts], object]

FOR_DEVICES: dict[str, Action] = {
    "draft": lambda t, by, sent: t.drafts.choose(by, sent.get("prompt"), sent.get("chosen")),
    "start": lambda t, by, sent: start(t, by, sent),
    "save-setup": lambda t, by, sent: t.setups.save(by, sent.get("name")),
    "delete-setup": lambda t, by, sent: t.setups.delete(by, sent.get("name")),
    "withdraw": lambda t, by, sent: t.latecomers.withdraw(by, sent.get("name")),
    "hand-seat": lambda t, by, sent: t.latecomers.hand_seat(
        by, sent.get("leaving"), sent.get("arriving")
    ),
    "options": lambda t, by, sent: prepare(t, by, sent),
    "add-seat": lambda t, by, sent: add_seat(t, by, sent.get("name")),
    "remove": lambda t, by, sent: t.lobby.remove(by, sent.get("name")),
    "rename": lambda t, by, sent: rename(t, by, sent.get("name"), sent.get("to")),
    "place": lambda t, by, sent: t.lobby.place(by, sent.get("name"), sent.get("seat")),
    "call-roll": lambda t, by, sent: t.lobby.call_roll(by, sent.get("on") is True),
    "here": lambda t, by, sent: t.lobby.answer_roll(by, sent.get("name")),
    "grant": lambda t, by, sent: t.requests.settle_claim(by, sent.get("claim"), granted=True),
    "decline": lambda t, by, sent: t.requests.settle_claim(by, sent.get("claim"), granted=False),
    "share": lambda t, by, sent: t.devices.share(by, sent.get("name"), sent.get("owner")),
    "to-pad": lambda t, by, sent: t.devices.move_to_pad(by, sent.get("name"), sent.get("pad")),
    "drop-pad": lambda t, by, sent: t.devices.drop_pad(by, sent.get("name")),
    "pair-pads": lambda t, by, sent: t.devices.search_for_pads(by),
    "uncover": lambda t, by, sent: t.devices.uncover(by, sent.get("name")),
    "dismiss-claim": lambda t, by, sent: t.requests.dismiss_claim(by),
    "unmask": lambda t, by, sent: t.unmasking.unmask(by),
    "read-again": lambda t, by, sent: t.narration.read_again(by),
    "hand-over": lambda t, by, sent: t.hosting.hand_over(by, sent.get("name")),
    "object": lambda t, by, sent: t.requests.object_to_takeover(by),
    "pause": lambda t, by, sent: t.hosting.set_paused(by, sent.get("on") is True),
    "repeat": lambda t, by, sent: t.narration.repeat(by),
    "skip": lambda t, by, sent: t.narration.skip(by),
    "mute": lambda t, by, sent: t.narration.mute(by, sent.get("on") is True),
    "awake": lambda t, by, sent: t.narration.end_reading(by),
    "tune": lambda t, by, sent: t.narration.tune(by, sent.get("setting"), sent.get("value")),
    "respell": lambda t, by, sent: t.narration.respell(by, sent.get("name"), sent.get("spoken")),
    "sound-check": lambda t, by, sent: t.narration.check_sound(by),
    "lesson": lambda t, by, sent: t.narration.teach(by),
    "save-board": lambda t, by, sent: t.custom_boards.keep(
        by, sent.get("game"), sent.get("text"), sent.get("replace") is True
    ),
    "delete-board": lambda t, by, sent: t.custom_boards.discard(
        by, sent.get("game"), sent.get("name")
    ),
    "unseal": lambda t, by, sent: t.unmasking.unseal(by, sent.get("game")),
    "delete": lambda t, by, sent: t.history.delete(by, sent.get("game")),
    "delete-all": lambda t, by, sent: t.history.delete_all(by),
    "advertise": lambda t, by, sent: t.machine.advertise(by, sent.get("address")),
    "shut-down": lambda t, by, sent: t.machine.shut_down(by),
    "join-wifi": lambda t, by, sent: t.machine.join_wifi(
        by, sent.get("owner"), sent.get("network"), sent.get("password", "")
    ),
    "raise-hotspot": lambda t, by, sent: t.machine.raise_hotspot(by, sent.get("owner")),
    "end-game": lambda t, by, sent: t.hosting.end_game(by),
}

FOR_ANYONE_WITH_THE_CODE: dict[str, Action] = {
    "join": lambda t, by, sent: join(t, by, sent.get("name")),
    "claim": lambda t, by, sent: t.requests.claim(by, sent.get("name")),
    "take-over": lambda t, by, sent: t.requests.take_over(by),
    "new-evening": lambda t, by, sent: t.requests.new_evening(by),
    "same-evening": lambda t, by, sent: t.evenings.answer(sent.get("same") is not False),
    "carry-on": lambda t, by, sent: t.hosting.carry_on(),
    "night": lambda t, by, sent: t.night.begin(by, sent.get("options"), *night_numbers(sent)),
    "night-setup": lambda t, by, sent: t.night.choose(
        by, sent.get("options"), *night_numbers(sent)
    ),
    "language": lambda t, by, sent: t.night.speak(by, sent.get("value")),
    "hold-night": lambda t, by, sent: t.night.hold(by, sent.get("on") is True),
    "set-up": lambda t, by, sent: t.setups.choose(by, sent.get("name")),
    "choose-game": lambda t, by, sent: t.play.prepare(by, sent.get("game")),
    "stop-night": lambda t, by, sent: t.night.stop(by),
    "play-here": lambda t, by, sent: play_here(t, by, sent),
}
NEED_A_COOKIE = {"join", "claim", "take-over", "play-here"}


class SeatTaken(Exception):
    """The name is that of a seat, which may be the asker's own on a browser that they have lost."""

    def __init__(self, name: str) -> None:
        self.name = name


@routes.post("/do/<name>")
def do(name: str) -> Response:
    table, done = site.table, Response(status=204)
    if name in FOR_DEVICES:
        FOR_DEVICES[name](table, site.guard.token(), read_body())
        return done
    if name == "reading":
        site.guard.viewer()
        table.presenter.keep_script()
        return done
    action = FOR_ANYONE_WITH_THE_CODE.get(name) or abort(404)
    known = site.guard.cookie()
    if not known:
        site.guard.check_code(request.args.get("code"))
    if name in NEED_A_COOKIE:
        check_cookies()
    sent = read_body()
    with table.atomically():
        token = known or table.devices.admit(request.cookies.get(DOOR_COOKIE, sent.get("key")))
        action(table, token, sent)
    return remember(done, token)


@routes.errorhandler(SeatTaken)
def offer_the_seat(taken: SeatTaken) -> tuple[Response, int]:
    say, name = site.language.render, taken.name
    question = msg("{name} already has a seat. Is that you, on another phone?", name=name)
    advice = msg("If you are another {name}, add an initial.", name=name)
    offer = {"question": say(question), "url": "/do/claim"}
    return jsonify(error=str(advice), message=say(advice), offer=offer), 422


def join(table: Table, by: Token, name: object) -> None:
    """Take a seat or, during a game, wait for one. A browser keeps the seat that it has."""
    with table.atomically() as now:
        evening, name = now.evening, read_name(name)
        seat, own = evening.has_name(name) and evening.seat_named(name), evening.seats_of(by)
        if own and seat not in own:
            held = evening.player(own[0]).name
            raise WrongMoment(msg("This browser already has a seat, as {name}.", name=held))
        if seat and not own:
            raise SeatTaken(evening.player(seat).name)
        table.latecomers.deal_in_next(by, name)
        if not own:
            table.narration.introduce(name)


def add_seat(table: Table, by: Token, name: object) -> None:
    with table.atomically():
        table.lobby.add(by, name)
        table.narration.introduce(name)


def rename(table: Table, by: Token, name: object, new_name: object) -> None:
    with table.atomically():
        table.lobby.rename(by, name, new_name)
        table.narration.introduce(new_name)


def prepare(table: Table, by: Token, sent: Facts) -> None:
    """The lobby's form. Its first leader or agent comes by name, since seats can move."""
    with table.atomically():
        table.play.prepare(by, sent.get("game"), sent.get("options"))
        if "chosen" in sent:
            table.play.choose_player(by, sent["chosen"])


def start(table: Table, by: Token, sent: Facts) -> None:
    with table.atomically():
        if "chosen" in sent:
            table.play.choose_player(by, sent["chosen"])
        table.play.start_next(by, sent.get("options"))


def night_numbers(sent: Facts) -> tuple[Json, Json]:
    given = sent.get("night")
    return (given.get("players"), given.get("looks")) if isinstance(given, dict) else (None, None)


def play_here(table: Table, by: Token, sent: Facts) -> None:
    """Seat everyone on this device and, if that makes it the host, start."""
    if not (names := names_in(sent.get("names"))):
        raise Refused(msg("Type the players' names, one to a line."))
    for name in names:
        table.lobby.add(by, name)
    with table.atomically() as now:
        if now.evening.is_host(by):
            table.play.prepare(by, sent.get("game"), sent.get("options"))
            table.play.start_next(by, sent.get("options"))
        table.narration.point_out_sound_alikes()


def names_in(typed: object) -> list[str]:
    """One to a line, or parted by commas. A lone line too long for one name holds several."""
    parts = re.split(r"[\n,;]", typed) if isinstance(typed, str) else []
    names = [name for name in parts if name.strip()]
    several = len(names) == 1 and (len(names[0].split()) > 2 or len(names[0]) > NAME_LENGTH)
    return names[0].split() if several else names
