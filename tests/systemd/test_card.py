"""What a Pi runs from its card, with folders for its devices and a script for its installer."""

import importlib
import io
import json
import subprocess
import sys
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.appliance.card import partition, release, stages
from companion.messages import ENGLISH
from tests.support.cards import WITH_CLOUD_INIT

SCRIPTS = release.SYSTEMD / "card"
STEPS = """#!/bin/sh
step() { echo "Step $1 of 4: more..."; read -r _; }
tries=$(cat "$TRIES" 2>/dev/null || echo 0); echo $((tries + 1)) >"$TRIES"
"""


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    install, progress = map(importlib.import_module, ("install", "progress"))
    pi = SimpleNamespace(card=tmp_path / "card", etc=tmp_path / "etc", now=0, routes=[], said=[])
    pi.folder, pi.notes, pi.progress = pi.card / "companion-install", [], progress
    pi.folder.mkdir(parents=True)
    (pi.folder / "stages.json").write_bytes(next(stages.files(ENGLISH))[1])
    (tmp_path / "light").mkdir()
    (tmp_path / "light/trigger").write_text("none timer [mmc0] heartbeat")
    (tmp_path / "console").touch()
    real_output_of, real_write_note = progress.output_of, progress.write_note

    def output_of(program, *arguments, **options):
        if program == "ip":
            return pi.routes.pop(0) if pi.routes else b"default via the router"
        return real_output_of(program, *arguments) if program in ("gzip", "tar") else b""

    def write_note(note, text):
        pi.notes.append(" ".join(text.split()[:3]))
        real_write_note(note, text)

    def sleep(seconds):
        pi.now += seconds

    for module, names in {
        install: {"HERE": pi.folder, "ETC": pi.etc, "output_of": output_of},
        progress: {"output_of": output_of, "write_note": write_note},
    }.items():
        for name, value in names.items():
            monkeypatch.setattr(module, name, value)
    for name in ("SOURCE", "UNIT"):
        monkeypatch.setattr(install, name, tmp_path / name.lower())
    for name in ("CONSOLE", "BUS", "LIGHT", "PROVEN"):
        monkeypatch.setattr(progress, name, tmp_path / name.lower())
    monkeypatch.setattr(progress, "play", lambda sound: pi.said.append(sound.stem))
    monkeypatch.setattr(install, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: pi.now))
    monkeypatch.setattr("os.sync", lambda: None)
    monkeypatch.setenv("TRIES", str(tmp_path / "tries"))

    def boot(installer):
        script = (STEPS + installer).encode()
        with tarfile.open(pi.folder / "release.tar.gz", "w:gz") as archive:
            entry = tarfile.TarInfo("systemd/install.sh")
            entry.size, entry.mode = len(script), 0o755
            archive.addfile(entry, io.BytesIO(script))
        install.main()
        return (pi.card / "companion-status.txt").read_text()

    pi.boot, pi.main = boot, install.main
    yield pi
    for name in ("install", "progress"):
        del sys.modules[name]


def test_an_install_tells_each_step_then_clears_the_card(pi, tmp_path):
    note = pi.boot("step 1; step 2; step 3; step 4")
    assert pi.said[:4] == ["step 1", "step 2", "step 3", "step 4"]
    assert note.startswith("Installed")
    assert "The companion is ready." in (tmp_path / "console").read_text()
    assert (tmp_path / "light/trigger").read_text() == "mmc0"
    assert not pi.folder.exists()


def test_a_late_network_is_waited_for_and_its_absence_is_said_once(pi):
    pi.routes = [b""] * 100
    assert pi.boot("step 1; step 2").startswith("Installed")
    assert pi.notes[:3] == ["Installing Step 1", "No internet I", "Installing Step 1"]
    assert pi.said[:3] == ["step 1", "offline", "step 2"]


