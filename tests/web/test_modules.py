"""Each expansion module, played with dealt roles on one shared screen in a real browser."""

import random

import pytest

from companion.table.play.reminders import window_closes
from tests.support.browser import enter, sees
from tests.support.routes.steps import asked, start
from tests.support.screens import touring
from tests.support.server import eventually
from tests.support.tables import NAMES, answer, answer_all, board, end_pauses, play_until, propose

FIVE = NAMES[:5]
MODULES = {
    "trapper": ({"trapper": True}, {"trap", "look"}),
    "defector": ({"defector": True}, {"card"}),
    "reverser": ({"characters": ["resistance_reverser", "spy_reverser"]}, {"card"}),
    "sergeant": ({"sergeant": True}, {"sergeant", "switch"}),
    "rogue": ({"characters": ["resistance_rogue", "spy_rogue"]}, {"watch", "card"}),
    "hunter": ({"hunter": True, "characters": ["dummy_agent"]}, {"investigate", "pose", "accuse"}),
}
COMMON = {"ready": "ready", "vote": "approve"}


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, FIVE, reduced_motion="reduce") as tour:
        tour.hurry_between_stops()
        yield tour


def tap_an_answer(tour, seat, dice):
    table, device, before = tour.table, tour.host, tour.table.snapshot.prompt(seat)
    if before.secret or len(before.options) == 1:
        table.devices.uncover(device, FIVE[seat - 1])
    form = tour.phone(before.name, device).page.locator("[data-prompt]")
    options = form.locator(".option input").all()
    for option in dice.sample(options, min(len(options), before.count or 1)):
        option.press("Space")
    form.locator("[data-confirm]").press("Enter")
    eventually(lambda: table.snapshot.prompt(seat) != before, "the answer")


@pytest.mark.parametrize(("options", "its_own"), MODULES.values(), ids=MODULES)
def test_a_game_is_played_to_its_unmasking(tour, options, its_own):
    table, dice, tapped = tour.table, random.Random(1), set()
    table.lobby.join_several(FIVE)
    start(tour, roles="dealt", **options)
    while table.snapshot.in_game:
        seat, prompt = next(iter(asked(table).items()))
        if prompt.name in COMMON:
            answer_all(table, COMMON[prompt.name])
        else:
            tap_an_answer(tour, seat, dice)
            tapped.add(prompt.name)
        end_pauses(table)
    assert tapped >= its_own
    enter(tour.phone("over", tour.host).page, "Unmask")
    eventually(lambda: table.snapshot.unmasking, "the unmasking")
    end_pauses(table)
    sees(tour.phone("unmasked", tour.host).page, "Read the debrief")


def test_the_trickster_and_the_hunt_for_the_lovers_on_one_screen(tour):
    table, dice = tour.table, random.Random(1)
    table.lobby.join_several(FIVE)
    start(tour, roles="dealt", characters=["cleric", "trickster", "lovers"])
    tour.phone("ready", tour.host)  # A shared screen is covered whenever its page opens.
    tapped = []
    while table.snapshot.in_game:
        seat, prompt = next(iter(asked(table).items()))
        if prompt.name in (*COMMON, "card"):
            answer_all(table, COMMON.get(prompt.name, "success"))
        elif prompt.name == "team":
            propose(table)
        else:
            tap_an_answer(tour, seat, dice)
            tapped.append(prompt.name)
        end_pauses(table)
    assert tapped == ["appear", "name_lovers"]
    sees(tour.phone("over", tour.host).page, "Lovers")


def test_each_of_three_cards_lands_in_every_place(tour):
    start(tour, characters=["spy_reverser"])
    play_until(tour.table, "card")
    places = tour.phone("card", tour.host).page.evaluate("""async () => {
      const { forget } = await import("/static/prompt.js");
      const form = document.querySelector("[data-prompt]"), seen = new Set();
      for (let n = 0; n < 200; n++) {
        forget(form);
        for (const at of form.querySelectorAll(".option"))
          seen.add(at.innerText + at.getBoundingClientRect().x);
      }
      return seen.size;
    }""")
    assert places == 9


def test_the_early_accusation_names_nobody_and_silence_closes_it(tour):
    table = tour.table
    start(tour, hunter=True)
    play_until(table, "team")
    propose(table)
    end_pauses(table)
    answer(table, 1, 3)
    play_until(table, "accuse_early", card="fail")
    answer(table, 4, "pass")
    assert (board(table)["waiting_for"], board(table)["answers_in"]) == ([], 1)
    table.clock.now = window_closes(table.snapshot)
    table.tick()
    end_pauses(table)
    assert board(table)["asking"] == "investigate"
