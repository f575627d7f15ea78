"""A phone between games: joining, the result, and setting up the next."""

from companion.match.referee import Setup
from companion.messages import Message, Seat
from companion.script import Document, NamedSetup, Refused
from companion.table.play.pad_hints import games_that_fit, marking_wanted
from companion.table.play.setups import is_chosen, offered, saved_setups
from companion.table.seating.names import name_key
from companion.table.seating.naming import sound_alikes
from companion.table.seating.next_game import setup_for
from companion.table.snapshot import Snapshot
from web.emblems import Names
from web.layouts import Phone, for_all_screens, scene_of, seated_names
from web.layouts.cards import cards_on, watchers_card
from web.layouts.rotation import turns
from web.layouts.stand_ins import offer
from web.regions import Fragment, fragment


def between_games(phone: Phone) -> Fragment:
    now, code = phone.now, phone.now.evening.code
    if card := watchers_card(phone):
        return card
    if not phone.belongs:
        return fragment(
            "door.join",
            code=code,
            first=not now.evening.players,
            game=now.next_game,
            regulars=regulars(now),
        )
    names = seated_names(now)
    if now.seating.roll_call is not None:
        return fragment(
            "lobby.roll_call",
            names=names,
            called=now.seating.roll_call,
            own=phone.seats,
            host=phone.host,
        )
    if now.playing:
        return ending(phone, obstacle_to_start(now))
    setup = now.next_setup
    alike = [
        pair for pair in sound_alikes(now.evening.players) if phone.host or {*pair} & {*phone.seats}
    ]
    return fragment(
        "lobby.seated",
        alike=alike,
        stand_ins=offer(now),
        spellings=spellings(
            now, {*phone.seats, *(seat for pair in alike for seat in pair if phone.host)}
        ),
        names=names,
        own=phone.seats,
        people=phone.people,
        turns=turns(now),
        upcoming=Names(now.rotation.evening.names, now.evening),
        fitting=games_that_fit(now),
        host=phone.host,
        host_name=host_name(now),
        game=setup.game,
        box=now.box_for(setup),
        options=setup.options,
        obstacle=obstacle_to_start(now),
        advice=list(setup.game.advice(setup.players, setup.options)),
        code=code,
        last_game=now.past.last_finished,
        lesson_first=now.evening.lesson_first,
        setups=named_setups(now),
        saved=list(saved_setups(now)),
        cards=cards_from_the_box(setup),
        address=now.machine.address.removeprefix("http://"),
        other_addresses={
            each: each.removeprefix("http://") for each in now.machine.other_addresses
        },
        limit=now.machine.hotspot and now.machine.hotspot.limit,
        spoken=now.language.tag,
    )


def spellings(now: Snapshot, seats: set[Seat]) -> dict[Seat, str]:
    return {seat: now.evening.player(seat).spoken or "" for seat in sorted(seats)}


def one_device_form(phone: Phone) -> Fragment | None:
    if (now := phone.now).evening.players:
        return None
    setup = now.next_setup
    own_boards = now.evening.custom_boards.get(setup.game.name, {}).values()
    shipped = [option.shipped for option in setup.game.options if isinstance(option, Document)]
    return fragment(
        "lobby.together",
        game=setup.game,
        box=now.box_for(setup),
        options=setup.options,
        setups=named_setups(now),
        boards=[*shipped, *own_boards],
        spoken=now.language.tag,
    )


@for_all_screens
def regulars(now: Snapshot) -> list[tuple[str, bool]]:
    """Each known name, and whether they are here. Those here stay listed, so no button moves."""
    names = (name for name in now.past.known_names if not now.is_stock_name(name))
    return [(name, name not in now.regulars) for name in sorted(names, key=name_key)]


@for_all_screens
def named_setups(now: Snapshot) -> list[tuple[NamedSetup, bool]]:
    """Each named set-up on offer, and whether it is the one chosen."""
    return [(setup, is_chosen(now, setup)) for setup in offered(now)]


def cards_from_the_box(setup: Setup) -> list[Message]:
    in_use = not setup.game.needs_screens(setup.options)
    return list(setup.game.role_cards(setup.players, setup.options)) if in_use else []


def host_name(now: Snapshot) -> str | None:
    evening = now.evening
    owners = (each for each in evening.everyone if evening.host and each.own_screen == evening.host)
    return next((each.name for each in owners), None)


def obstacle_to_start(now: Snapshot) -> Message | None:
    try:
        setup_for(now.evening, now.next_game)
    except Refused as refusal:
        return refusal.message
    return None


def ending(phone: Phone, obstacle: Message | None) -> Fragment:
    """`obstacle` is what keeps the next game from starting."""
    now, playing = phone.now, phone.now.playing
    assert playing
    scene, unmasking = scene_of(now), now.unmasking
    if unmasking and not unmasking.over:
        return fragment("ending.unmasking", scene=scene, host=phone.host)
    number = playing.setup.number
    common = {
        "scene": scene,
        "host": phone.host,
        "seated": None if now.evening.names == playing.names else len(now.rotation.evening.players),
        "turns": turns(now),
        "people": phone.people,
        "obstacle": obstacle,
    }
    if marking := marking_wanted(now):
        return fragment("ending.unmarked", number=number, marking=marking, **common)
    common["timeline"] = f"/history/{number}?code={now.evening.code}"
    if not playing.debrief:
        shows = now.game.debrief.shows
        return fragment(
            "ending.sealed", shows=shows, from_the_box=bool(now.past.last_marking), **common
        )
    return fragment("ending.opened", unmasked=bool(unmasking), cards=cards_on(phone), **common)
