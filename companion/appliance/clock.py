"""Whether this machine's date can be believed. An offline Pi goes on from where it stopped."""

import sys
import time
from pathlib import Path

SYNCHRONISED = Path("/run/systemd/timesync/synchronized")


def true_date() -> float | None:
    """Computers that do not run Linux have a clock with a battery."""
    return time.time() if sys.platform != "linux" or SYNCHRONISED.exists() else None
