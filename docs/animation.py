"""Makes the README's animation: `python -m docs.animation`, from the project's folder.

Given a folder, it puts a strip of the whole game there instead: each change, moving and at rest.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from tests.support.browser import chromium
from tests.support.screens import Tour, touring
from tests.support.show import whole_show

ANIMATION = Path(__file__).parent / "images" / "show.webp"
NAMES = ["Maya", "Tom", "Jonas", "Wei", "Amara", "Luis", "Ingrid"]
SIZE = {"width": 800, "height": 450}
FRAME_MS = 70
SHOWN_MS = {
    "card": (0, 1800),
    "cards_turned": (630, 100),
    "card_held": (1800, 0),
    "mission_ended": (840, 900),
    "victory": (560, 1000),
    "unmasking_began": (700, 100),
    "seat_turned": (560, 0),
    "only_spies_left": (900, 0),
    "summary": (0, 3000),
}
"""For the last mission and what follows: how long each moment moves, and then rests."""
ADVANCE = "ms => document.getAnimations().forEach((each) => (each.currentTime += ms))"


@contextmanager
def stopped_clock() -> Iterator[tuple[Tour, Page]]:
    """A table page whose animations move only when told to, so that no frame is dropped."""
    with (
        chromium() as browser,
        TemporaryDirectory() as folder,
        touring(browser, Path(folder), NAMES) as tour,
    ):
        page = tour.tv("lobby").page
        page.set_viewport_size(SIZE)
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
        yield tour, page


def after(page: Page, ms: int) -> Image.Image:
    page.evaluate(ADVANCE, ms)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def animate() -> None:
    frames: list[tuple[Image.Image, int]] = []
    with stopped_clock() as (tour, page):
        for mission, moment in whole_show(tour):
            if mission not in (5, None) or moment not in SHOWN_MS:
                continue
            tour.tv(moment)
            moving, resting = SHOWN_MS[moment]
            frames += [(after(page, FRAME_MS), FRAME_MS) for _ in range(moving // FRAME_MS)]
            if resting:
                frames.append((after(page, 3000), resting))
    images, durations = zip(*frames, strict=True)
    images[0].save(
        ANIMATION, save_all=True, append_images=images[1:], duration=durations, quality=45
    )


def strip(folder: Path, across: int = 6, down: int = 8) -> None:
    frames = []
    with stopped_clock() as (tour, page):
        for _, moment in whole_show(tour):
            tour.tv(moment)
            frames += [after(page, ms).reduce(2) for ms in (220, 3000)]
    folder.mkdir(parents=True, exist_ok=True)
    width, height = (side + 4 for side in frames[0].size)
    for first in range(0, len(frames), across * down):
        sheet = Image.new("RGB", (across * width, down * height), "#3a3d46")
        for place, frame in enumerate(frames[first : first + across * down]):
            sheet.paste(frame, (place % across * width, place // across * height))
        sheet.save(folder / f"strip-{first:03}.png")


if __name__ == "__main__":
    if sys.argv[1:]:
        strip(Path(sys.argv[1]))
    else:
        animate()
