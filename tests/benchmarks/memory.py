"""The server's peak memory over a game with sound, and its voice's."""

import re
from contextlib import suppress
from pathlib import Path

from tests.benchmarks.evenings import longest_game, report, serving
from tests.benchmarks.screens import timed_answer, watching
from tests.benchmarks.voices import conclude
from tests.support.sound import sound_card

MOST_MEGABYTES = 62


def main():
    record = longest_game(__doc__)
    with sound_card() as card, serving(record, "--audio", "auto", env=card.env) as served:
        play(served, record.moves())
        print(f"At the first start, with nothing cached: {megabytes(served.process.pid):.1f} MB.")
        caches = served.folder / "data"
        with serving(record, "--audio", "auto", env=card.env, caches=caches) as again:
            voice, pid = play(again, record.moves()), again.process.pid
            peak, threads = megabytes(pid), len(tasks(pid))
    print(f"{threads} threads. The system voice's process peaked at {voice:.0f} MB.")
    conclude(report("Peak memory", peak, MOST_MEGABYTES, "MB"))


def play(served, moves):
    """Returns the voice's peak."""
    voices = [0]
    with watching(served.port, served.tokens) as screens:
        served.get("/table")
        served.get("/")
        for move in moves:
            timed_answer(served, screens, *move)
            voices += voice_peaks(served.process.pid)
        served.get("/history")
    return max(voices)


def tasks(pid):
    return list(Path(f"/proc/{pid}/task").iterdir())


def megabytes(pid):
    found = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else 0


def voice_peaks(pid):
    """A child that is yet to start its own program still counts its parent's memory."""
    own = Path(f"/proc/{pid}/cmdline").read_bytes()
    for task in tasks(pid):
        with suppress(OSError):
            for child in (task / "children").read_text().split():
                if Path(f"/proc/{child}/cmdline").read_bytes() != own:
                    yield megabytes(child)


if __name__ == "__main__":
    main()
