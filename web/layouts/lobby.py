"""A phone between games: joining, the result, and setting up the next."""

from companion.match.referee import Setup
from companion.messages import Message
from companion.script import Document, NamedSetup, Refused, Seat
from companion.table.commands.setups import is_chosen, offered, saved_setups
from companion.table.state.evening import MOST_SEATS
from companion.table.state.names import likeness
from companion.table.state.snapshot import Snapshot
from companion.table.state.sound_alikes import sound_alikes
from web.layouts import for_all_screens, seated_names
from web.layouts.device import Phone
from web.layouts.ending import ending
from web.regions import Part, part


def between_games(phone: Phone) -> Part:
    now, code = phone.now, phone.now.evening.code
    if phone.waiting:
        return part("door.waiting", name=phone.waiting)
    if not phone.belongs:
        return part(
            "door.join",
            code=code,
            first=not now.evening.players,
            game=now.next_game,
            regulars=regulars(now),
        )
    names = seated_names(now)
    if now.roll_call is not None:
        return part(
            "lobby.roll_call", names=names, called=now.roll_call, own=phone.seats, host=phone.host
        )
    if now.playing:
        return ending(phone, obstacle_to_start(now))
    setup = now.next_setup
    alike = [
        pair for pair in sound_alikes(now.evening.players) if phone.host or {*pair} & {*phone.seats}
    ]
    return part(
        "lobby.seated",
        alike=alike,
        spellings=spellings(
            now, {*phone.seats, *(seat for pair in alike for seat in pair if phone.host)}
        ),
        names=names,
        own=phone.seats,
        host=phone.host,
        host_name=host_name(now),
        game=setup.game,
        options=setup.options,
        obstacle=obstacle_to_start(now),
        advice=list(setup.game.advice(setup.players, setup.options)),
        code=code,
        last_game=now.last_finished,
        lesson_first=now.evening.lesson_first,
        setups=named_setups(now),
        saved=list(saved_setups(now)),
        cards=cards_from_the_box(setup),
        address=now.address.removeprefix("http://"),
        other_addresses={each: each.removeprefix("http://") for each in now.other_addresses},
        limit=now.hotspot and now.hotspot.limit,
        spoken=now.language.tag,
    )


def spellings(now: Snapshot, seats: set[Seat]) -> dict[Seat, str]:
    return {seat: now.evening.player(seat).spoken or "" for seat in sorted(seats)}


def together(phone: Phone) -> Part | None:
    if (now := phone.now).evening.players:
        return None
    setup = now.next_setup
    own_boards = now.evening.custom_boards.get(setup.game.name, {}).values()
    shipped = [option.shipped for option in setup.game.options if isinstance(option, Document)]
    return part(
        "lobby.together",
        game=setup.game,
        options=setup.options,
        setups=named_setups(now),
        boards=[*shipped, *own_boards],
        spoken=now.language.tag,
    )


@for_all_screens
def regulars(now: Snapshot) -> list[tuple[str, bool]]:
    """Each, and whether they are here. Those who are stay in the list, so that no button moves."""
    pads = {likeness(now.pad_name(number)) for number in range(1, MOST_SEATS + 1)}
    names = (name for name in now.known_names if likeness(name) not in pads)
    return [(name, name not in now.regulars) for name in sorted(names, key=likeness)]


@for_all_screens
def named_setups(now: Snapshot) -> list[tuple[NamedSetup, bool]]:
    """Each, and whether it is the one chosen."""
    return [(setup, is_chosen(now, setup)) for setup in offered(now)]


def cards_from_the_box(setup: Setup) -> list[Message]:
    in_use = not setup.game.needs_screens(setup.options)
    return list(setup.game.role_cards(setup.players, setup.options)) if in_use else []


def host_name(now: Snapshot) -> str | None:
    seats = now.evening.seats_of(now.evening.host) if now.evening.host else []
    return now.evening.player(seats[0]).name if seats else None


def obstacle_to_start(now: Snapshot) -> Message | None:
    try:
        now.setup_for(now.next_game)
    except Refused as refusal:
        return refusal.message
    return None
