"""The end of a game: marking the roles that the box held, and opening it to the table."""

from dataclasses import replace

from companion.games import GAMES, find_game
from companion.messages import Message, listed, msg, sentences
from companion.script import Event, Json, WrongMoment
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.faults import logging_faults
from companion.table.play.game_runner import GameRunner
from companion.table.play.history import History
from companion.table.play.last_game import note_last_game
from companion.table.play.pad_hints import marking_wanted
from companion.table.play.playing import Presentation, Subject
from companion.table.play.presenter import Presenter
from companion.table.seating.evening import Actor
from companion.table.storage.archive import Entry
from companion.table.writer import Writer

NOT_FROM_THE_BOX = msg("Only a finished game with roles from the box can be marked.")
TURN_OVER = msg("Turn your cards over, and the host will mark the spies.")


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
        with self._writer.for_host(by) as (now, change):
            if now.past.last_finished is None:
                raise WrongMoment(msg("No game has been finished yet."))
            if not now.playing:
                self._runner.bring_back(change, now.past.last_finished)
                self._show(change, now.past.last_finished, aloud=False)
            self.unseal(by, now.past.last_finished)

    def unseal(self, by: Actor, game: int) -> None:
        with self._writer.for_host(by) as (now, change):
            entry, _ = self._history.look_up(game)
            if entry.unsealed:
                return
            change.journal.archive.unseal(entry.number)
            note_last_game(change)
            if not self._show(change, entry.number, aloud=True):
                waiting = entry.number == now.evening.game_on_table and marking_wanted(change.now)
                opened = msg("The host has opened the debrief.")
                change.say(Notice(sentences(opened, TURN_OVER if waiting else None), lasting=False))

    def mark(
        self, by: Actor, spies: Json, characters: Json = None, number: int | None = None
    ) -> None:
        """Take the table's word for the roles of a game: by default, the last from the box."""
        with self._writer.for_host(by) as (_, change):
            entry, record = self._history.look_up(
                self._last_box_game() if number is None else number
            )
            debrief = find_game(entry.game).debrief
            if not (before := debrief.marking(record)):
                raise WrongMoment(NOT_FROM_THE_BOX)
            change.journal.archive.enter(
                entry.number, debrief.read_marks(record, spies, characters)
            )
            note_last_game(change)
            change.say(Notice(self._news(entry, sorted(spies), first=before.wanted)))
            self._show(change, entry.number, aloud=before.wanted)

    def restore(self) -> None:
        """After a restart, put an opened game back on the table, in silence."""
        with self._writer.change() as (now, change):
            note_last_game(change)
            if now.playing and not now.in_game:
                self._show(change, now.playing.setup.number, aloud=False)

    def _last_box_game(self) -> int:
        before = None
        while entries := self._history.entries(before):
            for entry in entries:
                if entry.outcome and not GAMES[entry.game].needs_screens(entry.options):
                    return entry.number
            before = entries[-1].number
        raise WrongMoment(NOT_FROM_THE_BOX)

    def _news(self, entry: Entry, spies: list[int], first: bool) -> Message:
        names = listed(entry.names[seat - 1] for seat in spies)
        _, record = self._history.look_up(entry.number)
        game = find_game(entry.game)
        marking, words = game.debrief.marking(record), game.glossary(entry.options)
        assert marking
        missing = [
            words[each.role].title
            for each in marking.characters
            if each.needed and each.role not in marking.roles.values()
        ]
        return sentences(
            msg("The host has marked the spies: {names}.", names=names)
            if first
            else msg(
                "The host has corrected game {number}. Its spies were {names}.",
                number=entry.number,
                names=names,
            ),
            msg("Still to be marked: {cards}.", cards=listed(missing)) if missing else None,
        )

    def _show(self, change: Change, number: int, aloud: bool) -> bool:
        """If it is open and on the table. Returns whether it has an unmasking."""
        playing, (entry, record) = change.now.playing, self._history.look_up(number)
        if not (playing and playing.setup.number == number and entry.unsealed):
            return False
        debrief = playing.setup.game.debrief
        steps: tuple[Event, ...] = ()
        with logging_faults("Telling a debrief"):
            change.playing = replace(change.playing, debrief=debrief.tell(record))
            steps = tuple(debrief.unmasking(record, number)) if debrief.unmasking else ()
        presentation = Presentation(Subject.UNMASKING, steps) if steps else None
        # One that is being told may have the wrong roles.
        if (told := change.now.unmasking) and not told.over:
            change.set(pause=None)
            aloud = True
        change.playing = replace(change.playing, undoable=None, unmasking=presentation)
        if presentation and aloud:
            change.set(notice=None)
            self._presenter.present(change, presentation, playing.setup)
        return bool(steps)
