"""The installer, over an old release that has a game in play."""

import pytest

from tests.appliance.clips import PHONES
from tests.appliance.table import Table

pytestmark = pytest.mark.xdist_group("restarts")

CURRENT = "readlink /opt/resistance-companion/current"
SERVE = "/root/project/companion/cli/serve.py"


@pytest.fixture(scope="module")
def table(booted, disks):
    with booted(disks / "old.img", "upgrade") as machine:
        table = Table(machine)
        table.join(PHONES[:5])
        table.start(roles="dealt", night=False)
        table.play_to_the_vote_on([1, 2])
        table.answer(table.tokens[0], "reject")
        table.answer(table.tokens[1], "approve")
        machine.copy_project()
        yield table


def game(table):
    """What each seat has been dealt and asked, and whether it has answered."""
    views = map(table.view, table.tokens)
    return [(v["secrets"]["side"], v["prompt"]["id"], v["prompt"]["answered"]) for v in views]


def test_an_upgrade_from_3abc822_keeps_the_game_in_play(table):
    machine = table.machine
    before, old = game(table), machine.shell(CURRENT)
    status, output = machine.install()
    assert status == 0, output
    new = machine.shell(CURRENT)
    assert new != old
    assert new in machine.shell(f"cat /proc/{machine.service('MainPID')}/cmdline")
    assert game(table) == before


def test_a_release_that_cannot_start_is_rolled_back_and_the_game_goes_on(table):
    machine = table.machine
    before, working = game(table), machine.shell(CURRENT)
    # It builds, and tells its version: only starting it shows the fault.
    machine.shell(f"sed -i 's/^    stop = stop_on_signals()/    raise SystemExit(3)/' {SERVE}")
    machine.shell(f"grep -q SystemExit {SERVE}")
    status, output = machine.install()
    assert status == 1
    assert "the old one is running again" in output
    assert machine.shell(CURRENT) == working
    assert game(table) == before
    for token in table.tokens[2:]:
        table.answer(token, "approve")
    table.wait_for("card")
    assert table.board()["last_vote"]["approved_by"] == [2, 3, 4, 5]
