import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SERVICE = ROOT / "systemd/resistance-companion.service"


def run(tool, *args):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed.")
    done = subprocess.run([tool, *args], cwd=ROOT, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def verify(folder, change=lambda text: text):
    """The program must exist for a unit to pass, so another stands in for it."""
    for unit in (*SERVICE.parent.glob("resistance-*"), *SERVICE.parent.glob("card/*.service")):
        text = re.sub(r"(?<=ExecStart=)/opt/\S+", "/bin/true", unit.read_text())
        (folder / unit.name).write_text(change(text))
    return run("systemd-analyze", "verify", "--recursive-errors=no", *folder.iterdir())


def test_the_units_are_valid(tmp_path):
    status, output = verify(tmp_path)
    assert status == 0, output


def test_a_misspelt_key_would_be_caught(tmp_path):
    status, output = verify(tmp_path, lambda text: text.replace("WatchdogSec", "WatchdogSecs"))
    assert status != 0
    assert "WatchdogSecs" in output


def test_the_exposure_is_at_most_3():
    _, output = run("systemd-analyze", "security", "--offline=true", SERVICE)
    assert float(re.search(r"Overall exposure level .*: ([\d.]+)", output)[1]) <= 3


def test_the_service_does_not_wait_for_a_network():
    assert not re.search(r"^(After|Wants|Requires)=.*network", SERVICE.read_text(), re.M)


def test_the_shutdown_request_is_left_where_it_is_watched_for():
    request = re.search(r"COMPANION_SHUTDOWN_FILE=(.*)", SERVICE.read_text())[1]
    watcher = SERVICE.with_name("resistance-companion-shutdown.path")
    assert f"PathExists={request}\n" in watcher.read_text()
    assert f"Wants={watcher.name}\n" in SERVICE.read_text()
    assert f"RuntimeDirectory={Path(request).parent.relative_to('/run')}\n" in SERVICE.read_text()


def test_the_scripts_pass_shellcheck():
    scripts = *SERVICE.parent.rglob("*.sh"), "systemd/companion", "run", ".ci/run"
    assert run("shellcheck", "--external-sources", *scripts) == (0, "")
