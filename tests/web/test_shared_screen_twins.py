"""Twin games on one shared device look the same at every moment that the table may see it.

The twins differ in a secret, and in what each player does to the page while it is theirs alone.
"""

import io
import random
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

import pytest
from PIL import Image, ImageChops

from companion.games import GAMES
from companion.match.chance import Chance
from companion.match.referee import Setup
from tests.support.records import play_at_random
from tests.support.screens import touring
from tests.support.tables import NAMES, answer, count_answers
from tests.support.twins import exploit, resistance, specter_ops

TABLET = {"width": 600, "height": 560}
SHADES = 16
"""Of 255. An edge that is painted twice may be smoothed a little differently."""

DRAWN = """async () => {
  for (const at of document.querySelectorAll("[data-module]")) await import(at.dataset.module);
  if (document.querySelector("[data-deadline]")) await import("/static/countdown.js");
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""

RUMMAGE = """(way) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (const zoom of all(`[data-zoom="${way ? 1 : -1}"]`)) zoom.click();
  for (const fold of all("details")) fold.open = Boolean(way);
  all(".option input, [data-tap]").at(-way)?.focus();
  if (way) {
    getSelection().selectAllChildren(document.body);
    document.querySelector("[data-hold]")?.click();
    document.querySelector("[data-open=rules-sheet]").click();
  }
  for (const at of all("*")) at.scrollTo(way * 150, way * 300);
}"""

# A guard against late taps ends by the browser's own clock, and cards swap sides at random.
STATE = """() => {
  const all = [...document.querySelectorAll("*")];
  return {
    html: document.documentElement.outerHTML
      .replace(/ data-ui-(settling|swapped)="\\d?"/g, "").split("<"),
    scroll: all.flatMap((at, n) =>
      at.scrollLeft || at.scrollTop ? [[n, at.scrollLeft, at.scrollTop]] : []),
    zoom: visualViewport.scale,
    focus: all.indexOf(document.activeElement),
    selection: String(getSelection()),
    dialogs: all.filter((at) => at.matches("dialog[open]")).map((at) => at.id),
    fields: all.filter((at) => at.matches("input")).map((at) => [at.value, at.checked]),
    storage: [{ ...localStorage }, { ...sessionStorage }, location.hash, history.state],
  };
}"""


def shortest_pair(game, players, options, vary, wanted=lambda one, other: True):
    setup = Setup.read(GAMES[game], players, options)
    records = [play_at_random(setup, seed) for seed in range(60)]
    for record in sorted(records, key=lambda record: len(list(record.moves()))):
        twin = vary(record, random.Random(1))
        if twin and twin.record != record and wanted(record, twin.record):
            return record, twin.record
    raise AssertionError("No game has such a twin.")


def with_other_spies_and_another_assassin():
    def wanted(*records):
        one, other = (record.prompts[-1] for record in records)
        return one.name == "assassinate" and one.answers.keys() != other.answers.keys()

    options = {"roles": "dealt", "characters": ["commander"], "votes": "tokens"}
    return shortest_pair("resistance", 5, options, resistance.another_deal, wanted)


def with_other_sides_checked_in():
    options = {"check_in": True, "votes": "tokens"}
    return shortest_pair("resistance", 5, options, resistance.other_sides_checked_in)


def with_another_identity():
    def wanted(record, twin):
        return any(asked.name == "challenge" for asked in record.prompts)

    return shortest_pair("exploit", 3, {}, exploit.another_identity, wanted)


def with_another_route():
    """The opening rounds, in which the agent goes two ways."""
    setup = Setup.read(GAMES["specter_ops"], 2, {})
    for seed in range(60):
        record = play_at_random(setup, seed)
        record = replace(record, prompts=record.prompts[:18])
        twin = specter_ops.another_route(record, random.Random(1))
        if twin and twin.record != record:
            return record, twin.record
    raise AssertionError("No game has such a twin.")


@contextmanager
def on_one_device(browser, folder, record):
    chance, names = Chance(0), NAMES[: record.setup.players]
    chance.results.update(record.chance)
    with (
        patch("companion.table.Chance", lambda seed: chance),
        touring(browser, folder, names, TABLET, reduced_motion="reduce") as tour,
    ):
        tour.table.lobby.join_several(names)
        tour.table.play.start(tour.host, record.setup.game.name, record.setup.options)
        yield tour


def public_moments(tour, record, way):
    """Each player takes the device to answer, rummages in their own way, and covers it."""
    table, device = tour.table, tour.host

    def page():
        shown = tour.phone("shared", device).page
        shown.evaluate(DRAWN)
        return shown

    def seen():
        shown = page()
        return shown.evaluate(STATE), shown.screenshot()

    # Whether a browser plays the video that keeps it awake depends on its own timing.
    table.narration.tune(device, "awake", False)
    # Stops any countdown.
    page().evaluate("performance.now = () => 0")
    page().evaluate("dispatchEvent(new Event('online'))")
    for move in [None, *record.moves()]:
        if move and (for_all := table.snapshot.screen_prompt(device)):
            table.play.answer(device, for_all.id, move[1])
        elif move:
            table.devices.uncover(device, tour.names[move[0] - 1])
            page().evaluate(RUMMAGE, way)
            answer(table, *move)
            table.devices.cover(device)
        yield seen()
        if table.snapshot.playing.closing:
            count_answers(table)
            yield seen()
        while pause := table.snapshot.pause:
            table.presenter.end_pause(pause.id)
            yield seen()


def differences(one, other):
    (state, picture), (other_state, other_picture) = one, other
    found = [aspect for aspect in state if state[aspect] != other_state[aspect]]
    found += list(set(state["html"]) ^ set(other_state["html"]))[:4]
    if picture != other_picture:
        pictures = (Image.open(io.BytesIO(png)).convert("RGB") for png in (picture, other_picture))
        if max(most for _, most in ImageChops.difference(*pictures).getextrema()) > SHADES:
            found.append("picture")
    return found


@pytest.mark.parametrize(
    "twins",
    [
        with_other_spies_and_another_assassin,
        with_other_sides_checked_in,
        with_another_identity,
        with_another_route,
    ],
)
def test_twins_look_the_same_whenever_the_device_is_covered(browser, tmp_path, twins):
    games = []
    for way, record in enumerate(twins()):
        with on_one_device(browser, tmp_path / str(way), record) as tour:
            games.append(list(public_moments(tour, record, way)))
    assert len(games[0]) > len(record.prompts)
    told_apart = {
        moment: found
        for moment, pair in enumerate(zip(*games, strict=True))
        if (found := differences(*pair))
    }
    assert not told_apart, "\n".join(map(str, told_apart.items()))
