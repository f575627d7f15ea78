"""Starting a game, answering it, and taking answers back."""

from math import inf

from companion.games import find_game
from companion.script import Facts, Game, Json, Seat, SeatChoice, WrongMoment, to_json
from companion.script.requests import PASS
from companion.table.commands.devices import Devices
from companion.table.flow.game_runner import GameRunner, step_of
from companion.table.flow.reminders import window_closes
from companion.table.state.cues import Notice
from companion.table.state.evening import Actor
from companion.table.state.snapshot import Snapshot
from companion.table.storage.serials import Stamp
from companion.table.writer import Writer

STALE = "That question is no longer open."


class Play:
    def __init__(self, writer: Writer, runner: GameRunner, devices: Devices) -> None:
        self._writer = writer
        self._runner = runner
        self._devices = devices

    def start(self, by: Actor, game: object = None, options: Facts | None = None) -> None:
        """With no game named, whatever is left out is as it was last time."""
        with self._writer.change() as now:
            now.evening.check_host(by)
            if now.in_game:
                raise WrongMoment("A game is already under way.")
            if game is None:
                setup = now.setup_for(now.game, changed(now, now.game, options))
            else:
                setup = now.setup_for(find_game(game), options)
            self._remember(setup.game, setup.options)
            self._writer.set(restored=False, roll_call=None, notice="")
            self._runner.begin(setup)

    def prepare(self, by: Actor, game: object = None, options: Json = None) -> None:
        """Choose the next game, or change some of its options, where every screen can see."""
        with self._writer.change() as now:
            if now.evening.host:
                now.evening.check_host(by)
            if now.in_game:
                raise WrongMoment("Options change between games.")
            chosen = now.game if game is None else find_game(game)
            options = changed(now, chosen, options)
            self._remember(chosen, chosen.read_options(options, chosen.players[-1]))
            self._writer.set(playing=None)
            self._writer.set_evening(game_on_table=None)

    def answer(self, by: Actor, prompt_id: object, value: Json, serial: object = None) -> None:
        with self._writer.change() as now:
            seat = self.seat_asked(by, prompt_id)
            stamp, prompt = Stamp.read(by, prompt_id, serial), now.prompt(seat)
            if now.playing and prompt and prompt.answered:
                last = self._writer.journal.last_serial(now.playing.setup.number, stamp.sender)
                if stamp.repeats(last):
                    return
            with self._runner.step(None if serial is None else stamp) as referee:
                referee.answer(seat, value)
            # Behind a screen, neither holds: nothing that others can see may change.
            if referee.scene.board["answers_in"]:
                self._devices.cover(by)
                if now.restored:
                    self._writer.set(restored=False)
            elif now.playing and step_of(referee) != now.playing.step:
                self._writer.set(restored=False, notice="")

    def undo(self, by: Actor, step: object = None) -> None:
        """With a step, only if that is still the one to be taken back."""
        with self._writer.change() as now:
            now.evening.check_host(by)
            if not now.playing:
                raise WrongMoment("There is nothing to undo.")
            if step is not None and step != now.playing.step:
                raise WrongMoment("The game has moved on since then.")
            if now.playing.debrief:
                raise WrongMoment("The debrief has been opened, so the game cannot go on.")
            if now.night:
                raise WrongMoment("Eyes are closed. The night can only be started again.")
            self._writer.say(Notice(f"The host has taken back {now.playing.undoable}."))
            with self._runner.step() as referee:
                referee.undo()

    def ask_again(self, by: Actor, step: object = None) -> None:
        """Clear the open prompt's answers, without telling whose were in."""
        with self._writer.change() as now:
            now.evening.check_host(by)
            if not now.playing or not now.in_game or now.playing.upcoming:
                raise WrongMoment("No question is open.")
            if step is not None and step != now.playing.step:
                raise WrongMoment("The game has moved on since then.")
            self._writer.say(Notice("The host has cleared the answers. Everyone, press again."))
            with self._runner.step() as referee:
                referee.ask_again()

    def close_window(self) -> None:
        """If its time is up, pass for those who have kept silent."""
        with self._writer.change() as now:
            if not now.playing or (window_closes(now) or inf) > self._writer.clock():
                return
            for seat in now.playing.scene.board["waiting_for"]:
                with self._runner.step() as referee:
                    referee.answer(seat, PASS)

    def mark_closing(self, by: Actor, prompt_id: str) -> None:
        """Show every answer as in, while a pad holds back the last one."""
        with self._writer.change():
            self.seat_asked(by, prompt_id)
            self._writer.set_playing(closing=True)

    def seat_asked(self, by: Actor, prompt_id: object) -> Seat:
        """Which of this actor's seats has that prompt open. Part of a change."""
        now = self._writer.now
        now.evening.check_known(by)
        if now.paused_by_host:
            raise WrongMoment("The game is paused.")
        for seat in now.evening.seats_of(by):
            if (prompt := now.prompt(seat)) and prompt.id == prompt_id:
                return seat
        raise WrongMoment(STALE)

    def _remember(self, game: Game, options: Facts) -> None:
        lasting = {
            option.name: to_json(options[option.name])
            for option in game.options
            if not isinstance(option, SeatChoice)
        }
        remembered = self._writer.now.evening.options
        self._writer.set_evening(game=game.name, options={**remembered, game.name: lasting})


def changed(now: Snapshot, game: Game, changes: Json) -> Json:
    """The remembered options, with these changes. Anything else is left for the game to refuse."""
    if changes is None or isinstance(changes, dict):
        return {**now.evening.options.get(game.name, {}), **(changes or {})}
    return changes
