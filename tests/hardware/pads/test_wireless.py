"""Pads on the Bluetooth bus, as evdev shows them, and pairing through a stand-in bluetoothctl."""

import os

import pytest
from evdev import ecodes

from companion.script import WrongMoment
from companion.table.errors import NotAllowed
from companion.table.state.evening import HOST_PAD
from companion.table.state.snapshot import Radio
from hardware.pads import bluetooth
from tests.support.pads import BUZZ, HOST, NEXT, NO, YES, UsbFingers
from tests.support.tables import board, seat


@pytest.fixture
def fingers(table, hub, tmp_path):
    """Five seats, asked for their sides. Pads 4 and 5 are on the second device."""
    fingers = UsbFingers(table, tmp_path, [plug(hub, 1), plug(hub, 2)])
    fingers.tap(HOST, NEXT)
    fingers.pair(range(6))
    fingers.tap(HOST, NO)
    fingers.start()
    assert board(table)["asking"] == "side"
    return fingers


def plug(hub, number):
    return hub.plug(number, f"Remote {number}", bus=ecodes.BUS_BLUETOOTH)


def test_a_pad_that_sleeps_keeps_its_seat_and_its_waking_press_answers_nothing(table, hub, fingers):
    hub.unplug(fingers.sets[1])
    fingers.wait(0.1)
    assert "out of range: pad 4 and pad 5" in str(table.snapshot.troubles["pads"])
    fingers.sets[1] = plug(hub, 2)
    fingers.wait(0.5)
    fingers.tap(4, YES)
    assert (board(table)["answers_in"], table.snapshot.troubles) == (0, {})
    assert fingers.said[-1] == "Awake again: pad 4 and pad 5. Press once more."
    fingers.wait(1)
    fingers.tap(4, YES)
    assert board(table)["waiting_for"] == [1, 2, 3, 5]


def test_a_hold_acts_when_it_is_let_go(table, fingers):
    fingers.down(HOST, NEXT)
    fingers.wait(1.5)
    assert table.snapshot.overlay is None
    fingers.up(HOST, NEXT)
    fingers.wait(0.05)
    assert str(table.snapshot.overlay.title).startswith("Menu")


def test_both_buttons_held_open_the_menu_when_they_are_let_go(table, fingers):
    fingers.squeeze(2)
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


BLUETOOTHCTL = """#!/bin/sh
echo "$*" >> "${0%/*}/calls"
case "$*" in
devices) printf 'Device 00:00:00:00:00:0%s Thing\\n' 1 2 3 4 ;;
"info "*1) printf '\\tIcon: input-gaming\\n\\tPaired: no\\n' ;;
"info "*2) printf '\\tName: Icon: input-gaming\\n\\tIcon: audio-card\\n\\tPaired: no\\n' ;;
"info "*3) printf '\\tIcon: input-keyboard\\n\\tPaired: yes\\n' ;;
"info "*4) printf '\\tUUID: Human Interface Device (1812)\\n\\tPaired: no\\n' ;;
"connect "*4) exit 1 ;;
esac
"""


def test_a_search_pairs_only_new_devices_with_keys(table, tmp_path, monkeypatch):
    (tool := tmp_path / "bluetoothctl").write_text(BLUETOOTHCTL)
    tool.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    table.status.set_radio(Radio.IDLE)
    table.devices.search_for_pads(HOST_PAD)
    bluetooth.search(table)
    calls = (tmp_path / "calls").read_text().replace("00:00:00:00:00:0", "").splitlines()
    changes = [call for call in calls if call.startswith(("pair ", "trust", "connect", "remove"))]
    assert changes == [
        "pair 1",
        "trust 1",
        "connect 1",
        "pair 4",
        "trust 4",
        "connect 4",
        "remove 4",
    ]
    assert (calls[-1], table.snapshot.radio) == ("pairable off", Radio.IDLE)
    assert str(table.snapshot.notice).startswith("Paired one device.")


def test_only_the_host_searches_and_only_between_games(table):
    host, guest, *_ = seat(table)
    table.status.set_radio(Radio.IDLE)
    with pytest.raises(NotAllowed):
        table.devices.search_for_pads(guest)
    table.play.start(host)
    with pytest.raises(WrongMoment):
        table.devices.search_for_pads(host)
