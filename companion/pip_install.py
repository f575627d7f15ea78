"""`python pip_install.py ARGS` runs `pip install ARGS` and, if that fails, says why.

The launchers and the installer run it before anything is installed, so it imports only the standard
library.
"""

import os
import re
import subprocess
import sys

PIP = (sys.executable, "-m", "pip", "install", "--disable-pip-version-check", "--no-input")
LINES_SHOWN = 20
NO_BUILD = "A package has no build for this Python and computer. Try another version of Python."
TRY_LATER = 75
"""The exit status when the cause is the network's, and so may pass."""
DISK_AND_COMPILER = {
    r"No space left on device|Disk quota exceeded|not enough space on the disk": (
        "The disk is full. Free some space, then try again."
    ),
    r"Failed building wheel|metadata-generation-failed|to build wheel.* did not run success": (
        "A package has no ready-made build for this Python and computer, and could not be"
        " compiled. Install a compiler, or try another version of Python."
    ),
}
NETWORK = {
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
}
CAUSES = DISK_AND_COMPILER | NETWORK | {r"No matching distribution|ResolutionImpossible": NO_BUILD}
"""By what pip logs. The first match counts, since pip ends most failures with the last one."""


def cause_in(log: str) -> str | None:
    return next((cause for sign, cause in CAUSES.items() if re.search(sign, log)), None)


def pip(args: list[str], **variables: str) -> subprocess.CompletedProcess[str]:
    """The newest release of a package may have no wheel, as on an Intel Mac: an older one does."""
    return subprocess.run(
        [*PIP, "--prefer-binary", *args],
        env={**os.environ, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def main(args: list[str]) -> int:
    done = pip(["--quiet", *args])
    if done.returncode:
        cause = cause_in(done.stdout)
        if cause == NO_BUILD:
            # pip says the same of a server's refusal unless it is verbose. The variable also
            # reaches the pip that it starts to fetch build tools.
            cause = cause_in(pip(["--dry-run", *args], PIP_VERBOSE="2").stdout)
        verdict = f"Could not install the Python packages. {cause or 'The reason is above.'}"
        print(*done.stdout.splitlines()[-LINES_SHOWN:], verdict, sep="\n", file=sys.stderr)
        if cause in NETWORK.values():
            return TRY_LATER
    return done.returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
