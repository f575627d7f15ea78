import pytest

from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.display import drawn, shows
from tests.support.frames import check_frame
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers
from tests.support.snapshots import steps_shown
from tests.support.tables import answer_all, end_pauses, play_until, reject_five_teams


def winners(table):
    return {score.name for score in table.history.scores(tonight=True).players if score.won}


def test_back_unmasks_only_once_the_result_has_been_seen(at_prompt):
    table, fingers = at_prompt(None)
    table.unmasking.mark(HOST_PAD, [4, 5])
    fingers.tap(HOST, BACK)
    assert not table.snapshot.past.last_unsealed
    fingers.wait(2)
    fingers.tap(HOST, BACK)
    assert table.snapshot.past.last_unsealed


def test_a_press_begun_during_the_game_unmasks_nobody(at_prompt):
    table, fingers = at_prompt("card", Pace.INSTANT)
    fingers.down(HOST, BACK)
    play_until(table)
    table.unmasking.mark(HOST_PAD, [4, 5])
    fingers.up(HOST, BACK)
    fingers.wait(0.05)
    assert not table.snapshot.past.last_unsealed


def test_the_last_step_can_still_be_undone_and_declining_unmasks_nobody(at_prompt):
    table, fingers = at_prompt(None, since=3)
    fingers.hold(HOST, BACK)
    fingers.tap(HOST, BACK)
    fingers.menu("Show the join code")
    fingers.tap(HOST, BACK)
    fingers.hold(HOST, BACK)
    fingers.tap(HOST, NEXT)
    assert table.snapshot.in_game


def test_back_marks_the_spies_where_they_are_unknown_and_then_unmasks(at_prompt):
    table, fingers = at_prompt(None, since=3)
    check_frame(table.snapshot, "unmarked")
    fingers.tap(HOST, BACK)
    assert fingers.said[-1].endswith("Who was a spy? Pad 1.")
    check_frame(table.snapshot, "marking")
    fingers.choose("Pad 5", "Pad 3", "Go back", "Pad 2")
    assert fingers.said[-1].endswith("Save the roles: Pad 2 and Pad 5.")
    check_frame(table.snapshot, "marking done")
    fingers.choose("Save the roles")
    assert fingers.said[-1] == "The host has marked the spies: Pad 2 and Pad 5."
    assert (winners(table), table.snapshot.past.last_unsealed) == (
        {"Pad 1", "Pad 3", "Pad 4"},
        False,
    )
    fingers.host(BACK)
    assert list(table.snapshot.playing.debrief.spies) == [2, 5]


def test_a_players_pad_marks_nobody(at_prompt):
    table, fingers = at_prompt(None, since=3)
    for pad in range(1, 6):
        fingers.tap(pad, NO if pad > 3 else YES)
    assert table.snapshot.past.last_marking.wanted


def test_a_player_who_has_left_is_offered_and_one_who_has_joined_is_not(at_prompt):
    table, fingers = at_prompt(None, since=3)
    table.lobby.stand(Pad(2))
    table.lobby.sit(Pad(6))
    fingers.tap(HOST, BACK)
    offered = []
    for _ in range(6):
        offered.append(str(table.snapshot.overlay.text))
        fingers.tap(HOST, NEXT)
    assert offered == ["Pad 1", "Pad 2", "Pad 3", "Pad 4", "Pad 5", "Close the menu"]


def test_any_pads_menu_corrects_a_check_in_from_the_lobby(fingers, table):
    fingers.start()
    play_until(table)
    table.hosting.end_game(HOST_PAD)
    fingers.call_menu(3)
    fingers.choose("Correct the roles", "Pad 4", "Pad 5", "Save the roles", pad=3)
    assert winners(table) == {"Pad 1", "Pad 2", "Pad 3"}


