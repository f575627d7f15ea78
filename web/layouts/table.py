"""The table page, for a TV or a tablet."""

from dataclasses import replace

from companion.games import DEFAULT_GAME
from companion.match.referee import Setup
from companion.messages import Message, msg, numbered_seat
from companion.moments.moment import Moment
from companion.moments.stage import Stage
from companion.script import Choice, Document, Game
from companion.table.machine.trials import is_overtaken
from companion.table.play import button_labels
from companion.table.play.button_labels import Tap, host_taps
from companion.table.play.custom_boards import name_of
from companion.table.play.pad_hints import small_group_hint
from companion.table.play.reminders import discussion_ends
from companion.table.play.standings import Standings
from companion.table.seating.evenings import SAME_EVENING
from companion.table.seating.regulars import best_spies, rates, tonights_score
from companion.table.snapshot import Snapshot
from web.emblems import Names
from web.layouts import (
    PublicScene,
    Regions,
    awake,
    names_of,
    progress,
    scene_of,
    script_of,
    seated_names,
    sound_offer,
)
from web.layouts.alerts import takeover_of
from web.layouts.rotation import turns
from web.regions import Fragment, fragment

OTHERS_SHOWN = 2


def table_page(now: Snapshot, is_own_screen: bool = True) -> Regions:
    """Only this machine's own screen has the hotspot's password, which crosses no network."""
    notice = None if now.night else now.notice
    return {
        "game": fragment("common.plain", text=game_shown(now).name),
        "waiting": bench(now),
        "in-play": in_play(now),
        "main": main(now, is_own_screen),
        "progress": progress(now)(on_the_table=True, argument_ends=discussion_ends(now)),
        "caption": fragment("common.caption", text=now.caption, notice=notice, reason=now.reason),
        "alerts": None if now.night else fragment("alerts.taking_over", takeover=takeover_of(now)),
        "pads": pads(now),
        "sound": sound_offer(now),
        "awake": awake(now),
        "corner": fragment("table.corner", code=now.evening.code) if now.playing else None,
    }


def bench(now: Snapshot) -> Fragment | None:
    """The strip that shows the bench and, once the game is over, the coming swaps."""
    shown = turns(now)
    if not (shown and (shown.bench if now.in_game else shown.listed)):
        return None
    return fragment("rotation.strip", turns=shown, swapping=not now.in_game)


def in_play(now: Snapshot) -> Fragment | None:
    """The characters and modules in play. Hidden while a reveal or the night fills the screen."""
    screen_is_full = script_of(now) if now.night else now.pause
    if not (now.playing and now.in_game) or screen_is_full:
        return None
    titles = list(now.game.in_play(now.playing.setup.options))
    return fragment("talk.in_play", titles=titles) if titles else None


def pads(now: Snapshot) -> Fragment | None:
    """What the small display would show, for pads that are plugged into this page's computer.

    A glimpse of a card is secret, and is never shown here.
    """
    if not now.evening.pad_page or now.glimpsing:
        return None
    if now.night:
        return fragment("pads.reading") if now.machine.has_pads and script_of(now) else None
    trouble = now.machine.troubles.get("pads")
    overlay = now.overlay if now.overlay and now.overlay.text not in (None, trouble) else None
    overlay = None if is_overtaken(now) else overlay
    unpaired = not (now.machine.has_pads or now.playing or now.pause or now.notice)
    return fragment(
        "pads.display", overlay=overlay, trouble=trouble, unpaired=unpaired, labels=labels(now)
    )


def labels(now: Snapshot) -> list[Message]:
    tap, _ = host_taps(now)
    if tap in (Tap.GO_ON, Tap.SAME_EVENING):
        return list(filter(None, [button_labels.while_waiting(now)]))
    if now.pause or tap not in (Tap.START, Tap.MENU):
        return []
    players = [button_labels.in_play(now)] if now.playing else button_labels.in_lobby(now)
    return [each for each in (*players, *button_labels.for_the_host(now)) if each]


def game_shown(now: Snapshot) -> Game:
    """A lesson may be for the next game, while the last is still on the table."""
    return now.pause.setup.game if now.pause and now.lesson else now.game


def main(now: Snapshot, is_own_screen: bool) -> Fragment:
    if now.night:
        return fragment("table.night", script=script_of(now))
    if now.pause and (taught := now.lesson_moment) and taught.headline:
        return fragment("table.game", scene=lesson(now, now.pause.setup, taught))
    if not now.playing or now.seating.roll_call is not None:
        return lobby(now, is_own_screen)
    if now.playing.debrief and not now.game.debrief.unmasking:
        story, words = now.playing.debrief, now.playing.setup.words
        return fragment(
            "table.debrief", game=now.game.name, story=story, names=names_of(now), words=words
        )
    return fragment("table.game", scene=scene_of(now))


def lesson(now: Snapshot, setup: Setup, moment: Moment) -> PublicScene:
    """The lesson's scene. It numbers any seats that nobody has taken yet."""
    seats, names = range(1, setup.players + 1), names_of(now)
    called = [names.get(seat) or now.language.render(numbered_seat(seat)) for seat in seats]
    return PublicScene(setup.game.name, Stage(moment), Names(called, now.evening), setup.words)


def lobby(now: Snapshot, is_own_screen: bool) -> Fragment:
    if (hotspot := now.machine.hotspot) and not is_own_screen:
        hotspot = replace(hotspot, password="")
    game, options = now.next_game, now.next_setup.options
    standings = now.past.standings if game is DEFAULT_GAME else Standings()
    chosen = [
        msg(
            "{option}: {value}",
            option=option.title,
            value=(
                option.values[options[option.name]][0]
                if isinstance(option, Choice)
                else name_of(options[option.name])
            ),
        )
        for option in game.options
        if option in game.choices or isinstance(option, Document)
    ]
    return fragment(
        "table.lobby",
        title=game.title,
        names=seated_names(now),
        address=now.machine.address.removeprefix("http://"),
        offline=now.machine.offline,
        code=now.evening.code,
        hotspot=hotspot,
        others=[
            each.removeprefix("http://") for each in now.machine.other_addresses[:OTHERS_SHOWN]
        ],
        allowed=game.players,
        due=len(now.rotation.evening.players),
        small_group=small_group_hint(now),
        roll_call=now.seating.roll_call,
        restored=now.seating.restored,
        asking=SAME_EVENING if now.asking_if_same_evening else None,
        choices=chosen + game.variants(options),
        rates={name: rates(each) for name, each in standings.of(now.evening.names).items()},
        records=list(filter(None, (tonights_score(standings), best_spies(standings)))),
    )
