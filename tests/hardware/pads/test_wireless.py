"""Pads on the Bluetooth bus, as evdev shows them."""

import os
import struct

import pytest
from evdev import ecodes

from hardware.pads.usb import devices
from tests.support.pads import BUZZ, HOST, NEXT, NO, YES, UsbFingers
from tests.support.tables import board


@pytest.fixture
def fingers(table, hub, tmp_path):
    """Five seats, asked for their sides. Pads 4 and 5 are on the second device."""
    fingers = UsbFingers(table, tmp_path, [plug(hub, 1), plug(hub, 2)])
    fingers.tap(HOST, NEXT)
    fingers.pair(range(6))
    fingers.tap(HOST, NO)
    fingers.wait(5)
    fingers.start()
    assert board(table)["asking"] == "side"
    return fingers


def plug(hub, number):
    gadget = hub.plug(number, f"Remote {number}", bus=ecodes.BUS_BLUETOOTH)
    gadget.send = lambda code, value: send_at(gadget, code, value, devices.time())
    return gadget


def send_at(gadget, code, value, when):
    """The kernel stamps each event with the time of day at which it happened."""
    stamp = divmod(int(when * 1e6), 10**6)
    os.write(gadget._kernel, struct.pack("llHHi", *stamp, ecodes.EV_KEY, code, value))


def test_a_pad_that_sleeps_keeps_its_seat_and_its_waking_press_answers_nothing(table, hub, fingers):
    hub.unplug(fingers.sets[1])
    fingers.wait(0.1)
    assert "out of range: pad 4 and pad 5" in str(table.snapshot.machine.troubles["pads"])
    fingers.sets[1] = plug(hub, 2)
    fingers.wait(0.5)
    fingers.tap(4, YES)
    assert (board(table)["answers_in"], table.snapshot.machine.troubles) == (0, {})
    assert fingers.said[-1] == "Awake again: pad 4 and pad 5. Press once more."
    fingers.wait(1)
    fingers.tap(4, YES)
    assert board(table)["waiting_for"] == [1, 2, 3, 5]


@pytest.mark.parametrize("late", [1.5, 5, 40])
@pytest.mark.parametrize(("pressed_after", "answers"), [(0, 0), (0.9, 0), (1.4, 1)])
def test_a_press_that_is_read_late_is_judged_by_when_it_was_made(
    table, hub, fingers, monkeypatch, late, pressed_after, answers
):
    monkeypatch.setattr(devices, "time", lambda: 1e9 + table.clock())
    hub.unplug(fingers.sets[1])
    fingers.wait(0.1)
    gadget = plug(hub, 2)
    fingers.wait(0.5)
    for value in (1, 0):
        send_at(gadget, BUZZ[YES], value, devices.time() + pressed_after)
    fingers.wait(late)
    fingers.wait(0.1)
    assert board(table)["answers_in"] == answers


def test_a_hold_acts_when_it_is_let_go(table, fingers):
    fingers.down(HOST, NEXT)
    fingers.wait(1.5)
    assert table.snapshot.overlay is None
    fingers.up(HOST, NEXT)
    fingers.wait(0.05)
    assert str(table.snapshot.overlay.title).startswith("Menu")


def test_a_wireless_pad_can_call_the_menu(table, fingers):
    fingers.call_menu(2)
    assert str(table.snapshot.overlay.title).startswith("Menu")


@pytest.mark.parametrize("how", ["released by the kernel", "taken away", "released much later"])
def test_a_lost_release_is_never_a_hold(table, hub, fingers, how):
    fingers.down(HOST, NEXT)
    fingers.wait(2)
    if how == "released by the kernel":
        fingers.sets[0].lose_link(BUZZ[0])
    elif how == "taken away":
        hub.unplug(fingers.sets[0])
    else:
        fingers.wait(20)
        fingers.up(HOST, NEXT)
    for _ in range(2):
        fingers.wait(2)
        assert table.snapshot.overlay is None
