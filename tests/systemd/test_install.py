"""The installer's functions, each on folders of the test's own."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.releases.keep import KEPT

SYSTEMD = Path(__file__).parents[2] / "systemd"
FUNCTIONS = (SYSTEMD / "install.sh").read_text().partition("\naction=install_all")[0]
FIRST_UNITS = {
    f"resistance-companion{end}" for end in (".service", "-shutdown.path", "-shutdown.service")
}


def run(folder, commands):
    script = f"""{FUNCTIONS}
        home=$PWD units=$PWD/units command=$PWD/command firmware_before=$PWD/before
        is_booted() {{ false; }}
        systemctl() {{ :; }}
        iw() {{ :; }}
        {commands}"""
    done = subprocess.run(["bash", "-c", script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_each_release_gets_its_own_units_and_no_others(tmp_path):
    (tmp_path / "units").mkdir()
    (tmp_path / "units/other.service").touch()
    (old := tmp_path / "old/systemd").mkdir(parents=True)
    for name in (*FIRST_UNITS, "companion"):
        (old / name).touch()
    units = {unit.name for unit in SYSTEMD.glob("resistance-companion*")}
    for command, wanted in [
        ("switch_to old", FIRST_UNITS),
        (f"switch_to '{SYSTEMD.parent}'", units),
        ("switch_to old", FIRST_UNITS),
        ("remove_other_units /nonexistent", set()),
    ]:
        assert set(run(tmp_path, f"{command}; ls units")) == {*wanted, "other.service"}


@pytest.mark.parametrize(
    ("chosen", "after"),
    [("", "auto standard"), ("standard", "manual standard"), ("minimal", "manual minimal")],
)
def test_the_larger_firmware_is_chosen_and_the_owners_choice_put_back(tmp_path, chosen, after):
    shown = run(
        tmp_path,
        f"""mkdir links admin
        update-alternatives() {{
            command update-alternatives --altdir $PWD/links --admindir $PWD/admin --log log "$@"
        }}
        show() {{
            update-alternatives --query $firmware | sed -n 's/^Status: //p; s/^Value: .*-//p'
        }}
        enlarge_hotspot; restore_firmware  # With none to choose from.
        touch fw-standard.bin fw-minimal.bin
        update-alternatives --quiet --install $PWD/fw $firmware $PWD/fw-standard.bin 50
        update-alternatives --quiet --install $PWD/fw $firmware $PWD/fw-minimal.bin 10
        [ -z "{chosen}" ] || update-alternatives --quiet --set $firmware $PWD/fw-{chosen}.bin
        enlarge_hotspot; enlarge_hotspot; show; restore_firmware; show""",
    )
    assert " ".join(shown) == f"manual minimal.bin {after}.bin"


def test_wifi_power_saving_is_turned_off_from_the_next_boot(tmp_path):
    commands = """power_saving=$PWD/conf.d/ours.conf boot_config=none profile=none
        for _ in 1 2; do sum_at_boot | tr ' ' -; stop_wifi_power_saving; done
        cat $power_saving"""
    before, after, *written = run(tmp_path, commands)
    assert written == ["[connection-resistance-companion]", "wifi.powersave=2"]
    assert before != after  # So the installer asks for a reboot.


def test_an_upgrade_converts_settings_that_were_read_as_western_ansi(tmp_path):
    shutil.copy(KEPT / "0.2.0/resistance.sqlite3", tmp_path / "journal.sqlite3")
    (tmp_path / "settings").write_bytes("Zoë".encode("cp1252"))
    commands = f"release='{sys.prefix}' settings=$PWD/settings data=$PWD; convert_settings"
    run(tmp_path, commands)
    assert (tmp_path / "settings").read_bytes() == "Zoë".encode()


def upgrade(folder, starting, current="old"):
    """From `old` to `new`, which runs `starting` as its service. Returns the journal's files."""
    for release in ("old", "new"):
        (folder / "releases" / release / "systemd").mkdir(parents=True)
        for name in ("companion", "resistance-companion.service"):
            (folder / "releases" / release / "systemd" / name).touch()
    (folder / "units").mkdir()
    (folder / "proven").symlink_to(folder / "releases/old")
    (folder / "current").symlink_to(folder / "releases" / current)
    run(
        folder,
        f"""data=$PWD/data release=$PWD/releases/new
        is_booted() {{ true; }}
        journalctl() {{ :; }}
        fail() {{ exit 0; }}
        systemctl() {{
            [ $1 = restart ] && [ "$(readlink current)" = $release ] || return 0
            (cd data; {starting})
        }}
        activate""",
    )
    return {file.name: file.read_text().strip() for file in (folder / "data").glob("journal*")}


MIGRATING = """cp journal.sqlite3 backups/before-upgrade.sqlite3
    echo migrated >journal.sqlite3; echo log >journal.sqlite3-wal"""


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data/backups").mkdir(parents=True)
    (tmp_path / "data/journal.sqlite3").write_text("latest")
    (tmp_path / "data/backups/before-upgrade.sqlite3").write_text("earlier")
    return tmp_path / "data"


@pytest.mark.parametrize("starting", [f"{MIGRATING}; false", "false"], ids=["migrated", "not"])
def test_a_rollback_gives_the_old_release_the_journal_that_it_had(tmp_path, data, starting):
    assert upgrade(tmp_path, starting) == {"journal.sqlite3": "latest"}
    assert (tmp_path / "current").readlink().name == "old"


def test_a_rollback_after_an_interrupted_upgrade_uses_its_copy_and_keeps_the_other(tmp_path, data):
    assert upgrade(tmp_path, "false", current="new") == {"journal.sqlite3": "earlier"}
    assert (data / "backups/after-upgrade.sqlite3").read_text() == "latest"


def test_an_upgrade_that_starts_keeps_the_migrated_journal_and_the_copy(tmp_path, data):
    assert upgrade(tmp_path, MIGRATING)["journal.sqlite3"] == "migrated"
    assert (data / "backups/before-upgrade.sqlite3").read_text() == "latest"


@pytest.mark.parametrize(
    ("failing", "status"),
    [("nothing", 0), ("update|download-only", 75), ("simulate", 1), ("Timeout=300 toy$", 1)],
)
def test_only_a_failed_download_of_packages_is_worth_trying_again(tmp_path, failing, status):
    commands = f"""dpkg() {{ :; }}; dpkg-query() {{ :; }}; sync() {{ :; }}
        apt-get() {{ ! echo "$*" | grep -qE '{failing}'; }}
        (need_packages toy) && echo 0 || echo $?"""
    assert run(tmp_path, commands) == [str(status)]
