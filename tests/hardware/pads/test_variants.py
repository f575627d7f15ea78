"""The whole box, on mock pins alone."""

import pytest

from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from hardware.display.slides import slides
from tests.support.display import drawn, shows
from tests.support.frames import check_frame
from tests.support.pads import NEXT, NO, YES, Fingers
from tests.support.tables import NAMES, board, give_screen
from web.app import create_app

SWITCHES = (
    *("Targeting", "The Plot Thickens"),
    *("Hidden Agenda", "Commander", "Go back", "Hostile Intent", "Inquisitor"),
)
OPEN_EYES = "Everyone, open your eyes."
SEED = 1
FRAMED = {
    *("side", "mission", "give_plot", "close_eye", "inspect", "glimpse", "look", "inquire"),
    *("assassinate", "was_commander", "plot_drawn", "plot_given", "plot_offered", "plot_played"),
    *("suspect_named", "shot_fired", "first_vote", "opinions_given", "expose", "face_up"),
    "card_shown",
}


def lay(table):
    """Seven pads, and every variant chosen in the menu."""
    fingers = Fingers(table, names=dict(enumerate(NAMES, 1)))
    for pad in range(1, 8):
        fingers.tap(pad, YES)
    fingers.menu("Options", *SWITCHES)
    fingers.wait(21)
    fingers.host(NEXT)
    return fingers


def moments(fingers):
    """Plays to the end, yielding the name of each announcement and prompt as it comes up."""
    table = fingers.table
    while table.snapshot.in_game:
        if pause := table.snapshot.pause:
            yield "warning" if table.snapshot.glimpsing else board(table)["showing"]["event"]
            table.presenter.end_pause(pause.id)
            continue
        fingers.wait(0.5)
        now, shown = table.snapshot, board(table)
        first = shown["asking"] == "vote" and shown["answers_due"] < 3
        face_up = shown["asking"] == "card" and shown["waiting_for"]
        special = {"glimpse": now.glimpsing, "first_vote": first, "face_up": face_up}
        yield next(filter(special.get, special), shown["asking"])
        if draft := now.draft:
            for _ in range(draft.wanted):
                fingers.tap(draft.chooser, YES)
                if draft.wanted > 1:
                    fingers.tap(draft.chooser, NO)
            if draft.prompt.of_seats:
                fingers.hold(draft.chooser, YES)
        else:
            missions = 5 - shown["results"].count(None)
            for pad in filter(now.prompt, range(1, 8)):
                spy = shown["asking"] == "side" and pad in (2, 3, 4)
                fails = shown["asking"] == "card" and missions < 2
                fingers.tap(pad, NO if spy or fails else YES)
                if now.glimpsing:
                    fingers.tap(pad, YES)
            fingers.wait(2)
        assert table.snapshot.playing.step != now.playing.step, shown["asking"]


@pytest.fixture
def reach(open_table):
    def reach(moment):
        fingers = lay(open_table(Pace.QUICK, seed=SEED, code="BCDFG"))
        assert moment in moments(fingers)
        return fingers.table, fingers

    return reach


def card_is_up(table):
    return any(shows(drawn(table.snapshot), card) for card in ("Success", "Fail"))


@pytest.mark.slow
def test_a_game_with_every_variant_can_be_followed_by_ear_and_by_eye(open_table):
    table = open_table(Pace.QUICK, seed=SEED)
    fingers, seen = lay(table), set()
    for moment in moments(fingers):
        now = table.snapshot
        assert slides(now)[0].subject.parts, moment
        if board(table)["window"]:
            assert fingers.said[-1] == "Press yes to play it, or no to pass."
        elif now.draft and now.draft.wanted == 1:
            assert fingers.said[-1].endswith("No names the next.")
            assert str(now.draft.cursor) in fingers.said[-1] or moment in ("take_plot", "next_plot")
        if moment in FRAMED - seen:
            check_frame(now, "variant " + moment.replace("_", " "))
        seen.add(moment)
    assert seen >= FRAMED
    assert table.snapshot.view()["outcome"]["reason"] == "assassination"
    fingers.menu("Unmask", "Yes")
    assert list(table.snapshot.playing.debrief.spies) == [2, 3, 4]


