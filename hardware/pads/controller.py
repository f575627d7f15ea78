"""What a button means at each moment. It knows prompts, not games."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import inf

from companion.match.scene import Prompt
from companion.messages import msg, sentences
from companion.script import Refused
from companion.table import Table
from companion.table.cues import Notice, Overlay
from companion.table.play.pad_hints import marking_wanted, seating_hint
from companion.table.play.playing import Draft
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from companion.table.seating.naming import introduction
from companion.table.snapshot import Snapshot
from hardware.pads.answers import Answers, Choices, fits_two_buttons
from hardware.pads.buttons import Button, Edge, Key
from hardware.pads.claims import PadClaims
from hardware.pads.gestures import Action, Meaning
from hardware.pads.host import HostPad, UndoOffer
from hardware.pads.host_menu import HostMenu
from hardware.pads.marking import MarkingPages
from hardware.pads.menu import Menu
from hardware.pads.replies import Replies
from hardware.pads.spares import Spares
from hardware.pads.suspects import SuspectsRound

TOO_EARLY = 0.3
"""A press this soon after a prompt opens was meant for whatever came before."""
GLIMPSE = 4
COME_BACK = msg("Press yes to come back.")
LESSON = msg("To learn the game first, press back.")


class Controller:
    def __init__(
        self, table: Table, replies: Replies, names: Mapping[int, str], wake: Action
    ) -> None:
        self._table = table
        self._replies = replies
        self._names = names
        self._glimpsed: tuple[str, float] | None = None
        self._choices = Choices(table)
        self._spares = Spares(table, replies)
        self._undo = UndoOffer(table, replies)
        self._host = HostPad(
            table, replies, self._undo, lambda: self._open_menu(HOST_PAD), self._open_marking
        )
        self.answers = Answers(table)
        self.menu = Menu(table, replies)
        self._claims = PadClaims(table, replies, self.menu, wake)
        self._suspects = SuspectsRound(table, replies)
        self.host_menu = HostMenu(table, replies, self._spares, self._claims, self._suspects)
        self.timed = self.menu, self._undo, self._spares, self._claims, self._suspects

    def meaning(self, edge: Edge) -> Meaning | None:
        """Of a button that has just gone down."""
        pad, pairing = edge.button.pad, self.host_menu.pairing
        self._replies.give_way(pad)
        self.menu.close_if_overtaken()
        if meaning := self._undo.meaning(edge):
            return meaning
        if pairing and (meaning := pairing.meaning(edge)):
            return meaning
        if pad == self.menu.pad and not edge.then.night:
            return self.menu.meaning(edge.button)
        if meaning := self._suspects.meaning(edge) or self._spares.meaning(edge):
            return meaning
        if pad != HOST_PAD:
            return self._refusing_quietly(pad, self._claims.meaning(edge, self._for_seat(edge)))
        if self.menu.pad and not edge.then.night:
            return Meaning(self.menu.close)  # The host pad works after all.
        return self._host.meaning(edge, self._lent(edge))

    def call_menu(self, pad: Pad) -> None:
        """The way in for any pad, should the host's be dead. A host who is busy is left alone."""
        now = self._table.snapshot
        if now.night and now.pause and now.pause.script:
            self._table.narration.end_reading(HOST_PAD)
        elif self.menu.pad != HOST_PAD and self._undo.due == inf:
            self._open_menu(pad)

    def ask_to_let_go(self, pad: Pad) -> None:
        """A player's idle hand is not answered, nor is anyone while eyes are closed."""
        now = self._table.snapshot
        choosing = now.draft and now.draft.chooser in now.evening.seats_of(pad)
        if choosing or pad in (HOST_PAD, self.menu.pad):
            self._replies.speak(msg("Now let go."))

    def _refusing_quietly(self, pad: Pad, meaning: Meaning | None) -> Meaning | None:
        """A player's refusal must not cover what the host is doing."""

        def attempt(act: Action) -> None:
            try:
                act()
            except Refused as refusal:
                self._replies.refuse(pad, refusal.message)

        if meaning is None:
            return None
        return Meaning(
            partial(attempt, meaning.tap), meaning.hold and partial(attempt, meaning.hold)
        )

    def _open_menu(self, pad: Pad) -> None:
        if not self._table.snapshot.night:
            self.menu.open(pad, self.host_menu.page)

    def _open_marking(self) -> None:
        if marking_wanted(self._table.snapshot):
            self.menu.open(HOST_PAD, MarkingPages(self._table).first())

    def _lent(self, edge: Edge) -> Meaning | None:
        if (pad := self._spares.borrower) is None:
            return None
        return self._for_seat(replace(edge, button=Button(pad, edge.button.key)))

    def _for_seat(self, edge: Edge) -> Meaning | None:
        pad, then, draft = edge.button.pad, edge.then, self._draft(edge)
        if is_early(edge):
            return None
        if then.seating.roll_call is not None:
            names = [then.evening.player(seat).name for seat in then.evening.seats_of(pad)]
            if names:
                return Meaning(lambda: self._table.lobby.answer_roll(pad, names[0]))
        if not then.in_game:
            return None if self._table.snapshot.in_game else self._between_games(edge)
        seat = next(iter(then.evening.seats_of(pad)), None)
        if seat is None:
            wants_in = edge.button.key is Key.YES and not then.night
            return Meaning(lambda: None, hold=lambda: self._deal_in(pad)) if wants_in else None
        if then.draft:
            owns = draft and draft.chooser == seat
            return self._choices.meaning(edge.button, draft) if draft and owns else None
        prompt = then.prompt(seat)
        if (
            prompt
            and prompt.glimpse
            and then.glimpsing == seat
            and glimpse_key(then, prompt) != self._glimpsed
        ):
            return Meaning(lambda: self._show_glimpse(prompt))
        if prompt and fits_two_buttons(prompt):
            return Meaning(lambda: self.answers.press(edge, seat, prompt))
        return None

    def _show_glimpse(self, prompt: Prompt) -> None:
        """The one secret that the display ever shows, and only when its owner asks."""
        with self._table.atomically() as now:
            if (
                prompt.glimpse
                and now.glimpsing
                and now.prompt(now.glimpsing) == prompt
                and not (now.paused_by_host or now.pause)
            ):
                seen = now.game.glossary(now.effective_setup.options)[prompt.glimpse.lower()]
                until = self._table.clock() + GLIMPSE
                self._table.presenter.show_overlay(
                    Overlay(seen.title, hint=msg("Press Yes again"), deadline=until)
                )
                self._glimpsed = glimpse_key(now, prompt)

    def _draft(self, edge: Edge) -> Draft | None:
        """The choice that was open at the press, as the presses queued ahead of it have left it."""
        then, now = edge.then.draft, self._table.snapshot.draft
        return now if then and now and then.prompt.id == now.prompt.id else None

    def _between_games(self, edge: Edge) -> Meaning | None:
        pad, here = edge.button.pad, edge.then.evening.holders(edge.button.pad)
        if here and edge.then.pause:
            return None  # A stray press must not talk over the lesson or the unmasking.
        if edge.button.key is Key.YES:
            return Meaning(lambda: self._sit(pad), partial(self._sit_out, pad) if here else None)
        if not here:
            return Meaning(lambda: self._replies.say(msg("Press yes to sit.")))
        how = sentences(msg("To leave the table, hold no."), msg("To sit one out, hold yes."))
        return Meaning(lambda: self._replies.say(how), hold=lambda: self._stand(pad))

    def _join(self, pad: Pad) -> str:
        """Whoever has that pad wants to play. Returns their name."""
        self._table.lobby.sit(pad, self._names.get(pad.number))
        (player,) = self._table.snapshot.evening.holders(pad)
        self._table.latecomers.sit_out(pad, player.name, on=False)
        return player.name

    def _deal_in(self, pad: Pad) -> None:
        name = self._join(pad)
        self._replies.say(introduction(self._table.snapshot, name))

    def _sit(self, pad: Pad) -> None:
        name = self._join(pad)
        with self._table.atomically() as now:
            first_game = now.past.last_finished is None and not now.playing
            lesson = LESSON if first_game and len(now.players) == now.next_game.players[0] else None
            self._replies.say(sentences(introduction(now, name), seating_hint(now), lesson))

    def _sit_out(self, pad: Pad) -> None:
        for player in self._table.snapshot.evening.holders(pad):
            self._table.latecomers.sit_out(pad, player.name)
            out = msg("{name} sits this one out.", name=player.name)
            self._replies.say(sentences(out, COME_BACK))

    def _stand(self, pad: Pad) -> None:
        for player in self._table.snapshot.evening.holders(pad):
            self._table.lobby.stand(pad)
            left = msg("{name} has left.", name=player.name)
            self._table.presenter.say(Notice(sentences(left, COME_BACK), lasting=False))


def glimpse_key(now: Snapshot, prompt: Prompt) -> tuple[str, float]:
    """Differs each time that the table is told to close its eyes, as after a pause."""
    return prompt.id, now.playing.last_activity_at if now.playing else 0


def is_early(edge: Edge) -> bool:
    playing = edge.then.playing
    if playing is None:
        return False
    hasty = edge.then.pace is not Pace.INSTANT and edge.at < playing.opened_at + TOO_EARLY
    return hasty or edge.at < playing.deaf_until
