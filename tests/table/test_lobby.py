import pytest

from companion.script import Refused, WrongMoment
from companion.table.faults import NotAllowed, UnknownDevice
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.tables import board, play_until, seat


def test_seats_fill_in_order_up_to_ten(table):
    assert [table.lobby.join(f"P{n}")[0] for n in range(10)] == list(range(1, 11))
    with pytest.raises(WrongMoment, match="full"):
        table.lobby.join("Late")
    table.lobby.sit(Pad(1))
    assert [each.name for each in table.snapshot.evening.waiting] == ["Pad 1"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  Mary \t Ann ", "Mary Ann"), ("Zoe\u0308", "Zoë"), ("美咲", "美咲"), ("x" * 20, "x" * 20)],
)
def test_names_are_tidied(table, typed, name):
    table.lobby.join(typed)
    assert table.snapshot.view()["players"] == [{"seat": 1, "name": name}]


@pytest.mark.parametrize(
    "name",
    [
        *("", " ", "\u200b", "\u3164", "\ufe0f", "x" * 21, "a\0", "\u202eab", "\ud800"),
        *("JO ANN", "Jo\u200b Ann", "\uff2ao Ann", "Jo \u200b Ann", "Jo Ann\ufe0f"),
    ],
    ids=ascii,
)
def test_a_bad_or_lookalike_name_changes_nothing(table, name):
    table.lobby.join("Jo Ann")
    before = table.snapshot
    with pytest.raises(Refused):
        table.lobby.join(name)
    assert table.snapshot is before


def test_a_key_gives_the_same_seat_even_in_a_game_after_a_restart(table, open_table):
    joined = table.lobby.join("Zed", key="k")
    seat(table, 4)
    table.play.start(joined[1])
    assert open_table().lobby.join("Zed", key="k") == joined


@pytest.mark.parametrize("key", [7, [], "k" * 201])
def test_a_bad_key_is_refused(table, key):
    with pytest.raises(Refused, match="key"):
        table.lobby.join("Ann", key)


def test_pads_sit_in_the_order_of_their_numbers(table):
    for number in (7, 2, 10, 4, 2):
        table.lobby.sit(Pad(number))
    table.lobby.stand(Pad(7))
    assert table.snapshot.evening.names == ("Pad 2", "Pad 4", "Pad 10")


def test_a_pad_can_sit_though_a_phone_took_its_name(table):
    table.lobby.join("pad 1")
    table.lobby.sit(Pad(1))
    assert table.snapshot.evening.names == ("pad 1", "Pad 1 (2)")


def test_only_the_host_starts_and_only_with_enough_players(table):
    host, guest, *_ = seat(table, 4)
    for actor, refusal in [(guest, NotAllowed), (Pad(1), NotAllowed), ("é", UnknownDevice)]:
        with pytest.raises(refusal):
            table.play.start(actor)
    with pytest.raises(Refused, match="not 4"):
        table.play.start(host)
    table.lobby.sit(Pad(1))
    with pytest.raises(Refused, match="Pad 1 has only a pad"):
        table.play.start(host, options={"roles": "dealt"})
    table.play.start(HOST_PAD)
    with pytest.raises(WrongMoment):
        table.play.start(host)


def test_seats_change_only_between_games(table):
    table.lobby.sit(Pad(1))
    seat(table, 4)
    table.play.start(HOST_PAD)
    lobby = table.lobby
    for change, who in [(lobby.join, "Late"), (lobby.stand, Pad(1))]:
        with pytest.raises(WrongMoment):
            change(who)
    play_until(table)
    assert lobby.join("Late")[0] == 6


def test_a_rematch_keeps_the_options_but_not_the_first_leader_or_the_ids(table, start):
    host = start(table, votes="open")
    first_id = table.snapshot.prompt(1).id
    play_until(table)
    table.play.start(host)
    options = board(table)["options"]
    assert (options["votes"], options["first_leader"]) == ("open", None)
    assert table.snapshot.prompt(1).id != first_id


def test_the_code_is_tidied_and_remembered(open_table):
    open_table(code=" hjklm ")
    assert open_table().snapshot.evening.code == "HJKLM"
    with pytest.raises(Refused, match="5 letters"):
        open_table(code="1234")
