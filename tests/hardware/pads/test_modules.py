"""The expansions with box roles, on mock pins alone and at a real pace."""

from itertools import product

import pytest

from companion.table import Table
from companion.table.play.reminders import corrections_end
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from hardware.display.slides import slides
from tests.support.display import drawn, shows
from tests.support.frames import check_frame
from tests.support.pads import BACK, HOST, NO, YES, Fingers
from tests.support.snapshots import steps_shown
from tests.support.tables import (
    NAMES,
    Clock,
    answer,
    board,
    end_pauses,
    give_screen,
    play_until,
    propose,
)

SUCCESS, FAIL, THIRD = (YES, YES), (NO, NO), (YES, NO)
REVERSERS = {"characters": ["resistance_reverser", "spy_reverser"]}
ROGUES = {"characters": ["resistance_rogue", "spy_rogue"]}


def lay(table, options, players=7):
    fingers = Fingers(table, names=dict(enumerate(NAMES, 1)))
    for pad in range(1, players + 1):
        fingers.tap(pad, YES)
    table.play.start(HOST_PAD, options={"first_leader": 1, **options})
    return fingers


def press(fingers, pad, keys):
    for key in keys:
        fingers.tap(pad, key)


def moments(fingers, first_card=SUCCESS, wrong_accusations=0):
    """Plays to the end, yielding each announcement and prompt. Seat 1 goes on every mission."""
    table = fingers.table
    while table.snapshot.in_game:
        if pause := table.snapshot.pause:
            yield (board(table)["showing"] or {}).get("event")
            table.presenter.end_pause(pause.id)
            continue
        fingers.wait(0.5)
        now, shown = table.snapshot, board(table)
        asking, pads = shown["asking"], list(filter(now.prompt, range(1, shown["players"] + 1)))
        yield "glimpse" if now.glimpsing else asking
        if draft := now.draft:
            wanted = [each for each in draft.prompt.options if each != "pass"][: draft.wanted]
            fingers.pick(draft.chooser, wanted)
            fingers.hold(draft.chooser, YES)
        elif asking == "card":
            for pad in pads:
                keys = first_card if pad == 1 else SUCCESS
                press(fingers, pad, keys[: len(shown["mission_cards"]) - 1])
        else:
            wrong = asking == "was_chief" and (wrong_accusations := wrong_accusations - 1) >= 0
            for pad in pads:
                key = NO if wrong or shown["window"] else YES
                press(fingers, pad, [key] * (2 if now.glimpsing else 1))
        fingers.wait(2)
        assert table.snapshot.playing.step != now.playing.step, asking


@pytest.fixture
def quick(open_table):
    return open_table(Pace.QUICK, seed=1)


def at_cards(table):
    fingers = lay(table, REVERSERS)
    play_until(table, "card")
    fingers.wait(1)
    fingers.heard.clear()
    return fingers


def pile(fingers):
    fingers.wait(2)
    end_pauses(fingers.table)
    return list(fingers.table.snapshot.stage.pieces.missions[0].played.pile)


@pytest.mark.parametrize(
    ("keys", "card"),
    [(SUCCESS, "success"), (FAIL, "fail"), ((YES, NO), "reverse"), ((NO, YES), "reverse")],
)
def test_with_three_cards_each_is_two_presses(quick, keys, card):
    fingers = at_cards(quick)
    for key, others in zip(keys, SUCCESS, strict=True):
        assert board(quick)["answers_in"] == 0
        fingers.tap(1, key)
        fingers.tap(2, others)
    assert pile(fingers) == sorted([card, "success"])


def test_every_card_and_every_change_is_alike_to_a_neighbour(tmp_path):
    def watch(first, second):
        table = Table(tmp_path / f"{first}{second}", pace=Pace.QUICK, clock=Clock(), seed=1)
        fingers, seen = at_cards(table), []
        for pad, key in product((1, 2), (*first, *second)):
            fingers.tap(pad, key)
            now = table.snapshot
            seen.append((now.view(), drawn(now), corrections_end(now)))
        table.close()
        assert fingers.heard == []
        assert seen[1] == seen[2] == seen[3] != seen[0]
        return seen

    assert watch(SUCCESS, FAIL) == watch(FAIL, THIRD) == watch(THIRD, SUCCESS)


