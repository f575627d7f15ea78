"""Fingers on the real pad code, through gpiozero's mock pins or evdev's key events."""

import errno
import os
import struct
from types import SimpleNamespace

import evdev
from evdev import ecodes
from evdev.eventio import EventIO
from gpiozero.pins.mock import MockFactory

from companion.messages import ENGLISH
from companion.table.cues import Aside, Notice
from hardware.pads import DEFAULT_WIRING, Pads
from hardware.pads.host import TIME_TO_NOTICE
from tests.support.tables import board, end_pauses

HOST = 0
YES = NEXT = 0
NO = BACK = 1
EXPANSIONS = [
    (10, {"trapper": True, "defector": True, "votes": "open"}),
    (7, {"characters": ["resistance_reverser", "spy_reverser"], "plots": True}),
    (5, {"sergeant": True, "hunter": True}),
    (7, {"characters": ["resistance_rogue", "spy_rogue"]}),
    (10, {"hunter": True, "trapper": True, "characters": ["coordinator"]}),
    (8, {"hunter": True, "characters": ["dummy_agent"], "roles": "dealt"}),
]
"""Player counts and options that between them have every expansion's prompts and frames."""
COURT = [
    (7, {"characters": ["cleric", "trickster", "revealer"], "roles": "dealt"}),
    (5, {"characters": ["commander", "lovers"], "check_in": True}),
]
"""The same, for Avalon's further characters."""


class Fingers:
    """Stands in for the pads' thread too: whatever it does has taken effect when it returns."""

    def __init__(self, table, factory=None, wiring=DEFAULT_WIRING, **settings):
        self.table = table
        self.factory = factory or MockFactory()
        self.pads = Pads(table, **settings)
        self.pads.connect_gpio(self.factory, wiring)
        self.heard = []
        table.listen(lambda cue: self.heard.extend(cue.events))

    @property
    def said(self):
        """In English, with "{1}" for the name of seat 1."""
        return [ENGLISH.render(each, lambda seat: f"{{{seat}}}") for each in self.messages]

    @property
    def messages(self):
        return [event.text for event in self.heard if isinstance(event, Aside | Notice)]

    def pin(self, pad, key):
        return self.factory.pin(DEFAULT_WIRING[pad][key])

    def wait(self, seconds):
        self.table.clock.advance(seconds)
        self.pads.catch_up()
        self.table.play.end_corrections()
        with self.table.atomically() as now:
            if now.overlay and now.overlay.deadline <= self.table.clock():
                self.table.presenter.show_overlay(None)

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

    def call_menu(self, pad):
        self.down(pad, YES)
        self.wait(0.4)
        for _ in range(5):
            self.tap(pad, NO)
        self.wait(3)
        self.up(pad, YES)
        self.wait(0.05)

    def pick(self, pad, seats):
        """As the chooser, once round the table."""
        for _ in self.table.snapshot.draft.prompt.options:
            draft = self.table.snapshot.draft
            if (draft.cursor in seats) != (draft.cursor in draft.chosen):
                self.tap(pad, YES)
            self.tap(pad, NO)

    def squeeze(self, pad):
        self.down(pad, YES)
        self.down(pad, NO)
        self.wait(3)
        self.up(pad, YES)
        self.up(pad, NO)
        self.wait(0.05)

    def choose(self, *titles, pad=HOST):
        """In the open menu, tap on to each of these in turn, and hold."""
        for title in titles:
            passed = []
            while not (text := str(self.table.snapshot.overlay.text)).startswith(title):
                assert text not in passed, f"No {title} among {passed}"
                passed.append(text)
                self.tap(pad, NEXT)
            assert text in self.said[-1]
            self.hold(pad, NEXT)

    def menu(self, *titles):
        self.hold(HOST, NEXT)
        self.choose(*titles)

    def start(self, players=5):
        for pad in range(1, players + 1):
            self.tap(pad, YES)
        self.host(NEXT)

    def host(self, key):
        """A tap, once the host has had time to read the display."""
        self.wait(TIME_TO_NOTICE)
        self.tap(HOST, key)


BUZZ = range(ecodes.BTN_TRIGGER_HAPPY1, ecodes.BTN_TRIGGER_HAPPY1 + 20)
KEYBOARD = range(ecodes.KEY_ESC, ecodes.KEY_KPDOT + 1)


