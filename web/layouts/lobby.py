"""A phone between games: joining, the result, and setting up the next."""

from companion.messages import Message
from companion.script import Document, Refused
from companion.table.state.snapshot import Snapshot
from web.layouts import seated_names
from web.layouts.device import Phone
from web.layouts.ending import ending
from web.regions import Part, part

NIGHT_OPTIONS = ("characters", "blind_spies")
"""Those that change what is said while eyes are closed."""


def between_games(phone: Phone) -> Part:
    now, code = phone.now, phone.now.evening.code
    if not phone.belongs:
        return part(
            "lobby.join",
            code=code,
            seated=len(now.evening.players),
            game=now.next_game,
            has_night=offers_night(phone),
        )
    names = seated_names(now)
    if now.roll_call is not None:
        return part(
            "lobby.roll_call", names=names, called=now.roll_call, own=phone.seats, host=phone.host
        )
    if now.playing:
        return ending(phone, obstacle_to_start(now))
    setup = now.next_setup
    return part(
        "lobby.seated",
        names=names,
        own=phone.seats,
        host=phone.host,
        host_name=host_name(now),
        game=setup.game,
        options=setup.options,
        obstacle=obstacle_to_start(now),
        advice=list(setup.game.advice(setup.players, setup.options)),
        code=code,
        reciting=now.pause is not None,
        last_game=now.last_finished,
    )


def together(phone: Phone) -> Part | None:
    now, setup = phone.now, phone.now.next_setup
    if now.in_game or phone.seats:
        return None
    own_boards = now.evening.custom_boards.get(setup.game.name, {}).values()
    shipped = [option.shipped for option in setup.game.options if isinstance(option, Document)]
    return part(
        "lobby.together",
        game=setup.game,
        options=setup.options,
        starts=phone.host or now.evening.host is None,
        boards=[*shipped, *own_boards],
    )


def offers_night(phone: Phone) -> bool:
    """Once anyone is seated, only to the host."""
    now = phone.now
    allowed = phone.host or not now.evening.players
    return allowed and not now.in_game and now.next_game.night is not None


def night_only(phone: Phone) -> Part | None:
    if not offers_night(phone):
        return None
    setup = phone.now.next_setup
    offered = [option for option in setup.game.options if option.name in NIGHT_OPTIONS]
    ticked = {
        each.name: setup.options[each.name] if phone.host else each.default for each in offered
    }
    return part("lobby.night_only", offered=offered, options=ticked)


def host_name(now: Snapshot) -> str | None:
    seats = now.evening.seats_of(now.evening.host) if now.evening.host else []
    return now.evening.player(seats[0]).name if seats else None


def obstacle_to_start(now: Snapshot) -> Message | None:
    try:
        now.setup_for(now.next_game)
    except Refused as refusal:
        return refusal.message
    return None