def test_failed_downloads_are_tried_again_for_as_long_as_it_takes(pi):
    note = pi.boot('step 1; step 2; [ "$tries" = 9 ] || { echo Unreachable; exit 75; }; step 3')
    assert note.startswith("Installed")
    assert pi.notes[1:4] == ["Installing Step 2", "No internet I", "Installing Step 3"]
    assert pi.said.count("offline") == 1


def test_a_failure_is_explained_on_the_card_and_left_for_the_next_boot(pi, tmp_path):
    note = pi.boot("step 1; echo The disk is full. >&2; exit 1")
    assert note.startswith("Not installed")
    assert note.endswith("The disk is full.\n")
    assert pi.said[-1] == "failed"
    assert (tmp_path / "light/delay_off").read_text() == "100"
    assert (tmp_path / "tries").read_text() == "2\n"
    assert (pi.folder / "release.tar.gz").exists()


def test_a_release_that_was_rolled_back_is_not_tried_again(pi, tmp_path):
    (tmp_path / "proven").touch()
    assert pi.boot("step 1; exit 3").startswith("Not updated")
    assert not pi.folder.exists()
    assert pi.said == [], "The old release has the speaker."


def test_a_card_that_was_pulled_out_too_soon_says_so(pi):
    (pi.folder / "release.tar.gz").write_bytes(bytes(512))
    pi.main()
    assert "eject it before you pull it" in (pi.card / "companion-status.txt").read_text()


def test_the_cards_secrets_are_taken_only_by_a_pi_that_has_none(pi):
    pi.etc.mkdir()
    (pi.etc / "owner-code").write_text("its own")
    for name in ("owner-code", "settings.toml"):
        (pi.folder / name).write_text("from the card")
    pi.boot("")
    assert (pi.etc / "owner-code").read_text() == "its own"
    assert (pi.etc / "settings.toml").read_text() == "from the card"
    assert (pi.etc / "settings.toml").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(("status", "kind"), [(0x06, "ssd1306"), (0x48, "sh1106")])
def test_each_kind_of_oled_is_sent_its_own_drivers_writes(pi, monkeypatch, status, kind):
    class Bus(io.BytesIO):
        def read(self, size):
            return bytes([status])

        def close(self):
            pass

    bus, writes = Bus(), json.loads((pi.folder / "stages.json").read_bytes())["offline"]["oled"]
    monkeypatch.setattr(pi.progress, "BUS", SimpleNamespace(open=lambda *_, **__: bus))
    monkeypatch.setattr("fcntl.ioctl", lambda *_: None)
    pi.progress.light_oled(writes)
    assert writes["sh1106"] != writes["ssd1306"]
    assert bus.getvalue().hex() == "00" + "".join(writes[kind])


@pytest.mark.parametrize("imagers_own", ["", "systemd.run=/boot/firmware/firstrun.sh"])
def test_the_hook_leaves_the_install_to_a_unit(tmp_path, imagers_own):
    before = WITH_CLOUD_INIT["cmdline.txt"]
    (tmp_path / "cmdline.txt").write_text(
        hooked := partition.running("companion-install/hook.sh", before)
    )
    (tmp_path / "booted-with").write_text(imagers_own)
    (hook := tmp_path / "companion-install/hook.sh").parent.mkdir()
    stand_ins = 'systemctl() { echo "$1"; }; install() { :; }; sync() { :; }\n'
    hook.write_text(
        stand_ins + (SCRIPTS / hook.name).read_text().replace("/proc/cmdline", "booted-with")
    )
    asked = subprocess.check_output(["sh", hook], cwd=tmp_path, text=True).split()
    assert asked == (["enable"] if imagers_own else ["enable", "start"])
    assert (tmp_path / "cmdline.txt").read_text() == (hooked if imagers_own else before)


def test_the_unit_and_the_steps_agree_with_the_card():
    unit = (SCRIPTS / "companion-card.service").read_text()
    assert f"{partition.ON_THE_PI}/companion-install/install.py" in unit
    installer = Path(release.SYSTEMD, "install.sh").read_text()
    assert installer.count("\n    step ") == stages.STEPS
    assert f'"Step $1 of {stages.STEPS}:' in installer
