"""What `./run` does, for Windows. `run.cmd` finds a Python to run it with.

It sets up whatever is missing, then runs `companion ARGS`. With no arguments, as on a double-click,
it readies a Pi's card if one is plugged in. It runs before anything is installed, so it imports
only the standard library.
"""

import os
import signal
import subprocess
import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
FIND_CARD = "from companion.appliance.card.partition import find; raise SystemExit(not find())"


def succeeds(*command: object, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return not subprocess.call(list(map(str, command)), cwd=ROOT, stdout=output, stderr=output)
    except OSError:
        return False


def install(extras: str) -> None:
    """Installs the project, with extras such as "[natural]", unless this one already has been."""
    usable = succeeds(PYTHON, "-c", "import pip", quietly=True)
    if not usable and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(f"Could not make a virtual environment in {VENV}.")
    stamp = VENV / f"installed{extras}"
    wanted = f"{ROOT} {zlib.crc32((ROOT / 'pyproject.toml').read_bytes())}".encode()
    if stamp.is_file() and stamp.read_bytes() == wanted:
        return
    print("Setting up. This needs the internet, once...", file=sys.stderr)
    # Given the whole path, pip would take the end of "companion [1]" for an extra.
    if not succeeds(PYTHON, ROOT / "companion/pip_install.py", "--editable", f".{extras}"):
        sys.exit(1)  # It has said why.
    # pip writes this folder's path in UTF-8, which Python 3.11 and early 3.12 misread on Windows.
    for link in VENV.glob("Lib/site-packages/*resistance_companion.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), "ascii")
    for done in (stamp, VENV / "installed"):
        done.write_bytes(wanted)


def unasked() -> list[str]:
    """The command for somebody who has typed none."""
    if succeeds(PYTHON, "-P", "-c", FIND_CARD):
        return ["card"]
    print("Serving a table. With a Pi's card plugged in, this would ready that.", file=sys.stderr)
    return ["serve"]


def main(args: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The companion needs Python 3.11 or later. Install it, then run this again.")
    install("[natural]" if args[:1] == ["voice"] else "")
    command = [str(PYTHON), "-P", "-m", "companion", *(args or unasked())]
    fetch = {} if os.environ.get("CI") else {"COMPANION_FETCH_VOICE": "1"}
    # Windows has no exec. Ctrl+C reaches both processes, and this one waits for the other to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env={**fetch, **os.environ})


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
