import pytest

from companion.games.resistance import RESISTANCE
from companion.script import Refused
from companion.table.faults import NotAllowed
from companion.table.play.setups import is_chosen, offered
from companion.table.preferences import Pace
from companion.table.seating.evening import Pad
from tests.support.tables import board, end_pauses, seat


def titles(table, chosen=False):
    now = table.snapshot
    return [str(each.title) for each in offered(now) if not chosen or is_chosen(now, each)]


def started(table, host, name):
    table.setups.choose(host, name)
    table.play.start_next(host)
    options = board(table)["options"]
    table.hosting.end_game(host)
    return options["roles"], options["votes"], options["night"], options["characters"]


def test_each_set_up_replaces_the_one_before(table):
    host, *_ = seat(table)
    assert titles(table) == ["First game", "Classic", "Commander", "Eyes open"]
    assert started(table, host, "commander") == ("dealt", "open", False, ["commander"])
    assert titles(table, chosen=True) == ["Commander"]
    assert started(table, host, "eyes_open") == ("dealt", "open", False, [])
    assert started(table, host, "classic") == ("box", "open", True, [])
    assert started(table, host, "first_game") == ("box", "anonymous", True, [])


def test_set_ups_fit_the_table(table):
    host, *_ = seat(table, 6)
    table.lobby.sit(Pad(1))
    assert "Commander and guard" in titles(table)
    assert started(table, host, "commander") == ("box", "open", True, ["commander"])


def test_a_first_game_opens_with_the_lesson_and_its_rematch_does_not(open_table):
    table = open_table(Pace.QUICK)
    host, *_ = seat(table)
    table.setups.choose(host, "first_game")
    table.play.start_next(host)
    assert table.snapshot.lesson
    end_pauses(table)
    assert board(table)["asking"] == "side"
    table.hosting.end_game(host)
    table.play.start_next(host)
    assert not table.snapshot.lesson


def test_a_group_saves_its_own_which_is_offered_where_it_fits(table, open_table):
    host, guest, *_ = seat(table, 7)
    spies = ["false_commander", "deep_cover", "blind_spy"]
    table.play.prepare(host, options={"characters": spies, "plots": True})
    with pytest.raises(NotAllowed):
        table.setups.save(guest, "Ours")
    table.setups.save(host, "Ours")
    table.setups.choose(host, "classic")
    with pytest.raises(Refused, match="already called"):
        table.setups.save(host, " ours")
    table = open_table()
    assert started(table, host, "saved:Ours")[-1] == spies
    table.lobby.remove(host, "Gita")
    assert "Ours" not in titles(table)
    table.setups.delete(host, "Ours")
    table.lobby.join("Gita")
    assert "Ours" not in titles(table)


def test_every_set_up_with_box_roles_checks_in(table):
    host, *_ = seat(table, 6)
    table.lobby.sit(Pad(1))
    for name in ("first_game", "classic", "commander", "guarded_commander"):
        table.setups.choose(host, name)
        table.play.start_next(host)
        end_pauses(table)
        assert board(table)["asking"] == "side", name
        table.hosting.end_game(host)


@pytest.mark.parametrize(
    ("roles", "check_in", "variants"),
    [
        ("box", True, []),
        ("box", False, ["Check-in: off"]),
        ("dealt", True, []),
        ("dealt", False, []),
    ],
)
def test_check_in_is_mentioned_only_where_a_box_game_goes_without(roles, check_in, variants):
    options = RESISTANCE.read_options({"roles": roles, "check_in": check_in}, 5)
    assert list(map(str, RESISTANCE.variants(options))) == variants
    assert list(RESISTANCE.advice(5, options)) == []
