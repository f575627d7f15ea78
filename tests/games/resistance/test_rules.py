import pytest

from companion import Match
from companion.script import Outcome
from tests.support.matches import begun, board, mission, propose, vote


def spies_of(match):
    seats = range(1, board(match)["players"] + 1)
    return [seat for seat in seats if match.view(seat)["secrets"]["side"] == "spies"]


@pytest.mark.parametrize(
    ("players", "spies", "sizes"),
    [
        (5, 2, [2, 3, 2, 3, 3]),
        (6, 2, [2, 3, 4, 3, 4]),
        (7, 3, [2, 3, 3, 4, 4]),
        (8, 3, [3, 4, 4, 5, 5]),
        (9, 3, [3, 4, 4, 5, 5]),
        (10, 4, [3, 4, 4, 5, 5]),
    ],
)
def test_spies_and_team_sizes_follow_the_player_count(players, spies, sizes):
    assert len(spies_of(begun(players, roles="dealt"))) == spies
    match = begun(players)
    for size, fails in zip(sizes, [2, 2, 0, 0, 0], strict=True):
        assert match.prompt(board(match)["leader"]).count == size
        mission(match, fails)
    assert match.outcome == Outcome("resistance", "missions")


@pytest.mark.parametrize(("approvals", "asking"), [(3, "team"), (4, "card")])
def test_a_team_needs_more_than_half(approvals, asking):
    match = begun(6)
    propose(match)
    vote(match, approvals)
    assert board(match)["asking"] == asking


def test_a_rejection_passes_the_lead_clockwise_and_clears_the_team():
    match = begun(first_leader=5)
    propose(match)
    vote(match, 0)
    assert [board(match)[part] for part in ("leader", "team", "rejections")] == [1, [], 1]


def test_the_fifth_rejection_of_a_round_wins_for_the_spies():
    match = begun()
    for _ in range(4):
        propose(match)
        vote(match, 2)
    mission(match)
    for _ in range(5):
        assert match.outcome is None
        propose(match)
        vote(match, 2)
    assert match.outcome == Outcome("spies", "rejections")


@pytest.mark.parametrize(
    ("players", "fails", "result"), [(6, 1, "fail"), (7, 1, "success"), (7, 2, "fail")]
)
def test_mission_four_takes_two_fails_from_seven_players(players, fails, result):
    match = begun(players)
    for played in (0, 1, 0, fails):
        mission(match, played)
    assert board(match)["results"] == ["success", "fail", "success", result, None]
    assert board(match)["last_mission"] == {"fails": fails}


def test_three_failures_win_for_the_spies():
    match = begun()
    for _ in range(3):
        mission(match, fails=1)
    assert match.outcome == Outcome("spies", "missions")


def test_spies_are_shown_each_other_and_nobody_else_anything():
    match = Match("resistance", 7, seed=2, roles="dealt")
    spies = spies_of(match)
    for seat in range(1, 8):
        shown = [spy for spy in spies if spy != seat] if seat in spies else []
        side = "spies" if seat in spies else "resistance"
        secrets = {"side": side, "character": None, "spies": shown, "commanders": []}
        assert match.view(seat)["secrets"] == secrets
    assert match.view()["secrets"] == {}


def test_with_box_roles_nobody_has_secrets():
    assert [begun().view(seat)["secrets"] for seat in range(1, 6)] == [{}] * 5


def test_a_loyal_fail_counts_as_success():
    match = begun(roles="dealt")
    spies = spies_of(match)
    loyal = [seat for seat in range(1, 6) if seat not in spies]
    mission(match, fails=2, team=loyal[:2])
    mission(match, fails=3, team=[*loyal[:2], spies[0]])
    assert board(match)["results"][:2] == ["success", "fail"]
    assert board(match)["last_mission"] == {"fails": 1}


def test_any_seat_may_lead_first_and_any_may_be_a_spy():
    matches = [Match("resistance", 5, seed=seed, roles="dealt") for seed in range(40)]
    assert {board(match)["leader"] for match in matches} == {1, 2, 3, 4, 5}
    assert {spy for match in matches for spy in spies_of(match)} == {1, 2, 3, 4, 5}
