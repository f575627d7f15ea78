"""The page that narrates the night and nothing else."""

from companion.messages import Theme
from companion.script import Refused
from companion.table.machine.state import Audio
from companion.table.preferences import SETTINGS
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from web.layouts import Phone, Regions, awake, script_of
from web.regions import Fragment, fragment


def night_page(now: Snapshot, token: Token | None) -> Regions:
    return {
        "caption": fragment("common.caption", text=now.caption if now.night else None, notice=None),
        "main": main(Phone(now, token)),
        "awake": None if now.in_game else awake(now),
    }


def night_theme(now: Snapshot) -> Theme | None:
    return now.night_setup.theme


def main(phone: Phone) -> Fragment:
    now = phone.now
    if now.in_game or (now.evening.players and not phone.host):
        return fragment("night.taken", in_game=now.in_game)
    no_speaker = now.machine.audio in (Audio.WANTED, Audio.BROWSER)
    if now.night and now.pause:
        return fragment(
            "night.running", script=script_of(now), held=now.pause.held, offer=no_speaker
        )
    setup, obstacle = now.night_setup, None
    game = setup.game
    try:
        game.check(setup.players, setup.options)
    except Refused as refusal:
        obstacle = refusal.message
    looks = now.preferences.night_seconds
    return fragment(
        "night.set_up",
        game=game,
        box=now.box_for(setup),
        players=setup.players,
        options=setup.options,
        lengths=sorted({*SETTINGS["night_seconds"].steps, looks}),
        looks=looks,
        cards=[] if obstacle else list(game.role_cards(setup.players, setup.options)),
        obstacle=obstacle,
        advice=list(game.advice(setup.players, setup.options)),
        sounds_here=no_speaker,
        spoken=now.language.tag,
    )