class Gadget(EventIO):
    """An input device whose events are the kernel's bytes in a pipe, read by evdev itself."""

    def __init__(self, path, name, keys, socket, bus):
        self.path, self.name, self.keys, self.uniq = path, name, list(keys), ""
        self.phys = f"usb-1.{socket}/input0"
        self.info = SimpleNamespace(bustype=bus, vendor=0x054C, product=2)
        self.fd, self._kernel = os.pipe2(os.O_NONBLOCK)
        self.grabbed = self.unplugged = False

    def capabilities(self):
        return {ecodes.EV_KEY: self.keys}

    def send(self, code, value):
        os.write(self._kernel, struct.pack("llHHi", 0, 0, ecodes.EV_KEY, code, value))

    def lose_link(self, *held):
        """As the kernel does, before it takes the device away."""
        for code in held:
            self.send(code, 0)
        os.write(self._kernel, struct.pack("llHHi", 0, 0, ecodes.EV_SYN, ecodes.SYN_REPORT, 1))

    def read(self):
        if self.unplugged:
            raise OSError(errno.ENODEV, "No such device")
        return super().read()

    def grab(self):
        self.grabbed = True

    def ungrab(self):
        self.grabbed = False

    def close(self):
        self.grabbed = False


class Hub:
    """Stands in for /dev/input."""

    def __init__(self, folder, monkeypatch):
        self._folder, self._made, self._plugged = folder, [], {}
        monkeypatch.setattr(evdev, "list_devices", lambda: list(self._plugged))
        monkeypatch.setattr(evdev, "InputDevice", self._plugged.__getitem__)

    def plug(self, socket, name="Buzz", keys=BUZZ, bus=ecodes.BUS_USB):
        path = self._folder / f"event{len(self._made)}"
        path.touch()
        self._plugged[str(path)] = gadget = Gadget(str(path), name, keys, socket, bus)
        self._made.append(gadget)
        return gadget

    def unplug(self, gadget):
        del self._plugged[gadget.path]
        gadget.unplugged = True
        gadget.send(0, 0)

    def close(self):
        for gadget in self._made:
            os.close(gadget.fd)
            os.close(gadget._kernel)


class UsbFingers(Fingers):
    """Four pads to a quiz set, the host's first."""

    def __init__(self, table, folder, sets):
        super().__init__(table, wiring={})
        self.sets = sets
        self.found = self.pads.connect_usb(folder)

    def pin(self, pad, key):
        def send(value):
            gadget = self.sets[pad // 4]
            gadget.send(gadget.keys[pad % 4 * 5 + key], value)
            self.pads.usb.poll(0)

        return SimpleNamespace(drive_low=lambda: send(1), drive_high=lambda: send(0))

    def wait(self, seconds):
        self.table.clock.advance(seconds)
        self.pads.usb.poll(0)
        super().wait(0)

    def pair(self, pads):
        for pad in pads:
            self.tap(pad, YES)
            self.tap(pad, NO)


def play_to_rematch(fingers):
    """Ten players, from an empty lobby. Nothing covers the game's frame on the way."""
    table = fingers.table

    def settle():
        fingers.wait(2)
        end_pauses(table)
        fingers.wait(1)
        assert table.snapshot.overlay is None

    fingers.start(10)
    settle()
    for pad in range(1, 11):
        fingers.tap(pad, NO if 0 < (pad - board(table)["leader"]) % 10 <= 4 else YES)
    for card in (YES, NO, YES, YES):
        settle()
        leader = board(table)["leader"]
        for _ in range(table.snapshot.draft.wanted):
            fingers.tap(leader, YES)
            fingers.tap(leader, NO)
        fingers.hold(leader, YES)
        settle()
        for pad in range(1, 11):
            fingers.flick(pad, YES if pad > 3 else NO)
        fingers.wait(0)
        settle()
        assert board(table)["last_vote"] == {"approve": 7, "reject": 3}
        for pad in board(table)["team"]:
            fingers.tap(pad, card)
    settle()
    assert board(table)["results"] == ["success", "fail", "success", "success", None]
    fingers.wait(3)
    fingers.tap(HOST, NEXT)
    assert (board(table)["asking"], board(table)["mission"]) == ("side", 1)
