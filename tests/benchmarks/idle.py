"""The server's processor use with a question open, every screen connected and nothing to say."""

import time

from hardware.speaker import LINGER
from tests.benchmarks.evenings import longest_game, report, serving
from tests.benchmarks.screens import watching
from tests.benchmarks.voices import CLIPS, conclude
from tests.support.sound import sound_card

MOST_PERCENT = 1
SECONDS = 10


def main():
    record = longest_game(__doc__)
    CLIPS.mkdir(parents=True, exist_ok=True)
    with (
        sound_card() as card,
        serving(record, "--audio", "auto", env=card.env, clips=CLIPS) as served,
        watching(served.port, served.tokens),
    ):
        wait_for_rest(served)
        # Linux derives the id of a process's processor clock from the process id.
        clock = ~served.process.pid << 3 | 2
        before = time.clock_gettime(clock)
        time.sleep(SECONDS)
        share = (time.clock_gettime(clock) - before) / SECONDS
    conclude(report("Idle", share * 100, MOST_PERCENT, "% of a core"))


def wait_for_rest(served):
    """Until no clip has been made, and nothing said, for long enough that the speaker rests."""
    before, since = None, time.monotonic()
    while time.monotonic() < since + LINGER + 5:
        if (now := (len(served.output), set(CLIPS.iterdir()))) != before:
            before, since = now, time.monotonic()
        time.sleep(0.5)


if __name__ == "__main__":
    main()
