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
HOLD_SECONDS = 1

PadButton = tuple[int, int]
"""A pad's number, and 0 for its Yes or 1 for its No."""
BACK: PadButton = (0, 1)


@dataclass(frozen=True)
class TrialPicture(Overlay):
    pass


@dataclass(frozen=True)
class ButtonTest(Overlay):
    on_a_page: bool = False
    wired: tuple[int, ...] = ()
    down: frozenset[PadButton] = frozenset()
    tried: frozenset[PadButton] = frozenset()
    idle_at: float = 0
    """When a test from the pads' menu ends, unless Back is held."""


def is_overtaken(now: Snapshot) -> bool:
    """Whether a trial is up that must give way, since a game or the narrator has the table."""
    return isinstance(now.overlay, ButtonTest | TrialPicture) and is_busy(now)


def is_busy(now: Snapshot) -> bool:
    return now.in_game or now.pause is not None


def button_test(now: Snapshot) -> ButtonTest | None:
    """Never in a game, where it would show every vote and card."""
    return now.overlay if isinstance(now.overlay, ButtonTest) and not is_busy(now) else None


def is_picture_up(now: Snapshot) -> bool:
    return isinstance(now.overlay, TrialPicture) and not is_busy(now)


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
            ask = msg("Press each button.")
            hint = None if on_a_page else msg("To end, hold Back on the host pad.")
            until = self._writer.clock() + (ON_A_PAGE_SECONDS if on_a_page else ON_PADS_SECONDS)
            test = ButtonTest(msg("Button test"), ask, hint, False, until, on_a_page, wired)
            begin(change, replace(test, idle_at=until))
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
            if button_test(now) or is_picture_up(now):
                change.set(overlay=None)

    def hear(self, button: PadButton, down: bool, called: Message) -> None:
        with self._writer.change() as (now, change):
            if not (test := button_test(now)):
                return
            clock = self._writer.clock()
            if down:
                # Only a new button earns more time, or a faulty one could hold the pads for ever.
                if button not in test.tried:
                    test = replace(test, idle_at=clock + ON_PADS_SECONDS)
                test = replace(test, text=called, tried=test.tried | {button})
                change.say(Aside(called))
            test = replace(test, down=test.down | {button} if down else test.down - {button})
            if not test.on_a_page:
                held = BACK in test.down
                ends = min(test.deadline, clock + HOLD_SECONDS) if held else test.idle_at
                test = replace(test, deadline=ends)
            change.set(overlay=test)


def begin(change: Change, trial: Overlay) -> None:
    if change.now.in_game:
        raise WrongMoment(msg("Tests wait until the game is over."))
    if change.now.pause:
        raise WrongMoment(msg("The narrator is speaking."))
    change.set(overlay=trial)