def test_defectors_who_changed_sides_are_asked_for_before_saving(fingers, table):
    table.play.prepare(HOST_PAD, options={"defector": True})
    fingers.start()
    play_until(table)
    assert table.snapshot.view()["board"]["defections"] == [True]
    fingers.tap(HOST, BACK)
    fingers.choose("Pad 1", "Pad 2")
    assert fingers.said[-1] == "Who was the Spy Defector? Pad 1."
    fingers.choose("Pad 2")
    assert fingers.said[-1] == "Who was the Resistance Defector? Pad 3."
    fingers.choose("Pad 5", "Save the roles")
    fingers.host(BACK)
    cast = table.snapshot.playing.debrief.cast
    assert [seat for seat in cast if "Ended" in str(cast[seat].note)] == [2, 5]


def test_each_step_has_its_frame_and_next_is_then_the_rematch(open_table):
    table = open_table(Pace.QUICK, seed=1)
    fingers = Fingers(table)
    table.play.prepare(HOST_PAD, options={"first_leader": 1, "characters": ["commander"]})
    fingers.start()
    play_until(table, "assassinate")
    answer_all(table, 1)
    end_pauses(table)
    answer_all(table, "no")
    end_pauses(table)
    fingers.wait(3)
    fingers.menu("Correct the roles", "Pad 4", "Pad 5", "Save the roles")
    fingers.host(BACK)
    last, pictures = {}, []
    while pause := table.snapshot.pause:
        step = steps_shown(table.snapshot.unmasking)[-1]
        last[step.get("side", step["event"]).replace("_", " ")] = table.snapshot
        pictures.append(drawn(table.snapshot).tobytes())
        table.presenter.end_pause(pause.id)
    assert len(set(pictures)) == len(pictures) == 8
    for name, now in (last | {"over": table.snapshot}).items():
        check_frame(now, f"unmasking {name.removeprefix('unmasking ')}")
    assert shows(drawn(table.snapshot), "Pad 4, Pad 5")
    fingers.host(NEXT)
    assert table.snapshot.in_game


def test_no_frame_is_ahead_of_the_voice(open_table):
    table = open_table(Pace.QUICK, seed=1)
    fingers = Fingers(table)
    table.play.prepare(HOST_PAD, options={"first_leader": 1})

    def until_the_third_seat(spies):
        fingers.start()
        reject_five_teams(table)
        fingers.wait(3)
        table.unmasking.mark(HOST_PAD, list(spies))
        fingers.tap(HOST, BACK)
        frames = []
        for _ in range(4):
            frames.append(drawn(table.snapshot))
            table.presenter.end_pause(table.snapshot.pause.id)
        end_pauses(table)
        return frames

    one, other = until_the_third_seat({4, 5}), until_the_third_seat({3, 5})
    assert one[:3] == other[:3]
    assert one[3] != other[3]


@pytest.mark.parametrize("opened_before", [False, True])
@pytest.mark.parametrize("marked", [False, True])
def test_an_unmasking_takes_down_the_end_of_a_later_game(at_prompt, opened_before, marked):
    table, _ = at_prompt(None)
    if marked:
        table.unmasking.mark(HOST_PAD, [4, 5])
    if opened_before:
        table.unmasking.unmask(HOST_PAD)
    table.play.start(HOST_PAD)
    table.hosting.end_game(HOST_PAD)
    assert str(table.snapshot.notice) == "The host has ended the game."
    table.unmasking.unmask(HOST_PAD)
    assert table.snapshot.playing.setup.number == 1
    assert table.snapshot.notice is None


def test_the_menu_reads_everyones_line_again(open_table):
    table = open_table(Pace.QUICK, seed=1)
    fingers = Fingers(table)
    table.play.prepare(HOST_PAD, options={"first_leader": 1})
    fingers.start()
    reject_five_teams(table)
    fingers.wait(3)
    table.unmasking.mark(HOST_PAD, [4, 5])
    table.unmasking.unmask(HOST_PAD)
    end_pauses(table)
    fingers.menu("How everyone did")
    line = table.snapshot.playing.debrief.cast[1].line
    assert fingers.said[-1].endswith(f"Resistance. {line}")
