"""The button test and the test picture. Neither is ever part of a game."""

from dataclasses import dataclass, replace

from companion.messages import Message, msg, sentences
from companion.script import WrongMoment
from companion.table.change import Change
from companion.table.cues import Aside, Overlay
from companion.table.seating.evening import Actor
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer

PICTURE_SECONDS = 10
ON_PADS_SECONDS = 20
"""How long a test from the pads' menu waits for a button that has not yet been tried."""
ON_A_PAGE_SECONDS = 6
"""How long a page's test outlives that page."""

PadButton = tuple[int, int]
"""A pad's number, and 0 for its Yes or 1 for its No."""


@dataclass(frozen=True)
class TrialPicture(Overlay):
    pass


@dataclass(frozen=True)
class ButtonTest(Overlay):
    on_a_page: bool = False
    wired: tuple[int, ...] = ()
    down: frozenset[PadButton] = frozenset()
    tried: frozenset[PadButton] = frozenset()


def is_overtaken(now: Snapshot) -> bool:
    """Whether a trial is up that must give way, since a game or the narrator has the table."""
    return isinstance(now.overlay, ButtonTest | TrialPicture) and is_busy(now)


def is_busy(now: Snapshot) -> bool:
    return now.in_game or now.pause is not None


def button_test(now: Snapshot) -> ButtonTest | None:
    """Never in a game, where it would show every vote and card."""
    return now.overlay if isinstance(now.overlay, ButtonTest) and not is_busy(now) else None


class Trials:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def show_picture(self, by: Actor) -> None:
        with self._writer.for_host(by) as (_, change):
            text, hint = msg("If you can read this, it works."), msg("This edge is the bottom.")
            until = self._writer.clock() + PICTURE_SECONDS
            begin(change, TrialPicture(msg("Test picture"), text, hint, deadline=until))

    def test_buttons(self, by: Actor, on_a_page: bool = False, wired: tuple[int, ...] = ()) -> None:
        with self._writer.for_host(by) as (_, change):
            ask, hint = msg("Press each button."), None if on_a_page else msg("It ends by itself.")
            until = self._writer.clock() + (ON_A_PAGE_SECONDS if on_a_page else ON_PADS_SECONDS)
            begin(change, ButtonTest(msg("Button test"), ask, hint, False, until, on_a_page, wired))
            change.say(Aside(sentences(ask, hint)))

    def keep_testing(self) -> bool:
        """The page is still open. False if its test has ended."""
        with self._writer.change() as (now, change):
            if not (test := button_test(now)) or not test.on_a_page:
                return False
            change.set(overlay=replace(test, deadline=self._writer.clock() + ON_A_PAGE_SECONDS))
            return True

    def stop_testing(self) -> None:
        with self._writer.change() as (now, change):
            if button_test(now):
                change.set(overlay=None)

    def hear(self, button: PadButton, down: bool, called: Message) -> None:
        with self._writer.change() as (now, change):
            if not (test := button_test(now)):
                return
            if not down:
                change.set(overlay=replace(test, down=test.down - {button}))
                return
            # Only a new button earns more time, or a faulty one could hold the pads for ever.
            if not test.on_a_page and button not in test.tried:
                test = replace(test, deadline=self._writer.clock() + ON_PADS_SECONDS)
            test = replace(
                test, text=called, down=test.down | {button}, tried=test.tried | {button}
            )
            change.set(overlay=test)
            change.say(Aside(called))


def begin(change: Change, trial: Overlay) -> None:
    if change.now.in_game:
        raise WrongMoment(msg("Tests wait until the game is over."))
    if change.now.pause:
        raise WrongMoment(msg("The narrator is speaking."))
    change.set(overlay=trial)
