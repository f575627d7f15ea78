import pytest

from companion.script import Refused, WrongMoment
from companion.table.faults import NotAllowed, UnknownDevice
from companion.table.seating.evening import HOST_PAD, Pad
from tests.support.tables import NAMES, board, play_until, seat, win_as_spies


@pytest.fixture
def playing(table):
    """The seats' tokens, and that of Zed, who waits."""
    tokens = seat(table)
    table.play.start(tokens[0], options={"roles": "dealt"})
    table.latecomers.deal_in_next(zed := table.devices.admit(), "Zed")
    return *tokens, zed


def test_a_latecomer_sees_no_secret_and_plays_the_rematch_even_after_a_restart(
    table, open_table, playing
):
    host, *_, zed = playing
    assert table.snapshot.viewer(zed) is None
    for _ in range(20):
        table.devices.admit()
    table = open_table()
    play_until(table)
    table.play.start(host)
    assert (board(table)["players"], table.snapshot.viewer(zed)) == (6, 6)
    assert table.snapshot.evening.waiting == ()


def test_a_waiting_name_is_taken_until_it_is_withdrawn(table, playing):
    host, guest, *_, zed = playing
    for name in ("zed", "Ann"):
        with pytest.raises(Refused, match="already called"):
            table.latecomers.deal_in_next(table.devices.admit(), name)
    with pytest.raises(NotAllowed):
        table.lobby.remove(guest, "Zed")
    table.lobby.remove(zed, "Zed")
    table.hosting.end_game(host)
    assert table.snapshot.evening.names == tuple(NAMES[:5])


def test_at_a_full_table_a_latecomer_goes_on_waiting(table):
    host, *_ = seat(table, 10)
    table.play.start(host)
    table.latecomers.deal_in_next(table.devices.admit(), "Zed")
    table.hosting.end_game(host)
    table.lobby.remove(host, "Jon")
    table.play.start(host)
    assert table.snapshot.names == (*NAMES[:9], "Zed")


def test_a_seat_is_handed_on_with_its_secrets_and_its_score(table, open_table, playing):
    host, ben, *_, zed = playing
    secrets = table.snapshot.view(2)["secrets"]
    with pytest.raises(NotAllowed):
        table.latecomers.hand_seat(zed, "Ben", "Zed")
    table.latecomers.hand_seat(host, "Ben", "Zed")
    assert str(table.snapshot.notice).startswith("Ben has to leave. Zed takes over")
    table = open_table()
    assert table.snapshot.view(table.snapshot.viewer(zed))["secrets"] == secrets
    with pytest.raises(UnknownDevice):
        table.snapshot.evening.check_known(ben)
    win_as_spies(table)
    scored = {score.name for score in table.history.scores(tonight=False).players}
    assert scored == {"Ann", "Zed", "Cleo", "Dev", "Eva"}


def test_hosting_goes_with_the_hosts_seat(table, playing):
    host, *_, zed = playing
    table.latecomers.hand_seat(host, "Ann", "Zed")
    assert table.snapshot.evening.host == zed


def test_a_seat_with_secrets_is_not_handed_to_a_pad_nor_to_a_stranger(table, playing):
    table.latecomers.deal_in_next(Pad(3), "Pad 3")
    with pytest.raises(Refused, match="a pad cannot show"):
        table.latecomers.hand_seat(HOST_PAD, "Ben", "Pad 3")
    with pytest.raises(WrongMoment):
        table.latecomers.hand_seat(HOST_PAD, "Ben", "Nobody")
