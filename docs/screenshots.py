"""Makes the README's pictures: `python -m docs.screenshots`, from the project's folder.

Given a folder, it puts every screen there instead, at full size.
"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from tests.support.browser import chromium
from tests.support.routes import ROUTES
from tests.support.routes.resistance import first_round, last_round
from tests.support.routes.resistance_table import longest_game
from tests.support.routes.table import getting_in
from tests.support.screens import touring
from tests.support.tables import NAMES

IMAGES = Path(__file__).parent / "images"
TABLE = "tv-choosing-15"
PHONES = ["phone-join", "phone-team", "phone-vote", "phone-mission-failed"]
GAP = 24


def photograph(routes: list[Any], wanted: list[str] | None = None) -> dict[str, Image.Image]:
    shots = {}
    with chromium() as browser:
        for route in routes:
            with (
                TemporaryDirectory() as folder,
                touring(browser, Path(folder), NAMES[:8], reduced_motion="reduce") as tour,
            ):
                for stop in route(tour):
                    name = f"{'tv' if stop.on_tv else 'phone'}-{stop.name}"
                    if wanted is None or name in wanted:
                        shots[name] = Image.open(io.BytesIO(stop.page.screenshot())).convert("RGB")
                    if wanted and len(shots) == len(wanted):
                        return shots
    return shots


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    row = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), "#3a3d46")
    for place, shot in enumerate(shots):
        row.paste(shot, (GAP + place * (width + GAP), GAP))
    return row


def save_small(image: Image.Image, name: str) -> None:
    image.thumbnail((1200, 1200), Image.Resampling.LANCZOS)
    image.quantize(128, Image.Quantize.MAXCOVERAGE).save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
        for name, shot in photograph(ROUTES).items():
            shot.save(Path(sys.argv[1], f"{name}.png"), compress_level=1)
    else:
        routes = [getting_in, first_round, last_round, longest_game]
        shots = photograph(routes, [TABLE, *PHONES])
        save_small(shots[TABLE], "table.png")
        save_small(side_by_side([shots[name] for name in PHONES]), "phones.png")
