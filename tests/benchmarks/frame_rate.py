"""Frames a second on the table page at 1920 by 1080, as each kind of moment makes its entrance.

Run `python -m tests.benchmarks.frame_rate`. Headless Chromium composites in software.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.browser import chromium
from tests.support.screens import touring
from tests.support.show import whole_show
from tests.support.tables import NAMES

SAMPLES = 2
FRAMES_A_SECOND = """async () => {
  const next = () => new Promise(requestAnimationFrame), first = await next();
  let frames = 0, last = first;
  for (; last - first < 800; frames++) last = await next();
  return (1000 * frames) / (last - first);
}"""


def measure():
    rates = {}
    with (
        chromium() as browser,
        TemporaryDirectory() as folder,
        touring(browser, Path(folder), NAMES) as tour,
    ):
        for _, moment in whole_show(tour):
            page, samples = tour.tv(moment).page, rates.setdefault(moment, [])
            if len(samples) < SAMPLES:
                samples.append(page.evaluate(FRAMES_A_SECOND))
    return rates


if __name__ == "__main__":
    rates = measure()
    for moment, samples in rates.items():
        print(f"{moment:<18}", *(f"{rate:3.0f}" for rate in samples))
    every = [rate for samples in rates.values() for rate in samples]
    print(f"Median {median(every):.0f} frames a second, and at worst {min(every):.0f}")
