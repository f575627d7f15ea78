"""Fingers on the real pad code, through gpiozero's mock pins."""

from gpiozero.pins.mock import MockFactory

from companion.table.cues import Aside, Notice
from hardware.pads import DEFAULT_WIRING, Pads

HOST = 0
YES = NEXT = 0
NO = BACK = 1


class Fingers:
    """Stands in for the pads' thread too: whatever it does has taken effect when it returns."""

    def __init__(self, table, factory=None):
        self.table = table
        self.factory = factory or MockFactory()
        self.pads = Pads(table)
        self.pads.connect_gpio(self.factory, DEFAULT_WIRING)
        self.heard = []
        table.listen(lambda cue: self.heard.extend(cue.events))

    @property
    def said(self):
        return [event.text for event in self.heard if isinstance(event, Aside | Notice)]

    def pin(self, pad, key):
        return self.factory.pin(DEFAULT_WIRING[pad][key])

    def wait(self, seconds):
        self.table.clock.advance(seconds)
        self.pads.catch_up()

    def down(self, pad, key):
        self.pin(pad, key).drive_low()
        self.pads.catch_up()

    def up(self, pad, key):
        self.pin(pad, key).drive_high()
        self.pads.catch_up()

    def flick(self, pad, key):
        """Down and up in no time, and left in the queue."""
        self.pin(pad, key).drive_low()
        self.pin(pad, key).drive_high()

    def tap(self, pad, key):
        self.flick(pad, key)
        self.wait(0.05)

    def hold(self, pad, key):
        self.down(pad, key)
        self.wait(1)
        self.up(pad, key)
        self.wait(0.05)

    def start(self, players=5):
        for pad in range(1, players + 1):
            self.tap(pad, YES)
        self.tap(HOST, NEXT)
