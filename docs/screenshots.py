"""Makes the manual's pictures: `python -m docs.screenshots`, from the project's folder.

Given a folder, it puts every screen there instead, at full size.
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from tests.support.browser import chromium
from tests.support.routes import ROUTES
from tests.support.routes.steps import asked, seat_everyone
from tests.support.screens import Stop, Tour, touring
from tests.support.show import move, point_in_play
from tests.support.tables import NAMES, answer, board, check_in, count_answers, end_pauses

IMAGES = Path(__file__).parent / "images"
PLAYERS = ["Maya", "Tom", "Jonas", "Wei", "Amara", "Luis", "Ingrid"]
SPIES = [2, 5, 7]
PICTURES = {
    "lobby": ["tv-lobby"],
    "joining": ["phone-join", "phone-lobby", "phone-side"],
    "night": ["tv-night"],
    "round": ["phone-team", "phone-vote", "phone-card"],
    "mission": ["tv-mission"],
    "unmasking": ["tv-unmasking"],
    "table": ["tv-evidence"],
}
"""The screens in each picture, from left to right."""
WIDTH = 960
GAP = 24


def first_evening(tour: Tour) -> Iterator[Stop]:
    """The game that docs/first-evening.md describes, then a Classic one."""
    table = tour.table
    stop = tour.phone("join")
    stop.page.locator("main [name=name]").fill(PLAYERS[0])
    yield stop
    seat_everyone(tour)
    yield from tour.both("lobby")
    table.setups.choose_box(tour.host, "resistance")
    table.setups.choose(tour.host, "first_game")
    deal(tour)
    yield tour.phone("side", tour.host)
    check_in(table, SPIES)
    count_answers(table)
    while not table.snapshot.night:
        table.presenter.end_pause(table.snapshot.pause.id)
    yield tour.tv("night")
    play_to(tour, 1, "team")
    table.drafts.choose(tour.host, table.snapshot.prompt(1).id, [1, 3])
    for question in ("team", "vote", "card"):
        play_to(tour, 1, question)
        yield tour.phone(question, tour.host)
    play_to(tour, 5, "card_held")
    yield tour.tv("mission")
    play_to(tour)
    table.unmasking.unmask(tour.host)
    end_pauses(table)
    yield tour.tv("unmasking")
    table.hosting.end_game(tour.host)
    table.setups.choose(tour.host, "classic")
    deal(tour)
    check_in(table, SPIES)
    play_to(tour, 5, "team")
    yield tour.tv("evidence")


def deal(tour: Tour) -> None:
    """Starts the set-up that the lobby has chosen, with the host leading."""
    options = {**tour.table.snapshot.next_setup.options, "first_leader": 1}
    tour.table.play.start(tour.host, "resistance", options)
    end_pauses(tour.table)


def play_to(tour: Tour, mission: int | None = None, point: str | None = None) -> None:
    """Plays until that point of that mission, or else to the end."""
    table = tour.table
    while (now := table.snapshot).in_game:
        public = board(table)
        if (public["mission"], point_in_play(public)) == (mission, point):
            return
        if now.pause:
            table.presenter.end_pause(now.pause.id)
            continue
        for seat, prompt in asked(table).items():
            answer(table, seat, move(public, seat, prompt, SPIES))
        count_answers(table)
    assert mission is None, f"The game never came to {point} in mission {mission}."


def photograph(routes: list[Any], names: list[str]) -> dict[str, Image.Image]:
    shots = {}
    with chromium() as browser:
        for route in routes:
            with (
                TemporaryDirectory() as folder,
                touring(browser, Path(folder), names, reduced_motion="reduce") as tour,
            ):
                for stop in route(tour):
                    name = f"{'tv' if stop.on_tv else 'phone'}-{stop.name}"
                    shots[name] = Image.open(io.BytesIO(stop.page.screenshot())).convert("RGB")
    return shots


def side_by_side(shots: list[Image.Image]) -> Image.Image:
    width, height = shots[0].size
    row = Image.new("RGB", (len(shots) * (width + GAP) + GAP, height + 2 * GAP), "#3a3d46")
    for place, shot in enumerate(shots):
        row.paste(shot, (GAP + place * (width + GAP), GAP))
    return row


def save_small(shots: list[Image.Image], name: str) -> None:
    image = side_by_side(shots) if shots[1:] else shots[0]
    image.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
    image.quantize(128, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
        for name, shot in photograph(ROUTES, NAMES[:8]).items():
            shot.save(Path(sys.argv[1], f"{name}.png"), compress_level=1)
    else:
        shots = photograph([first_evening], PLAYERS)
        for name, screens in PICTURES.items():
            save_small([shots[screen] for screen in screens], name)
