"""Starting a game, answering it, and taking answers back."""

from contextlib import suppress
from dataclasses import replace
from math import inf

from companion.games import find_game
from companion.games.resistance import RESISTANCE
from companion.match.referee import ScriptFailed
from companion.messages import Seat, listed, msg, sentences
from companion.script import Game, Json, Refused, SeatChoice, WrongMoment, to_json
from companion.script.requests import PASS, Question
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.faults import NotSaved, TooLate
from companion.table.play.game_runner import GameRunner, step_of
from companion.table.play.playing import Draft
from companion.table.play.reminders import TIME_TO_MEND, corrections_end, window_closes
from companion.table.preferences import Pace
from companion.table.seating.devices import Devices
from companion.table.seating.evening import Actor, Options, Player
from companion.table.seating.lobby import free_name
from companion.table.seating.naming import rename
from companion.table.seating.next_game import chosen_options, setup_for
from companion.table.seating.regulars import opening_line
from companion.table.seating.rotation import Swap, in_line, turn_taken
from companion.table.storage.steps import Serial
from companion.table.writer import Writer

STALE = msg("That question is no longer open.")
UNSAVED = msg("The answers are in, but the result cannot be saved. Is the disk full or read-only?")


class Play:
    def __init__(self, writer: Writer, runner: GameRunner, devices: Devices) -> None:
        self._writer = writer
        self._runner = runner
        self._devices = devices

    def start(self, by: Actor, game: str | None = None, options: Options | None = None) -> None:
        """As a program does. With no game named, what is left out is as the host last set it."""
        with self._writer.for_host(by) as (now, change):
            if now.in_game:
                raise WrongMoment(msg("A game is already under way."))
            chosen = now.next_game if game is None else find_game(game)
            if game is None or options is None:
                options = changed(now.evening.options.get(chosen.name, {}), options)
            setup = setup_for(now.evening, chosen, options)
            if game is not None and not now.evening.waiting:
                # A program that has asked for no bench is told that its seats are too many.
                chosen.check_players(max(setup.players, len(in_line(now.evening))))
            remember_options(change, setup.game, setup.options)
            swaps = swap_chairs(change)
            choose_player(change, None, None)
            lesson_first = change.now.evening.lesson_first
            change.set_evening(lesson_first=False)
            change.set_seating(restored=False)
            self._welcome_back(change, setup.game)
            self._runner.begin(change, setup, lesson_first)
            change.set(evening=turn_taken(change.now.evening, change.playing.setup.number))
            if swaps:
                change.set(notice=listed((swap.shown() for swap in swaps), "comma"))

    def start_next(self, by: Actor, changes: Json = None) -> None:
        """The game that the lobby shows, as its Start and the host pad do."""
        with self._writer.change() as (now, _):
            self.start(by, options=changed(chosen_options(now.evening, now.next_game), changes))

    def _welcome_back(self, change: Change, game: Game) -> None:
        now = change.now
        first = not change.journal.archive.has_games(now.evening.number)
        if first and game is RESISTANCE and not now.machine.muted and (line := opening_line(now)):
            change.say(Notice(line, lasting=False))

    def prepare(self, by: Actor, game: str | None = None, options: Json = None) -> None:
        """Choose the next game, or change some of its options, where every screen can see."""
        with self._writer.change() as (now, change):
            if now.evening.host:
                now.evening.check_host(by)
            if now.in_game:
                raise WrongMoment(msg("Options change between games."))
            chosen = now.next_game if game is None else find_game(game)
            options = changed(chosen_options(now.evening, chosen), options)
            remember_options(change, chosen, chosen.read_options(options, chosen.players[-1]))
            if not now.playing:
                change.set(evening=change.now.evening.with_stand_ins())

    def choose_player(self, by: Actor, name: str) -> None:
        """The next game's first leader, or the like. With no name, chance chooses."""
        with self._writer.for_host(by) as (now, change):
            for option in now.next_game.options:
                if isinstance(option, SeatChoice):
                    choose_player(change, now.evening.named(name) if name else None, option.name)

    def answer(self, by: Actor, prompt_id: str, value: Json, serial: int | None = None) -> None:
        """Every device's answers come this way, and are in the journal when it returns."""
        with self._writer.change(shares=True) as (now, change):
            try:
                seat = self._seat_answering(change, by, prompt_id, value)
            except WrongMoment as refusal:
                counted = change.journal.steps.serial_that_counted(by, prompt_id)
                paused = now.paused_by_host or now.lesson is not None
                raise TooLate(refusal.message, counted, paused) from None
            if seat is None:
                return
            sent, prompt = Serial.read(by, prompt_id, serial), now.prompt(seat)
            if now.playing and prompt and prompt.answered:
                last = change.journal.steps.last_serial(now.playing.setup.number, sent.sender)
                if sent.repeats(last):
                    return
            with self._runner.step(change, sent) as referee:
                referee.answer(seat, value, hold=now.pace is not Pace.INSTANT)
            # Behind a screen, neither holds: nothing that others can see may change.
            if referee.scene.progress.answers_in:
                self._devices.cover(by)
                if now.seating.restored or now.seating.evening_in_doubt:
                    change.set_seating(restored=False, evening_in_doubt=False)
            elif now.playing and step_of(referee) != now.playing.step:
                change.set_seating(restored=False, evening_in_doubt=False)
                change.set(notice=None)

    def end_corrections(self) -> None:
        """Count the answers if the time to change them is up. If that fails, say why."""
        try:
            with self._writer.change() as (now, change):
                if (corrections_end(now) or inf) <= self._writer.clock():
                    change.set(notice=None)
                    with self._runner.step(change) as referee:
                        referee.close()
        except ScriptFailed as failure:
            with self._writer.change() as (_, change):
                change.say(Notice(sentences(failure.message, msg("Everyone, press again."))))
                with self._runner.step(change) as referee:
                    referee.ask_again()
        except NotSaved:
            with self._writer.change() as (now, change):
                if str(now.notice) != str(UNSAVED):
                    change.say(Notice(UNSAVED))
            raise

    def undo(self, by: Actor, step: str | None = None) -> None:
        """With a step, only if that is still the one to be taken back."""
        with self._writer.for_host(by) as (now, change):
            if not now.playing:
                raise WrongMoment(msg("There is nothing to undo."))
            if step is not None and step != now.playing.step:
                raise WrongMoment(msg("The game has moved on since then."))
            if not now.in_game and now.past.last_unsealed:
                raise WrongMoment(msg("The debrief has been opened, so the game cannot go on."))
            if now.evening.reseated or now.playing.names != now.evening.names:
                raise WrongMoment(msg("The seats have changed, so the game cannot go on."))
            if now.night:
                raise WrongMoment(msg("Eyes are closed. The night can only be started again."))
            if now.playing.undoable:
                change.say(Notice(now.playing.undoable.notice))
            with self._runner.step(change) as referee:
                referee.undo()

    def ask_again(self, by: Actor, step: str | None = None) -> None:
        """Clear the open prompt's answers, without telling whose were in."""
        with self._writer.for_host(by) as (now, change):
            if not now.playing or not now.in_game or now.playing.upcoming:
                raise WrongMoment(msg("No question is open."))
            if step is not None and step != now.playing.step:
                raise WrongMoment(msg("The game has moved on since then."))
            change.say(Notice(msg("The host has cleared the answers. Everyone, press again.")))
            with self._runner.step(change) as referee:
                referee.ask_again()

    def close_window(self) -> None:
        """If its time is up, pass for those who have kept silent."""
        with self._writer.change() as (now, change):
            if not now.playing or (window_closes(now) or inf) > self._writer.clock():
                return
            for seat in now.playing.publicly_asked:
                if (prompt := now.prompt(seat)) and not prompt.answered:
                    with self._runner.step(change) as referee:
                        referee.answer(seat, PASS)
            if now.playing.choices.seconds:
                deaf_until = self._writer.clock() + TIME_TO_MEND
                change.playing = replace(change.playing, deaf_until=deaf_until)

    def _seat_answering(
        self, change: Change, by: Actor, prompt_id: str, value: Json
    ) -> Seat | None:
        """None for a disguised question on any device but the one that holds its seat."""
        now = change.now
        shown = now.screen_prompt(by) if isinstance(by, str) and not now.paused_by_host else None
        if not (now.playing and shown and shown.id == prompt_id and isinstance(by, str)):
            return self.seat_asked(change, by, prompt_id)
        Question(tuple(shown.options), shown.count).read(value)
        if now.playing.scene.disguised_seat in now.evening.seats_of(by):
            return now.playing.scene.disguised_seat
        change.playing = replace(change.playing, decoys_sent=now.playing.decoys_sent | {by: value})
        return None

    def seat_asked(self, change: Change, by: Actor, prompt_id: str) -> Seat:
        """Which of this actor's seats has that prompt open."""
        now = change.now
        now.evening.check_known(by)
        if now.paused_by_host:
            raise WrongMoment(msg("The game is paused."))
        for seat in now.evening.seats_of(by):
            if (prompt := now.prompt(seat)) and prompt.id == prompt_id:
                return seat
        raise WrongMoment(STALE)


