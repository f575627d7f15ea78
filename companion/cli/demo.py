"""`companion demo`: stand-ins, or simple bots where a game has none, play a narrated game."""

import random
import tempfile
import threading
from pathlib import Path
from typing import Any

import click

from companion.cli import options
from companion.cli.application import running_application, stop_on_signals
from companion.cli.options import RunConfig
from companion.cli.serve import open_browser
from companion.games import DEFAULT_GAME, GAMES
from companion.narration import Narrator
from companion.script import Facts, Game, Json
from companion.table import Table
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD

NAMES = ("Ash", "Birch", "Cedar", "Hazel", "Holly", "Ivy", "Juniper", "Olive", "Rowan", "Willow")
THINKING = {Pace.INSTANT: 0.0, Pace.QUICK: 2.0, Pace.DRAMATIC: 4.0}
"""Seconds that the bots take over a question, between them."""


@click.command()
@click.option("--game", "name", type=click.Choice(list(GAMES)), default=DEFAULT_GAME.name)
@click.option("--players", type=int)
@options.data_dir_option
@options.config_option
@options.host_option
@options.port_option
@options.pace_option
@options.language_option
@options.audio_option
def demo(name: str, players: int | None, data_dir: Path, **flags: Any) -> None:
    """Watch the companion play a narrated game. Only the voice is taken from the data folder."""
    game = GAMES[name]
    players = game.demo[0] if players is None else players
    game.check_players(players)
    stop = stop_on_signals()
    with (
        tempfile.TemporaryDirectory(prefix="companion-demo-", ignore_cleanup_errors=True) as folder,
        running_application(RunConfig(Path(folder), voices_from=data_dir, **flags)) as application,
    ):
        table = application.table
        page = f"{table.snapshot.machine.address}/table?code={table.snapshot.evening.code}"
        click.echo(f"Watch at {page}")
        open_browser(page)
        if game.stand_in:
            watch_stand_ins(table, game, players, stop)
        else:
            play(table, application.narrator, game, players, stop)
        while application.narrator.speaking and not stop.wait(0.05):
            pass
        if outcome := table.snapshot.view()["outcome"]:
            winner = outcome["winner"]
            click.echo(f"Winner: {NAMES[winner - 1] if isinstance(winner, int) else winner}.")
            stop.wait(3 * THINKING[table.snapshot.pace])


def watch_stand_ins(table: Table, game: Game, players: int, stop: threading.Event) -> None:
    table.play.prepare(HOST_PAD, game.name)
    table.stand_ins.fill(players)
    table.play.start(HOST_PAD, game.name, game.demo[1])
    while (now := table.snapshot).in_game and not stop.is_set():
        table.wait(now, timeout=0.2)


def play(table: Table, narrator: Narrator, game: Game, players: int, stop: threading.Event) -> None:
    thinking, chance = THINKING[table.snapshot.pace], random.Random()
    tokens = []
    for name in NAMES[:players]:
        tokens.append(table.lobby.join(name)[1])
        stop.wait(thinking / players)
    table.play.start(tokens[0], game.name, game.demo[1])
    while (now := table.snapshot).in_game and not stop.is_set():
        views = [now.view(seat) for seat in range(1, players + 1)]
        asked = [view for view in views if view["prompt"] and not view["prompt"]["answered"]]
        # Bots are well brought up: they let the narrator finish.
        if not asked or (thinking and narrator.speaking):
            table.wait(now, timeout=0.2)
            continue
        view = chance.choice(asked)
        stop.wait(thinking / view["board"]["answers_due"] / 2)
        table.play.answer(
            tokens[view["seat"] - 1], view["prompt"]["id"], choose(game, view, chance)
        )


def choose(game: Game, view: Facts, chance: random.Random) -> Json:
    if (sensible := game.bot(view, chance)) is not None:
        return sensible
    offered, count = view["prompt"]["options"], view["prompt"]["count"]
    return chance.choice(offered) if count is None else chance.sample(offered, count)
