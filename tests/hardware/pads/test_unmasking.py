import pytest

from companion.table.state.cues import Tick
from companion.table.state.evening import HOST_PAD, Pad
from companion.table.state.preferences import Pace
from tests.support.display import check_references, drawn, shows
from tests.support.pads import BACK, HOST, NEXT, NO, YES, Fingers
from tests.support.tables import answer, answer_all, end_pauses, play_until


def give_sides(fingers, spies, pads=range(1, 6)):
    for pad in pads:
        fingers.tap(pad, NO if pad in spies else YES)


@pytest.fixture
def asked(at_prompt):
    table, fingers = at_prompt(None, since=3)
    fingers.tap(HOST, BACK)
    return table, fingers


def test_back_unmasks_only_once_the_result_has_been_seen(at_prompt):
    table, fingers = at_prompt(None)
    fingers.tap(HOST, BACK)
    assert not table.snapshot.last_unsealed
    fingers.wait(2)
    fingers.tap(HOST, BACK)
    assert table.snapshot.last_unsealed


def test_a_press_begun_during_the_game_unmasks_nobody(at_prompt):
    table, fingers = at_prompt("card", Pace.INSTANT)
    fingers.down(HOST, BACK)
    play_until(table)
    fingers.up(HOST, BACK)
    fingers.wait(0.05)
    assert not table.snapshot.last_unsealed


def test_the_last_step_can_still_be_undone_and_declining_unmasks_nobody(at_prompt):
    table, fingers = at_prompt(None, since=3)
    fingers.hold(HOST, BACK)
    fingers.tap(HOST, BACK)
    fingers.menu("Show the join code")
    fingers.tap(HOST, BACK)
    fingers.hold(HOST, BACK)
    fingers.tap(HOST, NEXT)
    assert table.snapshot.in_game


def test_a_side_changes_only_the_count(asked):
    table, fingers = asked
    fingers.heard.clear()
    fingers.tap(1, YES)
    check_references(table.snapshot, "sides")
    loyal = drawn(table.snapshot)
    fingers.tap(1, NO)
    assert table.snapshot.playing.sides_asked.sides == {1: "spies"}
    assert (drawn(table.snapshot), fingers.heard) == (loyal, [Tick(), Tick()])
    assert shows(loyal, "1/5 in")


def test_a_spy_whom_the_record_proves_is_not_called_out_for_pressing_yes(at_prompt):
    table, fingers = at_prompt("card")
    answer(table, 1, "fail")
    play_until(table)
    fingers.wait(3)
    fingers.tap(HOST, BACK)
    fingers.heard.clear()
    fingers.tap(1, YES)
    assert (fingers.heard, table.snapshot.overlay) == ([Tick()], None)
    assert table.snapshot.playing.sides_asked.sides == {1: "spies"}


def test_a_contradiction_is_queried_and_a_late_press_interrupts_nothing(asked):
    table, fingers = asked
    give_sides(fingers, spies={5})
    check_references(table.snapshot, "sides queried")
    assert shows(drawn(table.snapshot), "0/5 in")
    give_sides(fingers, spies={4, 5})
    fingers.heard.clear()
    fingers.tap(5, NO)
    assert (table.snapshot.unmasking.over, fingers.heard) == (False, [])


def test_the_host_pad_answers_for_a_player_who_has_left(at_prompt):
    table, fingers = at_prompt(None, since=3)
    table.lobby.stand(Pad(2))
    fingers.tap(HOST, BACK)
    assert shows(drawn(table.snapshot), "Hold Next")
    give_sides(fingers, spies={5}, pads=(1, 3, 4, 5))
    fingers.hold(HOST, NEXT)
    fingers.hold(HOST, NEXT)
    fingers.hold(HOST, NEXT)
    fingers.tap(HOST, BACK)
    assert table.snapshot.playing.debrief["spies"] == [2, 5]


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
    fingers.tap(HOST, BACK)
    give_sides(fingers, spies={4, 5})
    last, pictures = {}, []
    while pause := table.snapshot.pause:
        step = table.snapshot.unmasking.shown[-1]
        last[step.get("side", step["event"]).replace("_", " ")] = table.snapshot
        pictures.append(drawn(table.snapshot).tobytes())
        table.presenter.end_pause(pause.id)
    assert len(set(pictures)) == len(pictures) == 12
    for name, now in (last | {"over": table.snapshot}).items():
        check_references(now, f"unmasking {name.removeprefix('unmasking ')}")
    assert shows(drawn(table.snapshot), "Pad 4, Pad 5")
    fingers.tap(HOST, NEXT)
    assert table.snapshot.in_game


def test_no_frame_is_ahead_of_the_voice(open_table):
    table = open_table(Pace.QUICK, seed=1)
    fingers = Fingers(table)
    table.play.prepare(HOST_PAD, options={"first_leader": 1})

    def until_the_second_seat(spies):
        fingers.start()
        play_until(table)
        fingers.wait(3)
        fingers.tap(HOST, BACK)
        give_sides(fingers, spies)
        frames = []
        for _ in range(3):
            frames.append(drawn(table.snapshot))
            table.presenter.end_pause(table.snapshot.pause.id)
        end_pauses(table)
        return frames

    one, other = until_the_second_seat({4, 5}), until_the_second_seat({2, 3})
    assert one[:2] == other[:2]
    assert one[2] != other[2]
