"""The map on a phone: what it offers, what it previews, and what it keeps or forgets."""

import pytest
from playwright.sync_api import expect

from companion.games.specter_ops.board_text import read_board, write_board
from companion.games.specter_ops.terrain import Terrain
from tests.support.browser import enter, sees
from tests.support.hunts import field
from tests.support.screens import touring
from tests.support.tables import NAMES, answer, end_pauses
from tests.web.test_specter_ops import TOUCH, tap

CARDS = ["adrenal_surge", "flash_bang", "smoke_grenade"]
POSITION = """(at) => [at.scrollLeft, at.scrollTop, at.querySelector(".map").style.width]"""
NUMBERS_AT_THE_EDGE = """() => {
  const left = (selector) => document.querySelector(selector).getBoundingClientRect().left;
  return Math.abs(left(".numbers") - left(".viewport")) < 8;
}"""


@pytest.fixture
def tour(browser, tmp_path):
    with touring(browser, tmp_path, NAMES, **TOUCH) as tour:
        yield tour


def move(tour, seat, *values):
    for value in values:
        answer(tour.table, seat, value)
        end_pauses(tour.table)


def begin(tour, *hunters, traitor=None):
    """Three objectives lie on M4, N4 and O4, close to the exit on N1."""
    for name in NAMES[: 5 if traitor else 3]:
        tour.table.lobby.join(name)
    open_field = (row.translate(str.maketrans("123", "...")) for row in read_board(field()).rows)
    rows = list(open_field)
    rows[3] = "." * 12 + "123" + "." * 8
    board = write_board(Terrain("Field", tuple(rows)))
    tour.table.play.start(tour.host, "specter_ops", {"agent": 1, "board": board})
    for seat, hunter in enumerate(hunters, 2):
        move(tour, seat, hunter)
    move(tour, 1, "blue_jay", CARDS, *([traitor, "pass"] if traitor else []), "pass")


def test_an_unconfirmed_move_outlasts_another_hunters_turn_and_an_escape_is_previewed(tour):
    begin(tour, "beast", "puppet")
    move(tour, 1, "N3", "pass")
    ben = tour.phone("hunt", tour.token(2)).page
    enter(ben, "Get out")
    tap(ben, "L18")
    sees(ben, "Beast: walk to L18.")
    move(tour, 3, "puppet:wait")
    tour.phone("hunt", tour.token(2))
    sees(ben, "Beast: walk to L18.")
    enter(ben, "Confirm")
    expect(ben.locator("[data-prompt]")).to_have_count(0)
    end_pauses(tour.table)

    move(tour, 1, "pass")
    ann = tour.phone("move", tour.host).page
    sees(ann, "draw a path")
    tap(ann, "N1")
    sees(ann, "You escape at N1!")
    move(tour, 1, "N3", "pass")
    enter(ben, "Stay")
    sees(ben, "Beast: stay at L18.")
    ben.set_viewport_size({"width": 844, "height": 390})
    ben.wait_for_function(NUMBERS_AT_THE_EDGE)


def test_a_warning_and_an_attack_are_not_declined_by_default(tour):
    begin(tour, "beast", "prophet", "puppet", traitor="gun")
    move(tour, 1, "K3", "pass")
    ann = tour.phone("warn", tour.host).page
    ann.locator(".pad[data-ui-zoomed]").wait_for()
    sees(ann, "Warn Prophet?")
    expect(ann.locator(".kit")).to_contain_text("Your traitor: Gun (Eva)")
    assert not ann.locator("[data-prompt] :checked").count()
    move(tour, 1, "pass")
    move(tour, 2, "beast:walk:K16", "pass")
    ben = tour.phone("act", tour.token(2)).page
    ben.locator(".pad[data-ui-zoomed]").wait_for()
    sees(ben, "Attack the agent")
    assert not ben.locator("[data-prompt] :checked").count()


def test_the_covered_map_keeps_nothing_of_where_the_agent_was_looking(tour):
    begin(tour, "beast", "puppet")
    move(tour, 1, "R5", "pass")
    ann = tour.phone("waiting", tour.host).page
    for _ in range(3):
        enter(ann, "Zoom in")
    enter(ann, "Cover")

    def position():
        ann.locator(".pad[data-ui-zoomed]:not([data-own])").wait_for()
        return ann.locator(".viewport").evaluate(POSITION)

    covered = position()
    ann.reload()
    assert position() == covered


def test_a_hunters_phone_says_who_plays_whom_and_who_is_blind(tour):
    begin(tour, "beast", "puppet")
    move(tour, 1, "K5", "flash_bang", "K8")
    crew = tour.phone("hunt", tour.token(2)).page.locator(".pad .crew li")
    agent, beast, puppet = NAMES[:3]
    expect(crew).to_have_text(
        [f"The agent {agent}", f"Beast {beast} blind", f"Puppet {puppet} blind"]
    )
    expect(crew.last).to_be_in_viewport(ratio=1)


def test_a_tablet_on_its_side_shows_every_row(tour):
    begin(tour, "beast", "puppet")
    move(tour, 1, "N3", "pass")
    ben = tour.phone("hunt", tour.token(2)).page
    ben.set_viewport_size({"width": 1106, "height": 740})
    ben.reload()
    ben.locator(".pad[data-ui-zoomed]").wait_for()
    expect(ben.locator(".map")).to_be_in_viewport(ratio=0.99)
    expect(ben.locator("[data-confirm]")).to_be_in_viewport(ratio=1)
