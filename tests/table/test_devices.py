import pytest

from companion.script import Refused, WrongMoment
from companion.table.faults import NotAllowed, UnknownDevice
from companion.table.seating.evening import MOST_SEATLESS, Pad
from tests.support.tables import NAMES, answer, give_screen, play_until, seat


def claim(table, name):
    phone = table.devices.admit()
    table.requests.claim(phone, name)
    return phone, table.snapshot.seating.claims[-1].number


def test_a_seat_moves_to_a_new_phone_only_when_the_host_agrees(table, start):
    host = start(table, roles="dealt")
    old = table.snapshot.evening.player(2).token
    phone, number = claim(table, "Ben")
    assert table.snapshot.viewer(phone) is None
    with pytest.raises(NotAllowed):
        table.requests.settle_claim(phone, number, granted=True)
    table.requests.settle_claim(host, number, granted=True)
    assert table.snapshot.viewer(phone) == 2
    assert str(table.snapshot.notice) == "Ben now plays on a new phone."
    with pytest.raises(UnknownDevice):
        table.play.answer(old, table.snapshot.prompt(2).id, "ready")


def test_a_refused_claim_gives_nothing(table, start):
    host = start(table)
    phone, number = claim(table, "Ben")
    table.requests.settle_claim(host, number, granted=False)
    with pytest.raises(WrongMoment):
        table.requests.settle_claim(host, number, granted=True)
    assert table.snapshot.viewer(phone) is None


def test_hosting_follows_the_hosts_seat_to_a_new_phone(table, start):
    host = start(table)
    phone = give_screen(table, "Ann")
    assert table.snapshot.evening.host == phone
    assert not table.snapshot.evening.knows(host)


def test_a_phone_joins_a_pads_seat_and_the_pad_stays(table):
    (host,) = seat(table, 1)
    table.lobby.sit(Pad(4))
    phone, number = claim(table, "Pad 4")
    table.requests.settle_claim(host, number, granted=True)
    evening = table.snapshot.evening
    assert evening.seats_of(phone) == evening.seats_of(Pad(4)) == [2]


def test_a_seat_with_a_dealt_role_cannot_move_to_a_pad(table, start):
    with pytest.raises(Refused, match="a pad cannot show"):
        table.devices.move_to_pad(start(table, roles="dealt"), "Ben", 2)


def test_a_shared_device_shows_one_seat_at_a_time_and_says_so(table, listen):
    device = table.lobby.join_several(NAMES[:5])
    table.play.start(device, options={"roles": "dealt"})
    heard = listen(table)
    heard.clear()
    assert table.snapshot.viewer(device) is None
    table.devices.uncover(device, "Cleo")
    assert (table.snapshot.viewer(device), heard) == (3, ["notice"])
    answer(table, 3, "ready")
    assert table.snapshot.viewer(device) is None


def test_reopening_an_answer_is_announced_even_with_box_roles(table, listen):
    device = table.lobby.join_several(NAMES[:5])
    table.play.start(device)
    play_until(table, "vote")
    heard = listen(table)
    heard.clear()
    table.devices.uncover(device, "Ben")
    answer(table, 2, "reject")
    assert heard == []
    table.devices.uncover(device, "Ben")
    assert heard == ["notice"]


def test_a_device_uncovers_only_its_own_seats(table, start):
    with pytest.raises(NotAllowed):
        table.devices.uncover(start(table, roles="dealt"), "Ben")


def test_watchers_cannot_pile_up_or_push_out_a_player(table):
    players = seat(table)
    for _ in range(50):
        table.devices.admit()
    assert len(table.snapshot.evening.devices) <= len(players) + MOST_SEATLESS + 1
    assert all(map(table.snapshot.evening.knows, players))


def test_seats_are_ordered_by_hand_or_by_roll_call(table):
    ann, ben, cleo = seat(table, 3)
    table.lobby.place(ann, "Cleo", 1)
    assert table.snapshot.evening.names == ("Cleo", "Ann", "Ben")
    table.lobby.call_roll(ann)
    for token, name in [(ben, "Ben"), (ben, "Ben"), (ann, "Ann"), (cleo, "Cleo")]:
        table.lobby.answer_roll(token, name)
    assert table.snapshot.evening.names == ("Ben", "Ann", "Cleo")
    assert table.snapshot.seating.roll_call is None


def test_a_seat_is_renamed_or_removed_by_its_own_device_or_the_host(table):
    ann, ben, cleo = seat(table, 3)
    with pytest.raises(NotAllowed):
        table.lobby.remove(ben, "Cleo")
    with pytest.raises(Refused, match="already called"):
        table.lobby.rename(ben, "Ben", "ann")
    table.lobby.rename(ben, "Ben", "Benedict")
    table.lobby.remove(ann, "Cleo")
    assert table.snapshot.evening.names == ("Ann", "Benedict")
    assert not table.snapshot.evening.knows(cleo)
