"""Pairing through the real bluetoothctl, with a stand-in for the daemon behind it."""

import pytest

from companion.script import WrongMoment
from companion.table.faults import NotAllowed
from companion.table.machine.state import Radio
from companion.table.seating.evening import HOST_PAD
from hardware.pads import bluetooth
from tests.support.bluez import bluez
from tests.support.tables import seat


@pytest.fixture
def radio(tmp_path, monkeypatch):
    monkeypatch.setattr(bluetooth, "SEARCH_SECONDS", 0.2)
    monkeypatch.setattr(bluetooth, "SECOND_LOOK_SECONDS", 0.2)
    with bluez(tmp_path, monkeypatch) as daemon:
        yield daemon


def search(table):
    table.status.set_radio(Radio.IDLE)
    table.devices.search_for_pads(HOST_PAD)
    bluetooth.search(table)
    assert table.snapshot.machine.radio is Radio.IDLE
    return str(table.snapshot.notice)


def works(device):
    return device.bond == "good" and device.trusted and device.connected


def test_low_energy_and_classic_pads_pair_and_nothing_else_does(table, radio):
    pads = radio.add(), radio.add(icon=None, shows_flags=True), radio.add(low_energy=False)
    speaker = radio.add(name="Icon: input-gaming", icon="audio-card")
    broken = radio.add(connects=False)
    assert search(table).startswith("Paired three devices.")
    assert all(map(works, pads))
    assert (speaker.bond, broken.bond, radio.switches["Pairable"]) == (None, None, False)
    assert (radio.agents, radio.scanners) == ({}, set())


@pytest.mark.parametrize("facts", [{}, {"shows_flags": True}, {"low_energy": False}])
def test_a_stale_bond_is_replaced_when_its_pad_is_in_pairing_mode(table, radio, facts):
    pad, sleeper = radio.add(bond="stale", **facts), radio.add(bond="good", awake_for=0)
    assert search(table).startswith("Paired one device.")
    assert works(pad)
    assert (sleeper.bond, sleeper.bonds_lost) == ("good", 0)


@pytest.mark.parametrize(
    "facts",
    [
        pytest.param({"awake_for": 0}, id="asleep"),
        pytest.param({"awake_for": 1}, id="falls asleep during the search"),
        pytest.param({"connected": True}, id="in use"),
        pytest.param({"connects": False, "shows_flags": True}, id="calls, and cannot connect"),
    ],
)
def test_a_good_bond_is_kept(table, radio, facts):
    pad = radio.add(bond="good", pairing_mode=False, **facts)
    assert search(table).startswith("No new pad was found.")
    assert (pad.bond, pad.bonds_lost) == ("good", 0)


def test_a_known_pad_that_is_awake_is_connected_with_the_bond_that_it_has(table, radio):
    pad = radio.add(bond="good", trusted=True)
    assert search(table).startswith("Paired one device.")
    assert (works(pad), pad.bonds_lost) == (True, 0)


def test_a_pad_that_another_programs_scan_once_heard_keeps_its_bond(table, radio):
    radio.scanners.add("the desktop's settings")
    pad = radio.add(bond="good", awake_for=0, heard=True)
    search(table)
    assert (pad.bond, pad.bonds_lost) == ("good", 0)


def test_a_blocked_radio_is_reported(table, radio):
    radio.blocked = True
    assert search(table).startswith("Bluetooth is not working.")


def test_only_the_host_searches_and_only_between_games(table):
    host, guest, *_ = seat(table)
    table.status.set_radio(Radio.IDLE)
    with pytest.raises(NotAllowed):
        table.devices.search_for_pads(guest)
    table.play.start(host)
    with pytest.raises(WrongMoment):
        table.devices.search_for_pads(host)
