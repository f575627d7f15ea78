"""What the pages' own buttons post. Unlike the JSON API, these may change with the pages."""

import re
from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, abort, jsonify, request

from companion.messages import msg
from companion.script import Refused, WrongMoment
from companion.table import Table
from companion.table.seating.evening import Options, Token
from companion.table.seating.names import NAME_LENGTH, read_name
from web.guard import DOOR_COOKIE, check_cookies, remember
from web.site import read_body, site, with_body

routes = Blueprint("actions", __name__)

Actions = dict[str, Callable[..., object]]
"""By the name in the address. Each is given who asks as `by`, and the body's fields by name."""
NEED_A_COOKIE = {"join", "claim", "take-over", "play-here", "suspects"}


def for_the_host(table: Table) -> Actions:
    return {
        "start": start,
        "save-setup": table.setups.save,
        "delete-setup": table.setups.delete,
        "save-board": table.custom_boards.keep,
        "delete-board": table.custom_boards.discard,
        "hand-seat": table.latecomers.hand_seat,
        "add-name": add_name,
        "put-in": table.latecomers.put_in,
        "stand-in": table.stand_ins.take_over,
        "place": table.lobby.place,
        "call-roll": table.lobby.call_roll,
        "grant": partial(table.requests.settle_claim, granted=True),
        "decline": partial(table.requests.settle_claim, granted=False),
        "share": table.devices.share,
        "to-pad": table.devices.move_to_pad,
        "drop-pad": table.devices.drop_pad,
        "pair-pads": table.devices.search_for_pads,
        "settle-page": table.pad_page.settle,
        "stop-page": table.pad_page.stop,
        "hand-over": table.hosting.hand_over,
        "pause": table.hosting.set_paused,
        "end-game": table.hosting.end_game,
        "repeat": table.narration.repeat,
        "skip": table.narration.skip,
        "mute": table.narration.mute,
        "tune": table.narration.tune,
        "sound-check": table.narration.check_sound,
        "lesson": table.narration.teach,
        "unmask": table.unmasking.unmask,
        "unseal": table.unmasking.unseal,
        "delete": table.history.delete,
        "delete-all": table.history.delete_all,
        "advertise": table.machine.advertise,
        "shut-down": table.machine.shut_down,
    }


def for_devices(table: Table) -> Actions:
    return {
        "draft": table.drafts.choose,
        "say": table.claims.make,
        "options": prepare,
        "add-seat": add_seat,
        "rename": rename,
        "remove": table.lobby.remove,
        "here": table.lobby.answer_roll,
        "sit-out": table.latecomers.sit_out,
        "uncover": table.devices.uncover,
        "dismiss-claim": table.requests.dismiss_claim,
        "object": table.requests.object_to_takeover,
        "read-again": table.narration.read_again,
        "awake": table.narration.end_reading,
        "respell": table.narration.respell,
    }


def for_anyone_with_the_code(table: Table) -> Actions:
    return {
        "join": join,
        "suspects": mark_suspects,
        "play-here": play_here,
        "claim": table.requests.claim,
        "take-over": table.requests.take_over,
        "new-evening": table.requests.new_evening,
        "same-evening": table.evenings.answer,
        "carry-on": table.hosting.carry_on,
        "set-up": table.setups.choose,
        "box": table.setups.choose_box,
        "choose-game": table.play.prepare,
        "night": table.night.begin,
        "night-setup": table.night.choose,
        "language": table.night.speak,
        "hold-night": table.night.hold,
        "stop-night": table.night.stop,
    }


class SeatTaken(Exception):
    """The name is that of a seat, which may be the asker's own on a browser that they have lost."""

    def __init__(self, name: str) -> None:
        self.name = name