def test_a_lone_press_is_dropped_in_silence(quick):
    fingers = at_cards(quick)
    fingers.tap(1, NO)
    fingers.wait(2)
    fingers.tap(1, YES)
    assert (board(quick)["answers_in"], fingers.heard) == (0, [])
    fingers.tap(1, YES)
    fingers.wait(1.1)
    fingers.tap(1, NO)
    press(fingers, 2, SUCCESS)
    assert pile(fingers) == ["success", "success"]


@pytest.mark.parametrize("slip", [YES, NO])
@pytest.mark.parametrize(
    ("keys", "card"), [(SUCCESS, "success"), (FAIL, "fail"), (THIRD, "reverse")]
)
@pytest.mark.parametrize(("first_gap", "second_gap"), [(0.1, 0.8), (1.5, 0.2), (1.5, 1.4)])
def test_a_slip_and_then_the_right_pair_plays_the_right_card(
    quick, slip, keys, card, first_gap, second_gap
):
    fingers = at_cards(quick)
    press(fingers, 2, SUCCESS)
    for key, gap in zip((slip, *keys), (first_gap, second_gap, 0), strict=True):
        fingers.tap(1, key)
        fingers.wait(gap)
    assert pile(fingers) == sorted([card, "success"])


def test_another_pair_changes_a_card_even_the_last(quick):
    fingers = at_cards(quick)
    press(fingers, 1, (*SUCCESS, *FAIL))
    press(fingers, 2, SUCCESS)
    fingers.wait(1.6)
    press(fingers, 2, THIRD)
    assert pile(fingers) == ["fail", "reverse"]


@pytest.mark.parametrize("module", ["trapper", "sergeant"])
@pytest.mark.parametrize(("keys", "card"), [(SUCCESS, "Success"), (FAIL, "Fail")])
def test_a_seat_with_no_screen_sees_the_card_as_it_was_played(quick, module, keys, card):
    fingers = lay(quick, {module: True})
    assert "glimpse" in moments(fingers, keys)
    looker = quick.snapshot.glimpsing
    assert board(quick)["looking"]["target"] == 1
    assert "close your eyes" in fingers.said[-1]
    fingers.tap(7, YES)
    assert not shows(drawn(quick.snapshot), card)
    fingers.tap(looker, YES)
    assert shows(drawn(quick.snapshot), card)
    fingers.tap(looker, YES)
    assert quick.snapshot.overlay is None
    assert "Everyone, open your eyes." in fingers.said[-2:]


def test_the_sergeant_may_switch_nobody(quick):
    fingers = lay(quick, {"sergeant": True})
    assert "switch" in moments(fingers)
    assert fingers.said[-1].startswith("Nobody? Yes picks")
    fingers.tap(2, YES)
    assert fingers.said[-1] == "Nobody. {2}, hold yes to confirm."
    check_frame(quick.snapshot, "module switch nobody")
    fingers.hold(2, YES)
    assert shows(drawn(quick.snapshot), "No card is switched")


def test_yes_accuses_early_and_nothing_shows_who_pressed_what(quick):
    fingers = lay(quick, {"hunter": True}, players=5)
    assert "accuse_early" in moments(fingers, FAIL)
    assert fingers.said[-1] == "On a pad, press yes to accuse, or no to pass."
    fingers.heard.clear()
    fingers.tap(3, NO)
    passed = drawn(quick.snapshot)
    fingers.tap(3, YES)
    assert (drawn(quick.snapshot), fingers.heard) == (passed, [])
    fingers.wait(10)
    quick.tick()
    assert board(quick)["showing"]["early"]


