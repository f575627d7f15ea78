"""When the TV's browser is wanted, on folders that stand for the kernel's."""

import re
import subprocess
from pathlib import Path

import pytest

SCRIPT = (Path(__file__).parents[2] / "systemd/tv.sh").read_text()
WITH_A_TV = {
    "sys/class/drm/card1-HDMI-A-1/status": "disconnected\n",
    "sys/class/drm/card1-HDMI-A-2/status": "connected\n",
    "proc/meminfo": "MemTotal:  926000 kB\n",
    "usr/bin/cage": "",
    "usr/bin/chromium": "",
}
UNPLUGGED = {"sys/class/drm/card1-HDMI-A-2/status": "disconnected\n"}


@pytest.mark.parametrize(
    ("changes", "verb"),
    [
        ({}, "start"),
        (UNPLUGGED, "stop"),
        (UNPLUGGED | {"sys/class/drm/card0-SPI-1/status": "connected\n"}, "stop"),
        ({"proc/meminfo": "MemTotal:  426000 kB\n"}, "stop"),
        ({"usr/bin/chromium": None}, "stop"),
        ({"run/resistance-companion/framebuffer": ""}, "stop"),
        ({"etc/systemd/system/display-manager.service": ""}, "stop"),
    ],
    ids=["tv", "none", "small panel", "zero", "no browser", "framebuffer", "desktop"],
)
def test_the_browser_runs_only_on_a_tv_that_is_free_with_memory_to_spare(tmp_path, changes, verb):
    for name, content in (WITH_A_TV | changes).items():
        if content is not None:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch(0o755)
            (tmp_path / name).write_text(content)
    script = 'systemctl() { echo "$1"; }\n' + re.sub(r" /(?=sys|proc|usr|run|etc)", " ./", SCRIPT)
    asked = subprocess.check_output(["sh", "-c", script, "tv.sh", "plugged"], cwd=tmp_path)
    assert asked.split()[-1].decode() == verb