@routes.post("/do/<name>")
def do(name: str) -> Response:
    table, done = site.table, Response(status=204)
    for actions, asker in ((for_the_host, site.guard.host), (for_devices, site.guard.token)):
        if action := actions(table).get(name):
            with_body(action, table=table, by=asker())
            return done
    if name == "reading":
        site.guard.viewer()
        table.presenter.keep_script()
        return done
    action = for_anyone_with_the_code(table).get(name) or abort(404)
    known = site.guard.cookie()
    if not known:
        site.guard.check_code(request.args.get("code"))
    if name in NEED_A_COOKIE:
        check_cookies()
    key = request.cookies.get(DOOR_COOKIE, read_body().get("key"))
    with table.atomically():
        token = known or table.devices.admit(key)
        with_body(action, table=table, by=token)
    return remember(done, token)


@routes.errorhandler(SeatTaken)
def offer_the_seat(taken: SeatTaken) -> tuple[Response, int]:
    say, name = site.language.render, taken.name
    question = msg("{name} already has a seat. Is that you, on another phone?", name=name)
    advice = msg("If you are another {name}, add an initial.", name=name)
    offer = {"question": say(question), "url": "/do/claim"}
    return jsonify(error=str(advice), message=say(advice), offer=offer), 422


def join(table: Table, by: Token, name: str) -> None:
    """Take a seat or, if none is free, join the bench. A browser keeps the place that it has."""
    with table.atomically() as now:
        evening, name = now.evening, read_name(name)
        namesake, own = evening.find(name), evening.holders(by)
        if own and namesake not in own:
            raise WrongMoment(msg("This browser already has a seat, as {name}.", name=own[0].name))
        if namesake and not own:
            raise SeatTaken(namesake.name)
        table.latecomers.deal_in_next(by, name)
        if not own:
            table.narration.introduce(name)


def mark_suspects(table: Table, by: Token, seats: list[int], name: str | None) -> None:
    """A shared screen says whose they are."""
    with table.atomically() as now:
        table.suspects.mark(by, seats, now.evening.seat_named(name) if name else None)


def add_seat(table: Table, by: Token, name: str) -> None:
    with table.atomically():
        table.lobby.add(by, name)
        table.narration.introduce(name)


def add_name(table: Table, by: Token, name: str) -> None:
    with table.atomically():
        table.narration.introduce(table.latecomers.add_name(by, name))


def rename(table: Table, by: Token, name: str, to: str) -> None:
    with table.atomically():
        table.lobby.rename(by, name, to)
        table.narration.introduce(to)


def prepare(
    table: Table, by: Token, game: str | None, options: Options | None, chosen: str | None
) -> None:
    """The lobby's form. Its first leader or agent comes by name, since seats can move."""
    with table.atomically():
        table.play.prepare(by, game, options)
        if chosen is not None:
            table.play.choose_player(by, chosen)


def start(table: Table, by: Token, options: Options | None, chosen: str | None) -> None:
    with table.atomically():
        if chosen is not None:
            table.play.choose_player(by, chosen)
        table.play.start_next(by, options)


def play_here(
    table: Table,
    by: Token,
    names: str,
    game: str | None,
    options: Options | None,
    stand_ins: list[bool] | None,
) -> None:
    """Seat everyone on this device and, if that makes it the host, start."""
    if not (typed := names_in(names)):
        raise Refused(msg("Type the players' names, one to a line."))
    for name in typed:
        table.lobby.add(by, name)
    with table.atomically() as now:
        if now.evening.is_host(by):
            table.play.prepare(by, game, options)
            if stand_ins:
                table.stand_ins.make_up(by)
            table.play.start_next(by, None if stand_ins else options)
        table.narration.point_out_sound_alikes()


def names_in(typed: str) -> list[str]:
    """One to a line, or parted by commas. A lone line too long for one name holds several."""
    names = [name for name in re.split(r"[\n,;]", typed) if name.strip()]
    several = len(names) == 1 and (len(names[0].split()) > 2 or len(names[0]) > NAME_LENGTH)
    return names[0].split() if several else names
