"""`python pip_install.py ARGS` runs `pip install ARGS` and, if that fails, says why.

Both launchers run it before anything is installed, so it imports only the standard library.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PIP = (sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-input")
LINES_SHOWN = 20
CAUSES = {
    r"No space left on device|Disk quota exceeded|not enough space on the disk": (
        "The disk is full. Free some space, then try again."
    ),
    r"Failed building wheel|metadata-generation-failed|to build wheel.* did not run success": (
        "A package has no ready-made build for this Python and computer, and could not be"
        " compiled. Install a compiler, or try another version of Python."
    ),
    r"CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError": (
        "The package server's certificate is not trusted. Check this computer's date, and whether"
        " the network wants a sign-in or has a certificate of its own."
    ),
    r"\b(?!404)[45]\d\d (Client|Server) Error|too many \d+ error responses": (
        "The package server refused the request. Try again later, or on another network."
    ),
    r"connection error|NewConnectionError|ProxyError|TimeoutError|Connection broken": (
        "The package server cannot be reached. Check the connection, then try again."
    ),
    r"No matching distribution|ResolutionImpossible": (
        "A package has no build for this Python and computer. Try another version of Python."
    ),
}
"""By what pip logs. The first match counts, since pip ends most failures with the last one."""


def cause_in(log: str) -> str | None:
    return next((cause for sign, cause in CAUSES.items() if re.search(sign, log)), None)


def main(args: list[str]) -> int:
    # Only pip's log tells of a server's refusal. The variable also reaches the pips that it starts.
    with tempfile.TemporaryDirectory() as folder:
        (log := Path(folder, "pip.log")).touch()
        pip = subprocess.run(
            # The newest release of a package may have no wheel, as on an Intel Mac.
            [*PIP, "--quiet", "--prefer-binary", *args],
            env={**os.environ, "PIP_LOG": str(log)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
        if pip.returncode:
            cause = cause_in(pip.stdout + log.read_text(encoding="utf-8", errors="replace"))
            verdict = f"Could not install the Python packages. {cause or 'The reason is above.'}"
            print(*pip.stdout.splitlines()[-LINES_SHOWN:], verdict, sep="\n", file=sys.stderr)
    return pip.returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except OSError as error:
        sys.exit(f"Could not install the Python packages. {cause_in(str(error)) or error}")
    except KeyboardInterrupt:
        sys.exit(130)
