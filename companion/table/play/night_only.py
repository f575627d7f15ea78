"""The eyes-closed reveal with no game. With nobody seated there is no host, and anyone runs it."""

from dataclasses import replace
from math import inf

from msgspec import Struct

from companion.match.referee import Setup
from companion.messages import msg
from companion.script import Json, WrongMoment, to_json
from companion.table.cues import SettingsChanged
from companion.table.machine.narrator_controls import NarratorControls
from companion.table.play.presenter import LONG_DEADLINE, Presenter
from companion.table.seating.evening import Actor, NightSetup, Options
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer


class Numbers(Struct, frozen=True):
    players: int | None = None
    looks: int | None = None
    """Seconds for each."""


AS_BEFORE = Numbers()


class NightOnly:
    def __init__(self, writer: Writer, presenter: Presenter, narration: NarratorControls) -> None:
        self._writer = writer
        self._presenter = presenter
        self._narration = narration

    def choose(self, by: Actor, options: Options | None = None, night: Numbers = AS_BEFORE) -> None:
        """Change the night's set-up. Anything that is not given stays as it was."""
        with self._writer.change() as (now, change):
            check_runs_it(now, by)
            game, old = now.night_setup.game, now.night_setup
            players = old.players if night.players is None else night.players
            game.check_players(players)
            read = game.read_options(to_json(old.options) | (options or {}), game.players[-1])
            kept = {name: to_json(read[name]) for name in game.night_options}
            change.set_evening(night_setup=NightSetup(players, kept))
            if night.looks not in (None, now.preferences.night_seconds):
                self._narration.set_preference(change, "night_seconds", night.looks)

    def speak(self, by: Actor, value: Json) -> None:
        with self._writer.change() as (now, change):
            check_runs_it(now, by)
            self._narration.set_preference(change, "language", value)

    def begin(self, by: Actor, options: Options | None = None, night: Numbers = AS_BEFORE) -> None:
        with self._writer.change() as (_, change):
            self.choose(by, options, night)
            chosen = change.now.night_setup
            setup = Setup.read(chosen.game, chosen.players, to_json(dict(chosen.options)))
            assert setup.game.night
            script = setup.game.night(setup.players, setup.options)
            self._presenter.recite(change, script, setup, night=True)

    def hold(self, by: Actor, on: bool) -> None:
        """Wait at the present line, which is said again on going on."""
        with self._writer.change() as (now, change):
            check_runs_it(now, by)
            if now.pause and now.night and not now.pause.script:
                deadline = inf if on else self._writer.clock() + LONG_DEADLINE
                change.set(pause=replace(now.pause, held=on, deadline=deadline))
                change.say(SettingsChanged())

    def stop(self, by: Actor) -> None:
        with self._writer.change() as (now, change):
            check_runs_it(now, by)
            if now.night:
                change.set(pause=None, caption=None)
                change.say(SettingsChanged())


def check_runs_it(now: Snapshot, by: Actor) -> None:
    if now.evening.players:
        now.evening.check_host(by)
    if now.in_game:
        raise WrongMoment(msg("A game is under way."))
