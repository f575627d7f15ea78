import pytest

from companion.table.cues import Hush
from companion.table.play.pad_hints import seats_in_the_round
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from hardware.pads.claims import LEAD_IN, PATIENCE
from hardware.pads.suspects import EACH, OPENING
from tests.support.display import drawn
from tests.support.pads import BACK, NEXT, NO, YES, Fingers
from tests.support.tables import answer, board, propose
from tests.support.talk import after_look, play_to, the_end


@pytest.fixture
def lay(open_table):
    """Five pads. With the Inquisitor, seat 5 looks at seat 1, and then seat 3 leads."""
    opened = []

    def lay(reached, wait=LEAD_IN, **options):
        table = open_table(Pace.QUICK, seed=1)
        table.hosting.new_evening(HOST_PAD)
        opened.append(fingers := Fingers(table))
        for number in range(1, 6):
            table.lobby.sit(Pad(number))
        table.play.start(HOST_PAD, "resistance", {"first_leader": 1, "check_in": True} | options)
        play_to(table, reached)
        fingers.wait(wait)
        return table, fingers

    yield lay
    for fingers in opened:
        fingers.pads.close()


def said(table):
    return [(each["seat"], each["said"]) for each in table.snapshot.view()["claims"]]


def suspects(table):
    table.unmasking.unmask(HOST_PAD)
    return table.history.look_up(table.snapshot.evening.game_on_table)[1].suspects


@pytest.mark.parametrize(("key", "side"), [(YES, "resistance"), (NO, "spies")])
def test_the_looker_claims_with_one_hold_and_nothing_else_does(lay, key, side):
    table, fingers = lay(after_look(), inquisitor=True)
    assert "{5}, you may say what you saw. About {1}. Hold yes for Loyal," in fingers.said[-1]
    assert str(table.snapshot.overlay.text) == "Yes: Loyal. No: Spy."
    fingers.tap(5, key)
    fingers.hold(4, key)
    fingers.tap(3, YES)
    assert (said(table), table.snapshot.overlay) == ([(5, None)], None)
    fingers.hold(5, key)
    assert said(table) == [(5, side)]
    assert fingers.said[-1].startswith("{5} says {1} is")
    assert str(table.snapshot.overlay.text).startswith("Seat 5 says Seat 1 is")
    fingers.hold(5, 1 - key)
    assert said(table) == [(5, "spies" if key == YES else "resistance")]
    fingers.tap(3, NO)
    assert table.snapshot.overlay is None


def test_an_idle_hold_claims_nothing_once_the_offer_is_over(lay):
    table, fingers = lay(after_look(), inquisitor=True)
    fingers.wait(PATIENCE)
    fingers.hold(5, NO)
    assert said(table) == [(5, None)]


def test_a_leader_who_has_looked_still_confirms_a_team_with_a_hold(lay):
    table, fingers = lay(lambda now: now.playing.scene.play.asking == "inquire", inquisitor=True)
    answer(table, 5, 4)
    play_to(table, after_look(2))
    fingers.wait(LEAD_IN)
    assert (board(table)["leader"], str(table.snapshot.overlay.title)) == (4, "Seat 4")
    fingers.pick(4, [1, 2, 3])
    fingers.hold(4, YES)
    assert (board(table)["asking"], said(table)) == ("vote", [(5, None), (4, None)])


def test_a_hold_that_the_vote_overtakes_is_no_vote(lay):
    table, fingers = lay(after_look(), inquisitor=True)
    propose(table)
    fingers.wait(0.5)
    fingers.hold(5, NO)
    assert (board(table)["answers_in"], said(table)) == (0, [(5, None)])
    fingers.tap(5, YES)
    assert board(table)["answers_in"] == 1


def test_a_character_is_claimed_and_taken_back_on_the_claimants_own_pad(lay):
    table, fingers = lay(lambda now: now.draft, characters=["commander", "body_guard"])
    fingers.menu("Make a claim", "Pad 4")
    fingers.hold(2, YES)
    assert said(table) == []
    fingers.choose("Body Guard", pad=4)
    assert said(table) == [(4, "body_guard")]
    fingers.host(BACK)
    assert fingers.said[-1] == "A claim. {4} claims to be the Body Guard."
    fingers.host(NEXT)
    fingers.menu("Make a claim", "Pad 4")
    fingers.choose("Take it back", pad=4)
    assert said(table) == []
    fingers.menu("Make a claim", "Pad 4")
    propose(table)
    fingers.wait(1)
    fingers.tap(4, YES)
    assert (board(table)["answers_in"], table.snapshot.overlay) == (0, None)
    fingers.wait(2)
    fingers.tap(4, YES)
    assert board(table)["answers_in"] == 1


def test_the_round_of_suspects_looks_and_sounds_the_same_whatever_is_pressed(lay):
    shown = []
    for marks in ({}, {3: {1, 2}, 4: {1, 5}}):
        table, fingers = lay(the_end)
        fingers.menu("Name your suspects")
        frames, published = [], []
        table.watch(published.append)
        fingers.wait(OPENING)
        for seat in range(1, 6):
            fingers.wait(1)
            for pad, marked in marks.items():
                fingers.flick(pad, YES if seat in marked else NO)
            fingers.wait(0)
            frames.append(drawn(table.snapshot).tobytes())
            fingers.wait(EACH - 1)
        fingers.wait(1)
        for pad in marks:
            fingers.tap(pad, NO)
        shown.append((frames, len(published), fingers.said[-7:]))
        assert table.snapshot.overlay is None
        assert suspects(table) == marks
    assert shown[0] == shown[1]
    assert len(set(frames)) == 5


def test_a_late_press_counts_for_the_name_before_and_the_host_can_end_the_round(lay):
    table, fingers = lay(the_end)
    fingers.menu("Name your suspects")
    fingers.wait(OPENING)
    fingers.wait(EACH)
    fingers.tap(3, YES)
    fingers.host(BACK)
    fingers.wait(1)
    fingers.tap(4, YES)
    assert not table.snapshot.past.last_unsealed
    assert suspects(table) == {3: {1}}


def test_the_round_silences_the_hint_that_would_tell_the_host_to_end_it(lay):
    table, fingers = lay(the_end)
    cues = []
    table.listen(cues.append)
    fingers.menu("Name your suspects")
    assert [cue.events for cue in cues][-2] == (Hush(),)


def test_there_is_no_round_once_the_spies_are_marked(lay):
    table, _ = lay(the_end, check_in=False)
    assert seats_in_the_round(table.snapshot) == [1, 2, 3, 4, 5]
    table.unmasking.mark(HOST_PAD, [1, 2])
    table.suspects.answer_round(Pad(3), 1, True)
    assert suspects(table) == {}
