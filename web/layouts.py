"""What goes in each region of each page. Everything about the game comes from a view."""

from companion.script import Facts, Refused, Seat, to_facts
from companion.table.evening import Token
from companion.table.snapshot import Snapshot
from web.regions import Part, part

Regions = dict[str, Part | None]


def names_of(now: Snapshot) -> dict[Seat, str]:
    return dict(enumerate(now.evening.names, 1))


def draft_of(now: Snapshot) -> Facts | None:
    """The public choice in the making, with its cursor if a pad is moving one."""
    if not (draft := now.draft):
        return None
    on_pad = now.evening.players[draft.chooser - 1].pad is not None
    return {
        "chosen": draft.chosen,
        "cursor": draft.cursor if on_pad else None,
        "of_seats": draft.prompt.of_seats,
    }


def scene_of(now: Snapshot) -> Facts:
    """The inputs of every macro that shows the public state of play."""
    view = now.view()
    return {
        "game": view["game"],
        "board": view["board"],
        "outcome": view["outcome"],
        "last": view["log"][-1] if view["log"] else None,
        "names": names_of(now),
        "draft": draft_of(now),
        "closing": bool(now.playing and now.playing.closing),
    }


def table_page(now: Snapshot) -> Regions:
    if now.night:
        main = part("table.night")
    elif now.playing:
        main = part("table.tableau", scene=scene_of(now), code=now.evening.code)
    else:
        main = part(
            "table.lobby",
            title=now.game.title,
            names=names_of(now),
            address=now.address,
            code=now.evening.code,
            fewest=now.game.players[0],
        )
    return {"main": main, "caption": part("common.caption", text=now.caption)}


def phone_page(now: Snapshot, token: Token | None) -> Regions:
    seat = next(iter(now.evening.seats_of(token)), None) if token else None
    view, names = now.view(seat), names_of(now)
    host = token is not None and now.evening.is_host(token)
    game, playing = now.game.name, now.playing
    return {
        "header": part("phone.header", name=seat and names[seat], host=host, playing=bool(playing)),
        "tracks": part("phone.tracks", game=game, board=view["board"]) if playing else None,
        "caption": part("common.caption", text=now.caption),
        "main": phone_main(now, view, host),
        "secrets": (
            part("phone.secrets", game=game, secrets=view["secrets"], names=names)
            if view["secrets"]
            else None
        ),
        "history": part("phone.history", game=game, events=now.events(), names=names),
        "rules": part("phone.rules", game=game, board=view["board"] or empty_board(now)),
        "menu": (
            part(
                "phone.menu",
                step=view["step"],
                undoable=playing and playing.undoable,
                troubles=now.troubles,
            )
            if host
            else None
        ),
    }


def phone_main(now: Snapshot, view: Facts, host: bool) -> Part:
    if now.night:
        return part("phone.night")
    if view["prompt"]:
        return part("prompt.prompt", prompt=view["prompt"], scene=scene_of(now))
    if now.playing and (now.in_game or view["seat"]):
        return part("phone.watching", scene=scene_of(now), rematch=host and not now.in_game)
    if not view["seat"]:
        return part("lobby.join", code=now.evening.code)
    return part(
        "lobby.seated",
        names=names_of(now),
        seat=view["seat"],
        host=host,
        game=now.game,
        options=now.evening.options.get(now.game.name, {}),
        obstacle=obstacle_to_start(now),
        code=now.evening.code,
    )


def obstacle_to_start(now: Snapshot) -> str | None:
    try:
        now.game.check_players(len(now.evening.players))
    except Refused as refusal:
        return str(refusal)
    return None


def empty_board(now: Snapshot) -> Facts:
    """The board that a game would start on, for as near the number seated as the game allows."""
    game = now.game
    players = min(max(len(now.evening.players), game.players[0]), game.players[-1])
    options = game.read_options(now.evening.options.get(game.name, {}), players)
    return to_facts(game.set_up(players, options)[0])
