"""The table page, for a TV or a tablet."""

from companion.messages import msg
from companion.script import Choice
from companion.table.state.snapshot import Snapshot
from web.layouts import Regions, names_of, scene_of, script_of, sound_offer, words_of
from web.regions import Part, part


def table_page(now: Snapshot) -> Regions:
    notice = None if now.night else now.notice
    return {
        "game": part("common.plain", text=now.game.name),
        "main": main(now),
        "caption": part("common.caption", text=now.caption, notice=notice),
        "sound": sound_offer(now),
        "corner": part("table.corner", code=now.evening.code) if now.playing else None,
    }


def main(now: Snapshot) -> Part:
    if now.night:
        return part("table.night", script=script_of(now))
    if now.playing and (story := now.playing.debrief):
        return part(
            "table.debrief",
            game=now.game.name,
            story=story,
            names=names_of(now),
            words=words_of(now),
        )
    if now.playing:
        return part("table.map" if now.game.has_map else "table.tableau", scene=scene_of(now))
    options = now.effective_setup.options
    return part(
        "table.lobby",
        title=now.game.title,
        names=names_of(now),
        address=now.address.removeprefix("http://"),
        code=now.evening.code,
        hotspot=now.hotspot,
        allowed=now.game.players,
        roll_call=now.roll_call,
        restored=now.restored,
        choices=[
            msg(
                "{option}: {value}",
                option=option.title,
                value=option.values[options[option.name]][0],
            )
            for option in now.game.options
            if isinstance(option, Choice)
        ]
        + now.game.variants(options),
    )