def swap_chairs(change: Change) -> tuple[Swap, ...]:
    """Seat those whose turn it is, and say who moves where."""
    before, after = change.now, change.now.rotation.evening
    for player in before.evening.everyone:
        own_pad = player.pad and player.name == before.pad_name(player.pad)
        if player.pad and own_pad and after.named(player.name).pad != player.pad:
            # "Pad 3" would be a confusing name for someone on another pad, or on none.
            name = free_name(change.now.evening, before.guest_name(player.pad))
            with suppress(Refused):  # Someone else has played under that name tonight.
                rename(change, player, name)
                news = msg("{old} is now called {name}.", old=player.name, name=name)
                change.say(Notice(news, lasting=False))
    rotation = change.now.rotation
    change.set(evening=rotation.evening)
    for swap in rotation.swaps:
        change.say(Notice(swap.spoken, lasting=False))
    return rotation.swaps


def choose_player(change: Change, chosen: Player | None, option: str | None) -> None:
    evening = change.now.evening
    change.set(
        evening=evening.with_each(lambda p: replace(p, chosen_as=option if p is chosen else None))
    )


def remember_options(change: Change, game: Game, options: Options) -> None:
    evening, lasting = change.now.evening, lasting_options(game, options)
    same = (evening.game, evening.options.get(game.name)) == (game.name, lasting)
    change.set_evening(
        game=game.name,
        options={**evening.options, game.name: lasting},
        lesson_first=evening.lesson_first and same,
    )


