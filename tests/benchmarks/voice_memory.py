"""The natural voice's process: its peak memory over all the phrases of a full table."""

import os
from contextlib import closing

from companion.games import DEFAULT_GAME
from companion.match.referee import Setup
from companion.messages import ENGLISH
from companion.narration.speech.prerender import repertoire
from companion.narration.voices.natural import choose_natural
from companion.table.preferences import Pace
from tests.benchmarks.memory import voice_peaks
from tests.benchmarks.voices import PLAYERS, arguments

LONGEST = 20
"""The longest phrase sets the peak, so only that many are said."""


def main():
    voices = arguments(__doc__).parse_args().data_dir / "voices"
    setup = Setup.read(DEFAULT_GAME, len(PLAYERS), {})
    phrases = sorted(repertoire(setup, PLAYERS, Pace.DRAMATIC, ENGLISH), key=len)
    with closing(choose_natural(None, 1.0, voices, ENGLISH.tag)) as voice:
        for label, some in [("shortest", phrases[:LONGEST]), ("longest", phrases[-LONGEST:])]:
            for phrase in some:
                voice.render(phrase)
            print(f"After the {LONGEST} {label} phrases: {max(voice_peaks(os.getpid())):.0f} MB.")


if __name__ == "__main__":
    main()
