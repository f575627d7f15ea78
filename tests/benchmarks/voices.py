"""What the benchmarks share: the product's own renderer, with its clips kept between runs."""

import argparse
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from companion.narration import make_renderer
from companion.table.seating.evening import Player
from tests.support.tables import NAMES

APP_NAME = "resistance-companion"
CACHE = platformdirs.user_cache_path(f"{APP_NAME}-benchmarks")
CLIPS = CACHE / "clips"
PLAYERS = [Player(name) for name in NAMES]


class PatientRenderer:
    """Waits for each clip, so that to its caller every one is cached."""

    def __init__(self, renderer):
        self._renderer, self._jobs = renderer, {}

    def speak(self, language):
        self._renderer.speak(language)

    def order(self, text, _notify=None):
        if text not in self._jobs:
            settled = threading.Event()
            job = self._renderer.order(text, settled.set)
            if not settled.wait(120) or job.failed or job.hurried:
                sys.exit(f"The voice could not say: {text}")
            self._jobs[text] = job
        return self._jobs[text]

    def clip(self, text):
        return self.order(text).sound


def arguments(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--voice", choices=["natural", "system"], default="natural")
    parser.add_argument(
        "--data-dir",
        type=Path,
        default=platformdirs.user_data_path(APP_NAME),
        help="the data folder in which the natural voice is installed",
    )
    return parser


@contextmanager
def opened(options):
    natural = options.voice == "natural"
    CLIPS.mkdir(parents=True, exist_ok=True)
    renderer = make_renderer(CLIPS, None if natural else "system", 1.0, options.data_dir / "voices")
    with closing(renderer):
        if natural and "natural" not in renderer.description:
            sys.exit(f"No natural voice is installed in {options.data_dir}.")
        print(f"Voice: {renderer.description}.")
        yield PatientRenderer(renderer)


def conclude(met):
    print("The target is met." if met else "The target is missed.")
    sys.exit(not met)