def lasting_options(game: Game, options: Options) -> Options:
    kept = (option.name for option in game.options if not isinstance(option, SeatChoice))
    return {name: to_json(options[name]) for name in kept}


def changed(options: Options, changes: Json) -> Json:
    """Anything but a set of changes is left for the game to refuse."""
    return options | (changes or {}) if changes is None or isinstance(changes, dict) else changes


class Drafts:
    """A public choice, such as a team, made a press or a tap at a time by its chooser alone."""

    def __init__(self, writer: Writer, play: Play) -> None:
        self._writer = writer
        self._play = play

    def choose(self, by: Actor, prompt: str, chosen: Json) -> Draft:
        with self._writer.change() as (_, change):
            return self._redraft(change, self._own_draft(change, by, prompt).choosing(chosen))

    def toggle(self, by: Actor, prompt_id: str) -> Draft:
        """Put the option under the cursor in, or take it out."""
        with self._writer.change() as (_, change):
            draft = self._own_draft(change, by, prompt_id)
            return self._redraft(
                change, draft.having(draft.cursor, draft.cursor not in draft.chosen)
            )

    def point_at_next(self, by: Actor, prompt_id: str) -> Draft:
        with self._writer.change() as (_, change):
            return self._redraft(change, self._own_draft(change, by, prompt_id).pointing_at_next())

    def confirm(self, by: Actor, seen: Draft) -> None:
        """Answer with the draft, if it is still as `seen`: a seat may have a phone and a pad."""
        with self._writer.change() as (_, change):
            draft = self._own_draft(change, by, seen.prompt.id)
            if draft.changes != seen.changes:
                raise WrongMoment(msg("The choice has just changed. Confirm it again."))
            if len(draft.chosen) > draft.wanted:
                raise WrongMoment(msg("That is too many. Choose {size}.", size=draft.wanted))
            if not draft.complete:
                raise WrongMoment(msg("Choose {size} first.", size=draft.wanted))
            self._play.answer(by, draft.prompt.id, draft.answer)

    def _own_draft(self, change: Change, by: Actor, prompt_id: str) -> Draft:
        self._play.seat_asked(change, by, prompt_id)
        draft = change.now.draft
        if draft is None or draft.prompt.id != prompt_id:
            raise WrongMoment(STALE)
        return draft

    def _redraft(self, change: Change, draft: Draft) -> Draft:
        change.playing = replace(change.playing, draft=draft)
        if change.now.seating.restored:
            change.set_seating(restored=False, evening_in_doubt=False)
            change.note_activity(self._writer.clock())
        return draft
