import sys
import threading
from contextlib import closing

import pytest
from gpiozero.pins.mock import MockFactory

from companion.table.machine.trials import button_test
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from hardware.pads import DEFAULT_WIRING
from hardware.pads.replies import GLANCE
from tests.support.pads import BACK, HOST, KEYBOARD, YES, UsbFingers, play_to_rematch


@pytest.fixture
def paired(open_table, hub, tmp_path):
    sets = [hub.plug(socket) for socket in range(3)]
    fingers = UsbFingers(open_table(Pace.QUICK, seed=1), tmp_path, sets)
    fingers.tap(HOST, YES)
    fingers.pair(range(11))
    return fingers


def test_ten_pair_and_play_from_lobby_to_rematch(paired):
    assert paired.found == ["Buzz"] * 3
    assert "Pad 1, press Yes." in paired.said
    paired.wait(GLANCE)
    play_to_rematch(paired)


def test_in_the_button_test_a_press_takes_no_seat(paired):
    paired.table.trials.test_buttons(HOST_PAD)
    paired.tap(9, YES)
    assert button_test(paired.table.snapshot).tried == {(9, YES)}
    assert not paired.table.snapshot.evening.players


def test_in_the_button_test_a_strange_set_starts_no_pairing(table, hub, tmp_path):
    fingers = UsbFingers(table, tmp_path, [hub.plug(0)])
    table.trials.test_buttons(HOST_PAD)
    fingers.tap(HOST, YES)
    assert button_test(table.snapshot)


def test_a_set_is_missed_and_known_again_in_another_socket(paired, hub):
    hub.unplug(paired.sets[2])
    paired.wait(2)
    assert "pad 8, pad 9 and pad 10" in str(paired.table.snapshot.machine.troubles["pads"])
    paired.sets[2] = hub.plug(7)
    paired.wait(2)
    paired.tap(9, YES)
    assert (paired.table.snapshot.evening.names, paired.table.snapshot.machine.troubles) == (
        ("Pad 9",),
        {},
    )


@pytest.mark.parametrize("damage", [b"", b"\xff\0", b"{}", b"[1]", b'[{"pad": 1}]'])
def test_the_pairing_outlives_a_restart_and_a_damaged_file(paired, open_table, tmp_path, damage):
    paired.pads.close()
    (tmp_path / "usb-pads.json").write_bytes(damage)
    fingers = UsbFingers(open_table(), tmp_path, paired.sets)
    fingers.tap(6, YES)
    assert fingers.table.snapshot.evening.names == ("Pad 6",)


def test_a_keyboard_is_paired_only_if_plugged_in_afresh_and_squeezed(table, hub, tmp_path):
    own = hub.plug(1, "Keyboard", KEYBOARD)
    fingers = UsbFingers(table, tmp_path, [own])
    fingers.squeeze(HOST)
    fingers.sets = [encoder := hub.plug(2, "Encoder", KEYBOARD)]
    fingers.wait(2)
    fingers.pair([HOST])
    assert (fingers.found, fingers.said, encoder.grabbed) == ([], [], False)
    fingers.squeeze(HOST)
    fingers.pair([HOST, 1])
    fingers.tap(HOST, BACK)
    fingers.tap(1, YES)
    assert (table.snapshot.evening.names, encoder.grabbed, own.grabbed) == (("Pad 1",), True, False)


def test_without_evdev_there_are_no_usb_pads(fingers, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "evdev", None)
    assert fingers.pads.connect_usb(tmp_path) == []


def test_typing_during_pairing_pairs_nothing(table, hub, tmp_path):
    fingers = UsbFingers(table, tmp_path, [hub.plug(1)])
    keyboard = hub.plug(2, "Keyboard", KEYBOARD)
    fingers.wait(2)
    fingers.tap(HOST, YES)
    fingers.sets = [keyboard]
    fingers.pair([HOST])
    assert (str(table.snapshot.overlay.text), keyboard.grabbed) == ("Host, press Next.", False)


def test_pairing_afresh_loses_no_press(paired):
    paired.menu("Seats and pads", "Pair USB pads", "Pair them all afresh", "Yes")
    paired.pair([HOST])
    paired.tap(HOST, YES)
    assert str(paired.table.snapshot.overlay.text) == "Pad 2, press Yes."


def test_the_pads_own_threads_read_the_keys(paired):
    thread = threading.Thread(target=paired.pads.run)
    thread.start()
    table, gadget = paired.table, paired.sets[0]
    gadget.send(gadget.keys[5], 1)
    for _ in range(10):
        if not (now := table.snapshot).evening.names:
            table.wait(now, timeout=1)
    paired.pads.close()
    thread.join()
    assert table.snapshot.evening.names == ("Pad 1",)


@pytest.mark.parametrize(("assumed", "seated"), [(True, ("Pad 1", "Pad 2")), (False, ("Pad 1",))])
def test_pins_that_are_only_assumed_leave_pads_free_to_pair(table, hub, tmp_path, assumed, seated):
    fingers, pins = UsbFingers(table, tmp_path, [hub.plug(1)]), MockFactory()
    with closing(fingers.pads):
        fingers.pads.connect_gpio(pins, assumed=assumed)
        wired = pins.pin(DEFAULT_WIRING[1][YES])
        wired.drive_low()
        wired.drive_high()
        fingers.wait(1)
        fingers.tap(HOST, YES)
        fingers.pair([HOST, 2])
        fingers.tap(HOST, BACK)
        fingers.tap(2, YES)
    assert table.snapshot.evening.names == seated
