"""A table of ten with wired pads and an OLED, whose plug is then pulled again and again."""

import re

import pytest

from hardware.pads.buttons import DEFAULT_WIRING
from tests.appliance import radios
from tests.appliance.clips import PHONES
from tests.appliance.machine import decoded
from tests.appliance.table import Table
from tests.support.display import shows

pytestmark = pytest.mark.xdist_group("restarts")

PRESS, SPIKE, FILTER = 0.15, 0.001, 0.005
SEATS = {1: 7, 2: 8, 3: 9, 4: 10}
"""Each pad's, after the six phones."""
VOTES = ("approve", "reject", "approve", "approve", "reject")
YES, NO = 0, 1
PYTHON = "cd /tmp; /opt/resistance-companion/current/bin/python"


@pytest.fixture(scope="module")
def table(booted):
    with booted("wired") as machine:
        yield Table.of(machine)


def press(table, pad, key, done):
    def pressed():
        table.machine.ask("pulse", DEFAULT_WIRING[pad][key], PRESS)
        table.machine.sleep(1.5)
        return done()

    table.until(pressed, f"pad {pad}", 60)


def test_the_installed_service_is_unprivileged_and_sandboxed(table):
    status = table.machine.shell(f"cat /proc/{table.machine.service('MainPID')}/status")
    facts = dict(re.findall(r"(\w+):\s+(\S+)", status))
    assert facts["Uid"] != "0"
    assert (facts["NoNewPrivs"], facts["Seccomp"]) == ("1", "2")
    assert int(facts["CapBnd"], 16) == 1 << 10  # CAP_NET_BIND_SERVICE


def test_lgpio_takes_presses_from_gpio_sim(table):
    table.join(PHONES)
    for pad, seat in SEATS.items():
        press(table, pad, YES, lambda seat=seat: len(table.view()["players"]) == seat)
    table.start()
    table.wait_for("ready")
    for pad in SEATS:
        press(table, pad, YES, lambda pad=pad: table.board()["answers_in"] == pad)
    table.play_to_the_vote_on([1, 2, 3])


def test_a_spike_on_a_pin_is_no_vote_and_a_press_is(table):
    machine = table.machine
    table.until(
        lambda: machine.shell(f"{PYTHON} /mnt/edges.py {SPIKE}") == "2", "a spike to be seen"
    )
    # A busy host can stretch a spike into a press. Such a pad proves nothing, so is left out.
    spiked = set()
    for pad in SEATS:
        lengths = [machine.ask("pulse", pin, SPIKE) for pin in DEFAULT_WIRING[pad]]
        if max(lengths) < FILTER:
            spiked.add(pad)
        table.machine.sleep(0.5)
    table.machine.sleep(3)
    assert spiked, "The host was too busy to make a spike."
    assert {SEATS[pad] for pad in spiked} <= set(table.board()["waiting_for"])
    for pad in SEATS:
        press(table, pad, NO, lambda pad=pad: SEATS[pad] not in table.board()["waiting_for"])


def test_the_service_draws_the_vote_on_the_i2c_bus(table):
    table.until(lambda: shows(table.machine.oled(), "4/10 voted"), "the count on the display")


def test_the_oled_driver_draws_on_i2c_stub(table):
    table.machine.shell("modprobe i2c-stub chip_addr=0x3c; udevadm settle")
    trace = table.machine.shell(f"{PYTHON} /mnt/stub_oled.py Spies")
    blocks = re.findall(r"a=03c .*c=40 I2C_BLOCK_DATA l=33 \[20-([-0-9a-f]+)\]", trace)
    assert shows(decoded(bytes.fromhex("".join(blocks).replace("-", ""))), "Spies")


def test_five_power_cuts_in_mid_vote_lose_no_acknowledged_answer(table):
    machine = table.machine
    machine.install_by_hand("--hotspot")  # For the next check, which needs a new boot.
    machine.shell("sync")
    for seat, vote in enumerate(VOTES, 1):
        table.answer(table.tokens[seat - 1], vote)
        machine.cut_power()
        machine.power_on()
        machine.wait_for_service()
        table.wait_for("vote")
        assert table.board()["waiting_for"] == list(range(seat + 1, 7))
    table.answer(table.tokens[5], "approve")
    assert table.until(lambda: table.board()["last_vote"], "the result")["approved_by"] == [
        1,
        3,
        4,
        6,
    ]


def test_a_hotspot_that_was_asked_for_rises_without_the_fallback(table):
    radios.join_hotspot(table.machine)
    assert "fell back" not in table.machine.shell("journalctl --boot")
    table.owner, table.host = "phone", radios.HOTSPOT_ADDRESS
    assert "Ann" in table.page("/", table.tokens[0])
