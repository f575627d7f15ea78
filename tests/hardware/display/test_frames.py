import re
from dataclasses import replace
from math import inf
from typing import get_args

import pytest

from companion.games.resistance.feats import Feat, Honour
from companion.games.resistance.pieces import Side
from companion.games.resistance.unmasking import SeatTurned
from companion.moments.parts import Band, Drawing, Part
from companion.table.cues import ActivePause
from companion.table.play.playing import Presentation, Subject
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.display import drawn, frame_of, qr_text, shows
from tests.support.frames import PICTURES, check_frame, expected_words
from tests.support.tables import (
    answer,
    answer_all,
    board,
    count_answers,
    end_pauses,
    play_until,
    propose,
    seat,
)

AWKWARD = ["Wolfgang Maximiliann", "李明", "Zoë", "Christopher", "Christine", "🙂"]


def picture(table):
    return drawn(table.snapshot)


def check(table, frame, reference=None):
    check_frame(table.snapshot, reference or frame)
    assert frame_of(picture(table)) == frame


def start(table, **options):
    table.play.start(HOST_PAD, options={"first_leader": 1, **options})


def go_on(table):
    count_answers(table)
    table.presenter.end_pause(table.snapshot.pause.id)


def vote(table, approvals):
    for voter in range(1, board(table)["players"] + 1):
        answer(table, voter, "approve" if voter <= approvals else "reject")


def test_every_kind_of_part_band_and_drawing_has_a_picture():
    pictured = " ".join(expected_words()[file.stem] for file in PICTURES.glob("*.png"))
    kinds = {kind.__name__ for kind in get_args(Part | Band)} | {each.name for each in Drawing}
    assert kinds <= set(re.findall(r"\w+", pictured))


def test_the_lobby_with_and_without_a_network(table):
    seat(table, 3)
    check(table, "lobby", "lobby offline")
    assert qr_text(picture(table)) is None
    table.status.set_address("http://192.168.1.20:8080")
    check(table, "lobby")


@pytest.mark.parametrize(
    "host", ["10.0.0.1", "192.168.200.200:65535", "[fd00:1234:5678:9abc::1]:8080", "a" * 63]
)
def test_a_reader_decodes_the_join_link(table, host):
    table.status.set_address(f"http://{host}")
    assert qr_text(picture(table)) == table.snapshot.join_link
    assert shows(picture(table), "BCDFG")


def test_every_moment_of_a_game_has_its_frame(open_table):
    table = open_table(Pace.DRAMATIC, seed=1)
    seat(table, 7)
    start(table)
    answer(table, 2, "ready")
    check(table, "ready")
    answer_all(table, "ready")
    check(table, "night")
    end_pauses(table)
    check(table, "choosing")
    propose(table)
    vote(table, 3)
    count_answers(table)
    check(table, "voting", "counting")
    go_on(table)
    check(table, "rejected")
    play_until(table, "vote")
    answer(table, 4, "approve")
    check(table, "voting")
    answer_all(table, "approve")
    go_on(table)
    check(table, "approved")
    end_pauses(table)
    answer(table, 1, "success")
    check(table, "cards")
    answer_all(table, "success")
    while board(table)["showing"]["event"] == "cards_turned":
        go_on(table)
    check(table, "success")
    play_until(table, "card")
    answer(table, 1, "success")
    answer_all(table, "fail")
    go_on(table)
    go_on(table)
    check(table, "turning")
    go_on(table)
    go_on(table)
    check(table, "failure")
    play_until(table)
    check(table, "resistance wins")
    start(table)
    play_until(table, card="fail")
    check(table, "spies win")


def test_a_full_table_with_pads_and_awkward_names(open_table):
    table = open_table(Pace.DRAMATIC, seed=1)
    table.lobby.sit(Pad(1), AWKWARD[0])
    for name in AWKWARD[1:]:
        table.lobby.join(name)
    for pad in (3, 7, 9, 10):
        table.lobby.sit(Pad(pad))
    start(table, first_leader=8)
    for card in ("fail", "success", "fail"):
        play_until(table, "card")
        answer_all(table, card)
    play_until(table, "team")
    prompt = table.snapshot.draft.prompt.id
    table.drafts.choose(Pad(1), prompt, [2, 3, 10])
    for _ in range(3):
        table.drafts.point_at_next(Pad(1), prompt)
    check(table, "choosing", "choosing on a pad")
    table.drafts.choose(Pad(1), prompt, list(range(1, 11)))
    check(table, "too many", "choosing too many")
    answer(table, 1, [1, 2, 4, 5, 10])
    check(table, "voting", "team of five")
    answer_all(table, "reject")
    go_on(table)
    check(table, "rejected", "rejected by ten")


def test_an_open_vote_names_who_approved(open_table):
    table = open_table(Pace.DRAMATIC, seed=1)
    seat(table, 7)
    start(table, votes="open")
    play_until(table, "vote")
    vote(table, 4)
    go_on(table)
    check(table, "approved", "open vote")


def test_the_best_reader_gets_a_medal(table):
    seat(table)
    start(table)
    play_until(table)
    turned = SeatTurned(1, Side.RESISTANCE, None, Feat("found_all", honour=Honour.READER))
    now, telling = table.snapshot, Presentation(Subject.UNMASKING, (turned,), 0)
    pause = ActivePause(1, now.effective_setup, (), False, inf, (), telling)
    check_frame(replace(now, pause=pause), "best reader")


def test_the_leader_is_asked_for_the_tally_of_tokens(table):
    seat(table)
    start(table, votes="tokens")
    play_until(table, "team")
    propose(table)
    check_frame(table.snapshot, "tally")


def test_at_instant_pace_results_stay_on_the_frames_that_follow(table):
    seat(table)
    start(table)
    play_until(table, "vote")
    vote(table, 4)
    assert shows(picture(table), "Last vote  ✓ 4  ✗ 1")
    answer(table, 1, "fail")
    answer(table, 2, "success")
    assert shows(picture(table), "✗ Mission 1: 1 fail")
    for _ in range(5):
        propose(table)
        vote(table, 2)
        assert shows(picture(table), "Last vote  ✓ 2  ✗ 3")
    check(table, "spies win", "five rejections")


def test_a_last_vote_that_can_still_be_changed_counts_as_in(open_table):
    table = open_table(Pace.QUICK)
    seat(table)
    start(table)
    play_until(table, "vote")
    for voter in range(1, 6):
        answer(table, voter, "approve")
        assert shows(picture(table), f"{voter}/5 voted")
    assert board(table)["asking"] == "vote"


def test_roles_and_ballots_change_no_pixel(open_table):
    def film(seed, against):
        table = open_table(Pace.DRAMATIC, seed=seed)
        if not table.snapshot.evening.players:
            seat(table)
        start(table, roles="dealt")
        roles = [table.snapshot.view(at)["secrets"] for at in range(1, 6)]
        frames = [picture(table)]
        answer_all(table, "ready")
        frames.append(picture(table))
        play_until(table, "vote")
        for voter in range(1, 6):
            answer(table, voter, "reject" if voter == against else "approve")
            frames.append(picture(table))
        go_on(table)
        frames.append(picture(table))
        play_until(table)
        return roles, frames

    (roles, frames), (other_roles, other_frames) = film(1, against=1), film(2, against=4)
    assert roles != other_roles
    assert frames == other_frames
