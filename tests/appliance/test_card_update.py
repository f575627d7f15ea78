"""`companion card` on the card of an old release that has a game in play."""

import shutil

import pytest

from tests.appliance import radios
from tests.appliance.card import Card
from tests.appliance.clips import PHONES
from tests.appliance.first_boot import wait_for_note
from tests.appliance.table import Table

pytestmark = pytest.mark.xdist_group("restarts")

CURRENT = "readlink /opt/resistance-companion/current"
ETC = "/etc/resistance-companion"
SECRETS = f"cat {ETC}/settings.toml {ETC}/owner-code"
BACKUPS = "ls /var/lib/resistance-companion/backups"


@pytest.fixture(scope="module")
def table(machines, disks):
    # Too little memory for the natural voice, as on a Zero 2 W.
    with machines(disks / "old.img", "upgrade", megabytes=512) as machine:
        Card.from_the_imager(machine.card.image, added=(disks / "old-boot").iterdir())
        machine.power_on()
        table = Table.of(machine)
        table.join(PHONES[:5])
        table.start(roles="dealt", night=False)
        table.play_to_the_vote_on([1, 2])
        table.answer(table.tokens[0], "reject")
        machine.shell(f"sed -i 's/^# pad1_name = .*/pad1_name = \"Red\"/' {ETC}/settings.toml")
        machine.shell("cloud-init status --wait || true")
        yield table


@pytest.fixture
def broken_laptop(laptop, tmp_path):
    """Its release builds, opens the journal and migrates it. Only then does it fail."""
    shutil.copytree(laptop, tmp_path, dirs_exist_ok=True)
    serve = tmp_path / "companion/cli/serve.py"
    assert "  notify_ready()" in serve.read_text()
    serve.write_text(serve.read_text().replace("  notify_ready()", "  raise SystemExit(3)"))
    return tmp_path


def game(table):
    """What each seat has been dealt and asked, and whether it has answered."""
    views = map(table.view, table.tokens)
    return [(v["secrets"]["side"], v["prompt"]["id"], v["prompt"]["answered"]) for v in views]


def update(machine, laptop, awaited):
    machine.shut_down()
    machine.card.ready(laptop)
    machine.power_on()
    radios.raise_home_wifi(machine)
    wait_for_note(machine, awaited)
    machine.until(
        lambda: not machine.card.read("companion-install/install.py"), "the card to be cleared"
    )


def test_a_release_that_cannot_start_is_rolled_back_with_its_data(table, broken_laptop):
    machine = table.machine
    before, old = game(table), machine.shell(CURRENT)
    update(machine, broken_laptop, "Not updated")
    assert "the old one is running again" in machine.card.note()
    assert "after-upgrade" in machine.shell(BACKUPS), "The journal had not been migrated."
    assert old in machine.shell(f"cat /proc/{machine.service('MainPID')}/cmdline")
    assert game(table) == before
    table.answer(table.tokens[1], "approve")


def test_an_update_from_2af9f2d_keeps_the_game_in_play_and_the_settings(table, laptop):
    machine = table.machine
    before, old, secrets = game(table), machine.shell(CURRENT), machine.shell(SECRETS)
    update(machine, laptop, "Installed")
    new = machine.shell(CURRENT)
    assert new != old
    assert new in machine.shell(f"cat /proc/{machine.service('MainPID')}/cmdline")
    assert game(table) == before
    assert machine.shell(SECRETS) == secrets
    assert 'pad1_name = "Red"' in secrets
    for token in table.tokens[2:]:
        table.answer(token, "approve")
    table.wait_for("card")
    assert table.board()["last_vote"]["approved_by"] == [2, 3, 4, 5]


def test_the_update_leaves_a_sheet_with_the_machines_own_secrets(table):
    sheet, secrets = table.machine.card.sheet(), table.machine.shell(SECRETS)
    assert f'hotspot_password = "{sheet["Its password"]}"' in secrets
    assert secrets.endswith(sheet["Owner's code"])
