"""A phone while a finished game is on the table."""

from companion.messages import Message
from companion.table.play.pad_hints import marking_wanted
from web.layouts import scene_of
from web.layouts.device import Phone
from web.regions import Fragment, fragment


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
        "seated": None if now.evening.names == playing.names else len(now.evening.players),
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
    return fragment("ending.opened", unmasked=bool(unmasking), **common)