@pytest.mark.parametrize(("key", "learnt"), [(YES, "not_chief"), (NO, "resistance_chief")])
def test_the_dummy_agent_poses_with_no(quick, key, learnt):
    fingers = Fingers(quick, names=dict(enumerate(NAMES, 1)))
    for pad, name in enumerate(NAMES[:7], 1):
        fingers.tap(pad, YES)
        give_screen(quick, name)
    options = {"roles": "dealt", "hunter": True, "characters": ["dummy_agent"], "first_leader": 1}
    quick.play.start(HOST_PAD, options=options)
    play_until(quick, "team")
    propose(quick)
    end_pauses(quick)
    answer(quick, 1, 3)
    play_until(quick, "investigate")
    characters = {quick.snapshot.view(at)["secrets"]["character"]: at for at in range(1, 8)}
    dummy = characters["dummy_agent"]
    answer(quick, 1, dummy)
    end_pauses(quick)
    fingers.wait(1)
    fingers.tap(dummy, key)
    fingers.wait(2)
    end_pauses(quick)
    [look] = quick.snapshot.view(1)["secrets"]["looks"]
    assert (look["seat"], look["saw"]) == (dummy, learnt)


@pytest.mark.parametrize("prompt", ["investigate", "accuse"])
def test_back_gives_past_teams_with_their_marks(quick, prompt):
    fingers = lay(quick, {"hunter": True})
    assert prompt in moments(fingers, THIRD)
    fingers.host(BACK)
    assert "Investigator: {" in fingers.said[-1]
    assert fingers.said[-1].endswith("One Fail card. Chief Fail.")
    assert shows(drawn(quick.snapshot), "Chief Fail")


def test_the_last_result_follows_a_mission_that_is_turned_over(quick):
    game = moments(lay(quick, {"hunter": True}), wrong_accusations=1)
    assert "mission_turned_over" in game
    assert "investigate" in game
    assert str(slides(quick.snapshot)[0].subject.footnote) == "✗ Mission 3: no Fails"


GAMES = {
    "trapper": ({"trapper": True}, FAIL, {"trap", "card_trapped", "secret_told"}),
    "defector": ({"defector": True}, FAIL, {"defector_card_turned"}),
    "reverser": (REVERSERS, THIRD, {"card", "cards_turned", "mission_ended"}),
    "sergeant": ({"sergeant": True}, FAIL, {"sergeant", "duty_given", "vote", "card_switched"}),
    "rogue": (ROGUES, THIRD, {"cards_turned", "name_rogue", "rogue_shown", "ending", "summary"}),
    "hunter": (
        {"hunter": True, "characters": ["coordinator"]},
        THIRD,
        {
            *("cards_turned", "accuse_early", "investigate", "hunter_revealed", "accuse"),
            *("accused", "was_chief", "accusation_judged", "mission_turned_over", "ending"),
        },
    ),
}


@pytest.mark.parametrize("module", GAMES)
@pytest.mark.slow
def test_each_module_is_played_to_its_unmasking(quick, module):
    options, card, framed = GAMES[module]
    fingers, seen = lay(quick, options), set()

    def look(moment):
        assert slides(quick.snapshot)[0].subject.parts, moment
        if moment in framed - seen:
            name = f"module {module} {moment}".replace("_", " ")
            check_frame(quick.snapshot, name)
        seen.add(moment)

    for moment in moments(fingers, card, wrong_accusations=1):
        look(moment)
    look("ending")
    fingers.wait(3)
    fingers.tap(HOST, BACK)
    defectors = ["Gita", "Ben"] if module == "defector" else []
    fingers.choose("Eva" if module == "rogue" else "Ann", "Finn", "Gita", *defectors, "Save")
    fingers.host(BACK)
    while pause := quick.snapshot.pause:
        look(steps_shown(quick.snapshot.unmasking)[-1]["event"])
        quick.presenter.end_pause(pause.id)
    look("summary")
    assert quick.snapshot.unmasking.over
    assert seen >= framed


def test_the_display_takes_the_theme(quick):
    assert "sergeant" in moments(lay(quick, {"sergeant": True, "avalon_names": True}))
    assert shows(drawn(quick.snapshot), "Excalibur")
