"""`./run` on a bare machine, where every program that it could install with is a stand-in."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
REAL = ("cat", "cksum", "cp", "dirname", "env", "mkdir", "seq", "tail", "tee", "true")
CHATTER = 'seq -f "$step says %g" 50; echo "$step warns" >&2; [ "$step" != "$FAILING" ]'
PROMPT = "[sudo] password:"
STAND_INS = {
    "id": "echo 1000",
    "uname": "echo Linux",
    "grep": "exit 1",
    "sudo": f"""
        [ -e trusted ] || echo "{PROMPT}" >&2
        [ "$FAILING" != sudo ] && : >trusted && exec "$@"
    """,
    "apt-get": f"step=apt-$1; {CHATTER}",
    "python3": f"""
        case $1 in
        -m) step=$2 ;;
        */companion/pip_install.py) cp bin/companion .venv/bin; [ "$FAILING" != pip ]; exit ;;
        *) exit 0 ;;
        esac
        mkdir -p .venv/bin; cp "$0" .venv/bin/python
        {CHATTER}
    """,
    "companion": 'echo "companion $*"',
}
SETTING_UP = ["Making a virtual environment...", "Setting up. This needs the internet, once..."]
NO_VOICE = "Could not install espeak-ng: without it the narrator has only captions."


@pytest.fixture
def run(tmp_path):
    (programs := tmp_path / "bin").mkdir()
    for name in REAL:
        (programs / name).symlink_to(shutil.which(name))
    for name, script in STAND_INS.items():
        (programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (programs / name).chmod(0o755)
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)

    def run(failing=""):
        """What the companion printed, and what was said. The font is asked of the real machine."""
        env = {"PATH": str(programs), "FAILING": failing}
        done = subprocess.run(
            ["./run", "doctor"], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=60
        )
        assert (done.returncode == 0) == bool(done.stdout)
        return done.stdout, done.stderr.partition("Installing fonts-unifont")[0].splitlines()

    return run


def end_of(step):
    return [*(f"{step} says {line}" for line in range(32, 51)), f"{step} warns"]


def test_each_step_is_one_line_and_the_password_prompt_is_seen(run):
    assert run() == ("companion doctor\n", [*SETTING_UP, "Installing espeak-ng...", PROMPT])


def test_only_a_failed_install_is_tried_again(run):
    assert run(failing="pip") == ("", SETTING_UP)
    assert SETTING_UP[1] in run()[1]
    assert SETTING_UP[1] not in run()[1]


def test_a_failure_to_make_the_environment_shows_its_end(run):
    assert run(failing="venv") == ("", [SETTING_UP[0], *end_of("venv")])


@pytest.mark.parametrize(
    ("failing", "ending"),
    [
        ("sudo", [NO_VOICE]),
        ("apt-update", end_of("apt-update")),
        ("apt-install", [*end_of("apt-install"), NO_VOICE]),
    ],
)
def test_trouble_with_a_system_package_is_told_and_the_companion_still_starts(run, failing, ending):
    said = [*SETTING_UP, "Installing espeak-ng...", PROMPT, *ending]
    assert run(failing) == ("companion doctor\n", said)
