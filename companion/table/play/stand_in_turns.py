"""When stand-ins answer. The time comes from public facts alone, and never from the answer."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random

from companion.match.scene import Prompt
from companion.messages import Message, Seat, msg
from companion.moments.questions import Answering
from companion.script import Decision, Json, Refused
from companion.table.faults import NotSaved, log_fault
from companion.table.play.commands import Play
from companion.table.play.playing import Playing
from companion.table.preferences import Pace
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer

THINKING = {Pace.INSTANT: 0.05, Pace.QUICK: 1.0, Pace.DRAMATIC: 1.6}
"""Seconds. An answer takes from once to twice this, and a choice of seats double."""
CONFERRING = {Pace.INSTANT: 0.0, Pace.QUICK: 45.0, Pace.DRAMATIC: 45.0}
"""Seconds added, at a question that is put to every screen, for a person to enter a name."""
AFTER_AN_UNDO = {Pace.INSTANT: 3.0, Pace.QUICK: 20.0, Pace.DRAMATIC: 20.0}
"""Seconds added where no person is asked, so that the host can take back the step before."""
MANNERS = 20
"""Seconds for which it will wait on a narrator that is speaking, or on the host's menu."""
LISTENING = 0.2
"""Seconds between two checks of whether the narrator has finished."""
RETRY = 5


@dataclass(frozen=True)
class Turn:
    """It is decided at once and given when due, so the time that deciding takes never shows."""

    due: float
    decision: Decision = field(repr=False)


class StandInTurns:
    """Only the clock's thread calls `take`."""

    def __init__(self, writer: Writer, play: Play, seed: int | None) -> None:
        self._writer = writer
        self._play = play
        self._secret = secrets.token_hex() if seed is None else str(seed)
        """Without it, anyone could work out what each role would have answered."""
        self._turns: dict[tuple[Seat, str], Turn] = {}
        """By seat and prompt."""
        self._attended = False
        self.narrator_is_speaking: Callable[[], bool] = lambda: False

    def note_program(self) -> None:
        """A seat's program is back after a restart. Unlike a page, it has no Resume to press."""
        if self._writer.published.seating.restored and not self._attended:
            self._attended = True
            self._writer.wake()

    def take(self) -> float | None:
        """Give an answer that is due. Returns the time at which to come again."""
        now, clock = self._writer.published, self._writer.clock()
        playing = now.playing
        empty_room = now.seating.restored and not self._attended
        if not playing or now.pause or now.paused_by_host or empty_room:
            self._turns = {}
            return None
        self._turns = {
            (seat, prompt.id): self._turns.get((seat, prompt.id))
            or Turn(clock + delay(now, playing, seat, prompt), self._decide(now, seat, prompt))
            for seat, player in enumerate(now.evening.players, 1)
            if player.stand_in and (prompt := now.prompt(seat)) and not prompt.answered
        }
        if not self._turns:
            return None
        (seat, prompt_id), turn = min(self._turns.items(), key=lambda each: each[1].due)
        if (advice := advice_to(playing, now, seat)) is not None:
            turn = Turn(clock, Decision(advice))
        elif turn.due <= clock < turn.due + MANNERS and self._would_interrupt(now, playing):
            return clock + LISTENING
        if clock < turn.due:
            return turn.due
        return clock if self._answer(seat, prompt_id, turn.decision) else clock + RETRY

    def _would_interrupt(self, now: Snapshot, playing: Playing) -> bool:
        """Where people are asked too, it is they who move the game on."""
        busy = now.overlay or (now.pace is not Pace.INSTANT and self.narrator_is_speaking())
        return bool(busy) and not asks_a_person(now, playing)

    def _decide(self, now: Snapshot, seat: Seat, prompt: Prompt) -> Decision:
        """Gives the same answer after an undo, so that asking twice reveals nothing."""
        playing, temperament = now.playing, now.evening.player(seat).stand_in
        assert playing
        assert temperament
        play = playing.scene.play
        chance = Random(f"{self._secret} {play.number} {len(play.events)} {prompt.name} {seat}")
        try:
            return playing.scene.suggest(seat, temperament, chance)
        except Exception as error:
            log_fault("Deciding for a stand-in", error)
            return Decision(first_option(prompt))

    def _answer(self, seat: Seat, prompt_id: str, decision: Decision) -> bool:
        """An answer that is refused gives way to the first option. False if that is refused too."""
        for fallback in (False, True):
            try:
                self._give(seat, prompt_id, None if fallback else decision)
            except NotSaved:
                raise
            except Refused as refusal:
                log_fault("Answering for a stand-in", refusal)
            else:
                return True
        return False

    def _give(self, seat: Seat, prompt_id: str, decision: Decision | None) -> None:
        with self._writer.change() as (now, change):
            prompt = now.prompt(seat)
            if not prompt or prompt.id != prompt_id or now.pause or now.paused_by_host:
                return
            player, playing = now.evening.player(seat), change.playing
            if prompt.answered or not player.stand_in:
                return
            decision = decision or Decision(first_option(prompt))
            if decision.reason and is_made_public(playing, prompt) and not playing.unsaid:
                unsaid = quoted(player.name, prompt, decision.reason)
                change.playing = replace(playing, unsaid=unsaid)
            self._play.answer(player.actor, prompt_id, decision.answer)


def delay(now: Snapshot, playing: Playing, seat: Seat, prompt: Prompt) -> float:
    pace, habit = now.pace, Random(f"{playing.step} {seat}")
    if playing.scene.disguised_seat:
        # The same for every seat, since which one is asked is a secret.
        return 4 * THINKING[pace] + CONFERRING[pace] * bool(now.evening.people)
    thinking = THINKING[pace] * habit.uniform(1, 2) * (2 if prompt.of_seats else 1)
    return thinking + AFTER_AN_UNDO[pace] * (playing.undone and not asks_a_person(now, playing))


def asks_a_person(now: Snapshot, playing: Playing) -> bool:
    asked = playing.scene.play.asked or playing.publicly_asked
    return any(not now.evening.player(seat).stand_in for seat in asked)


def advice_to(playing: Playing, now: Snapshot, seat: Seat) -> Json:
    """What a person whom it knows to be on its side has entered, at a question put to every screen.

    It is taken at once, just as if the question had been that person's own.
    """
    if playing.scene.disguised_seat != seat:
        return None
    allies = {
        now.evening.player(each).token for each in playing.scene.view(seat)["secrets"]["spies"]
    }
    return next((value for token, value in playing.decoys_sent.items() if token in allies), None)


def is_made_public(playing: Playing, prompt: Prompt) -> bool:
    if prompt.secret:
        return playing.choices.answering is Answering.OPENLY
    return playing.scene.disguised_seat is None


def first_option(prompt: Prompt) -> Json:
    return prompt.options[0] if prompt.count is None else prompt.options[: prompt.count]


def quoted(name: str, prompt: Prompt, reason: Message) -> Message:
    """A vote's is said after the next question has been put, so it says what it is about."""
    if prompt.secret:
        return msg("{name} explains its vote: {reason}", name=name, reason=reason)
    return msg("{name} says: {reason}", name=name, reason=reason)
