"""Opening a finished game: asking for sides where the box held them, then telling the table."""

from dataclasses import replace

from companion.games import find_game
from companion.messages import msg, sentences
from companion.script import Event, Json, Refused, WrongMoment
from companion.table.change import Change
from companion.table.commands.history import History
from companion.table.errors import NotAllowed
from companion.table.faults import logging_faults
from companion.table.flow.game_runner import GameRunner
from companion.table.flow.last_game import note_last_game
from companion.table.flow.pad_hints import I_AM
from companion.table.flow.presenter import Presenter
from companion.table.state.cues import Aside, Notice
from companion.table.state.evening import Actor
from companion.table.state.presentation import Presentation, SidesAsked, Subject
from companion.table.writer import Writer

ON_A_PAD = msg("On a pad, press yes for the Resistance, or no for the spies.")


class Unmasking:
    def __init__(
        self, writer: Writer, history: History, runner: GameRunner, presenter: Presenter
    ) -> None:
        self._writer = writer
        self._history = history
        self._runner = runner
        self._presenter = presenter

    def unmask(self, by: Actor) -> None:
        """Open the last finished game and, between games, put it on the table."""
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            if now.last_finished is None:
                raise WrongMoment(msg("No game has been finished yet."))
            if not now.playing:
                self._runner.bring_back(change, now.last_finished)
                self._show(change, now.last_finished, aloud=False)
            self.unseal(by, now.last_finished)

    def unseal(self, by: Actor, number: object) -> None:
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            entry, _ = self._history.look_up(number)
            if entry.unsealed:
                return
            change.journal.archive.unseal(entry.number)
            note_last_game(change)
            if not self._show(change, entry.number, aloud=True):
                change.say(Notice(msg("The host has opened the debrief."), lasting=False))

    def give_side(self, by: Actor, seat: object, side: object) -> None:
        """For one's own seat; the host may answer for anyone, such as a player who has left."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            if not (now.playing and (asked := now.playing.sides_asked)):
                raise WrongMoment(msg("Nobody is being asked for their side."))
            if type(seat) is not int or not 1 <= seat <= asked.players:
                raise Refused(msg("Seats run from 1 to {last}.", last=asked.players))
            if not (now.evening.is_host(by) or now.players[seat - 1].answers_on(by)):
                raise NotAllowed(msg("That seat plays on another device."))
            if not isinstance(side, str) or side not in asked.unknown.sides:
                raise Refused(msg("That is not one of the options."))
            if (certain := asked.unknown.certain.get(seat)) and certain[0] != side:
                reason = certain[1].naming(lambda at: now.names[at - 1])
                raise Refused(sentences(reason, msg("Check your card again.")))
            self._ask(change, replace(asked, given={**asked.given, seat: side}), aloud=True)

    def enter(self, by: Actor, number: object, given: Json) -> None:
        """Take the table's word for every role at once."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            if not self._history.may_enter(by, number):
                raise NotAllowed(msg("Only a player of that game can enter its roles."))
            entry, _ = self._history.look_up(number)
            if not entry.unsealed:
                raise WrongMoment(msg("The host has not opened this debrief."))
            self._save(change, entry.number, given)
            self._show(
                change,
                entry.number,
                aloud=entry.entered is None or bool(now.playing and now.playing.sides_asked),
            )

    def restore(self) -> None:
        """After a restart, put an opened game back on the table, in silence."""
        with self._writer.change() as (now, change):
            note_last_game(change)
            if now.playing and not now.in_game:
                self._show(change, now.playing.setup.number, aloud=False)

    def _save(self, change: Change, number: int, given: Json) -> None:
        archive, (entry, record) = change.journal.archive, self._history.look_up(number)
        try:
            archive.enter(number, find_game(entry.game).debrief.read_entry(record, given))
        except Refused as refusal:
            names = archive.names_now(entry)
            raise Refused(refusal.message.naming(lambda seat: names[seat - 1])) from None
        note_last_game(change)

    def _show(self, change: Change, number: int, aloud: bool) -> bool:
        """If it is open and on the table. Returns whether the narrator has been given anything."""
        playing, (entry, record) = change.now.playing, self._history.look_up(number)
        if not (playing and playing.setup.number == number and entry.unsealed):
            return False
        debrief, unknown = playing.setup.game.debrief, None
        steps: tuple[Event, ...] = ()
        change.set_playing(undoable=None, sides_asked=None)
        with logging_faults("Telling a debrief"):
            change.set_playing(debrief=debrief.tell(record))
            unknown, steps = debrief.unknown_sides(record), tuple(debrief.unmasking(record, number))
        if unknown:
            self._ask(change, SidesAsked(unknown, record.players), aloud)
            if aloud and change.now.playing and change.now.playing.sides_asked:
                pads = any(player.pad for player in change.now.players)
                how = I_AM.spoken if unknown.is_yes_or_no else ON_A_PAD
                change.say(Aside(sentences(unknown.request, how if pads else None)))
        elif steps:
            presentation = Presentation(Subject.UNMASKING, steps)
            change.set_playing(unmasking=presentation)
            if aloud:
                self._presenter.present(change, presentation, playing.setup)
        return bool(unknown or steps)

    def _ask(self, change: Change, asked: SidesAsked, aloud: bool) -> None:
        """With every side in, save them and go on; or, if they cannot be true, ask again."""
        change.set_playing(sides_asked=asked)
        assert change.now.playing
        number = change.now.playing.setup.number
        if asked.answers_in < asked.players or not aloud:
            return
        try:
            self._save(change, number, {str(seat): side for seat, side in asked.sides.items()})
        except Refused as refusal:
            again = msg("Everyone, give your side again.")
            query = sentences(
                refusal.message, asked.unknown.request if asked.unknown.is_yes_or_no else again
            )
            change.set_playing(sides_asked=replace(asked, given={}, query=query))
            change.say(Notice(query, lasting=False))
        else:
            self._show(change, number, aloud=True)
