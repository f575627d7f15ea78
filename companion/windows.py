"""What `./run` does, for Windows: `py companion/windows.py [ARGS]`.

It sets up whatever is missing, then runs `companion ARGS`. It runs before anything is installed,
so it imports only the standard library.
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


def succeeds(*command: object, quietly: bool = False) -> bool:
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return not subprocess.call(list(map(str, command)), stdout=output, stderr=output)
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
    if not succeeds(PYTHON, ROOT / "companion/pip_install.py", "--editable", f"{ROOT}{extras}"):
        sys.exit(1)  # It has said why.
    for done in (stamp, VENV / "installed"):
        done.write_bytes(wanted)


def main(args: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("The companion needs Python 3.11 or later. Install it, then run this again.")
    install("[natural]" if args[:1] == ["voice"] else "")
    fetch = {} if os.environ.get("CI") else {"COMPANION_FETCH_VOICE": "1"}
    # Windows has no exec. Ctrl+C reaches both processes, and this one waits for the other to stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    command = [str(PYTHON), "-P", "-m", "companion", *args]
    return subprocess.call(command, env={**fetch, **os.environ})


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