def test_a_mission_card_is_shown_briefly_at_its_lookers_press_and_on_no_page(reach):
    table, fingers = reach("glimpse")
    looker = table.snapshot.glimpsing
    assert "close your eyes" in fingers.said[-1]
    fingers.tap(looker % 7 + 1, YES)
    assert table.snapshot.overlay is None
    client = create_app(table).test_client()
    table.pad_page.ask("", None, on_this_machine=True)  # The page then shows other overlays.

    def public():
        views = [table.snapshot.view(seat) for seat in (None, *range(1, 8)) if seat != looker]
        page = client.get("/table?code=BCDFG", follow_redirects=True)
        assert page.status_code == 200
        return views, page.data

    before = public()
    fingers.tap(looker, NO)
    assert card_is_up(table)
    assert public() == before
    fingers.wait(4)
    table.tick()
    assert table.snapshot.overlay is None
    fingers.tap(looker, NO)
    assert OPEN_EYES in fingers.said[-2:]
    assert table.snapshot.glimpsing != looker


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda table: table.hosting.set_paused(HOST_PAD, True),
        lambda table: table.hosting.end_game(HOST_PAD),
        lambda table: table.hosting.new_evening(HOST_PAD),
        lambda table: table.play.ask_again(HOST_PAD),
    ],
)
def test_an_interruption_takes_the_card_down_and_opens_the_eyes(reach, interrupt):
    table, fingers = reach("glimpse")
    fingers.tap(table.snapshot.glimpsing, YES)
    fingers.heard.clear()
    interrupt(table)
    assert table.snapshot.overlay is None
    assert OPEN_EYES in fingers.said


def test_a_restart_shows_no_card_and_has_the_eyes_closed_again(reach, open_table):
    table, fingers = reach("glimpse")
    fingers.tap(table.snapshot.glimpsing, YES)
    fingers = Fingers(table := open_table(Pace.QUICK))
    assert table.snapshot.overlay is None
    assert "close your eyes" in fingers.said[-1]


def test_no_card_is_shown_until_the_warning_has_been_heard(reach):
    table, fingers = reach("warning")
    fingers.wait(1)
    for _ in range(2):
        fingers.tap(table.snapshot.glimpsing, YES)
    assert (table.snapshot.overlay, board(table)["asking"]) == (None, "look")


def test_a_seat_that_moves_in_mid_look_opens_or_closes_the_others_eyes(open_table):
    fingers = lay(table := open_table(Pace.QUICK, seed=SEED))
    give_screen(table, "Gita")  # A host, to grant the move while eyes are closed.
    assert "glimpse" in moments(fingers)
    name = table.snapshot.evening.name_of(table.snapshot.glimpsing)
    give_screen(table, name)
    assert OPEN_EYES in fingers.said[-2:]
    table.devices.drop_pad(HOST_PAD, name)
    table.devices.move_to_pad(HOST_PAD, name, 9)
    assert "close your eyes" in fingers.said[-1]


@pytest.mark.parametrize("restart", [False, True])
def test_silence_is_a_pass_at_the_deadline(reach, open_table, clock, restart):
    table, _ = reach("close_eye")
    held = board(table)["plots"]
    if restart:
        table = open_table(Pace.QUICK)
        clock.advance(600)
        table.tick()
        table.hosting.carry_on()
    clock.advance(9)
    table.tick()
    assert board(table)["window"]
    clock.advance(1)
    table.tick()
    assert (board(table)["window"], board(table)["plots"]) == (False, held)


def test_a_window_waits_out_a_pause_even_one_that_swallowed_the_last_press(reach):
    table, fingers = reach("close_eye")
    for pad in board(table)["waiting_for"]:
        fingers.tap(pad, NO)
    table.hosting.set_paused(HOST_PAD, True)
    fingers.wait(60)
    table.tick()
    table.hosting.set_paused(HOST_PAD, False)
    table.tick()
    assert board(table)["window"]
    fingers.wait(10)
    table.tick()
    assert not board(table)["window"]


def test_a_window_opens_only_for_those_who_hold_the_card(open_table):
    table = open_table(Pace.QUICK, seed=SEED)
    windows = [board(table) for _ in moments(lay(table)) if board(table)["window"]]
    assert windows
    for shown in windows:
        holders = {held["seat"] for held in shown["plots"] if held["plot"] == shown["asking"]}
        assert set() < set(shown["waiting_for"]) <= holders


@pytest.mark.parametrize("seed", range(2, 8))
@pytest.mark.slow
def test_other_decks_play_to_the_end_with_something_always_on_the_display(open_table, seed):
    table = open_table(Pace.QUICK, seed=seed)
    for moment in moments(lay(table)):
        assert slides(table.snapshot)[0].subject.parts, moment
    assert table.snapshot.view()["outcome"]
