import random
from collections import Counter
from dataclasses import replace

import pytest

from companion.games import GAMES
from companion.script import Refused, WrongMoment
from companion.table.cues import Notice
from companion.table.faults import NotAllowed
from companion.table.seating.evening import HOST_PAD, Evening, Pad, Player, Wish
from companion.table.seating.next_game import next_seating
from companion.table.seating.rotation import turn_given_back, turn_taken
from tests.support.tables import NAMES, board, play_until, reject_five_teams, seat, win_as_spies

LATE = ["Kim", "Lou", "Max"]


@pytest.fixture
def tokens(table):
    """Of thirteen people, by name."""
    seated = seat(table, 10)
    waiting = [table.latecomers.join_or_wait(name)[1] for name in LATE]
    return dict(zip([*NAMES, *LATE], [*seated, *waiting], strict=True))


@pytest.fixture
def said(table):
    events = []
    table.listen(lambda cue: events.extend(cue.events))
    return lambda: [str(each.text) for each in events if isinstance(each, Notice)]


def play(table, **options):
    table.play.start_next(HOST_PAD, options)
    reject_five_teams(table)
    return table.snapshot.names


def bench(table):
    return [each.name for each in table.snapshot.evening.waiting]


def coming(table):
    return [str(swap.shown()) for swap in table.snapshot.rotation.swaps]


def someone(name, dice, pads):
    kind = dice.choice(["phone", "phone", "shared", "pad", "name"])
    token = {"phone": name, "shared": "shared"}.get(kind)
    return Player(name, token, next(pads, None) if kind == "pad" else None)


@pytest.mark.parametrize("seed", range(90))
def test_turns_stay_level_and_every_seat_has_a_device_whoever_comes_goes_or_sits_out(seed):
    dice, game = random.Random(seed), list(GAMES.values())[seed % 3]
    pads, size = iter(range(1, 11)), 11 + seed % 10
    phones = [Player(f"P{n}", f"P{n}") for n in range(10)]
    others = [someone(f"P{n}", dice, pads) for n in range(10, size)]
    evening = Evening(players=tuple(phones), waiting=tuple(others))
    screens = {each.name: each.token for each in evening.everyone}
    steady, played, late = set(screens), Counter(), {}
    for number in range(1, 25):
        if dice.random() < 0.15 and len(evening.everyone) < 20:
            new = someone(f"L{number}", dice, pads)
            evening = replace(evening, waiting=(*evening.waiting, new))
            screens[new.name], late[new.name] = new.token, played.copy()
        if dice.random() < 0.1 and len(evening.everyone) > 11 and evening.waiting:
            gone = dice.choice(evening.waiting)
            evening, steady = evening.off_the_bench(gone), steady - {gone.name}
        out = dice.choice(evening.everyone) if dice.random() < 0.2 else None
        if out:
            evening, steady = evening.with_person(out, wish=Wish.SIT_OUT), steady - {out.name}
        before, evening = evening, turn_taken(next_seating(evening, game, False).evening, number)
        if dice.random() < 0.15:
            dealt = evening.names
            again = next_seating(turn_given_back(evening), game, False).evening
            evening = turn_taken(again, number)
            assert evening.names == dealt
        played.update(evening.names)

        assert not (out and out.name in evening.names)
        assert len(evening.everyone) == len(before.everyone)
        held = [each.pad for each in evening.everyone if each.pad]
        assert len(held) == len(set(held))
        assert all(each.own_screen == screens[each.name] for each in evening.everyone)
        owned = {each.own_screen for each in evening.players} - {None}
        assert all(each.pad or each.token in owned for each in evening.players)
        if len(before.players) == len(evening.players):
            stayed = set(before.names) & set(evening.names)
            assert all(before.seat_named(name) == evening.seat_named(name) for name in stayed)
        counts = [played[name] for name in steady]
        assert max(counts) - min(counts) <= 1
        for name, earlier in late.items():
            assert played[name] <= max(played[each] - earlier[each] for each in steady) + 1


@pytest.mark.parametrize("early", [10, 11, 12])
def test_those_who_arrive_during_the_first_game_fall_no_further_behind(table, early):
    seat(table, 10)
    for name in LATE[: early - 10]:
        table.latecomers.join_or_wait(name)
    table.play.start_next(HOST_PAD)
    played = Counter(table.snapshot.names)
    for name in LATE[early - 10 :]:
        table.latecomers.join_or_wait(name)
    reject_five_teams(table)
    for _ in range(7):
        played.update(play(table))
        assert max(played.values()) - min(played[name] for name in [*NAMES, *LATE]) <= 1


def test_the_swaps_stay_on_the_screens_as_the_game_begins(table, tokens):
    play(table)
    swaps = coming(table)
    table.play.start_next(HOST_PAD)
    assert len(swaps) == 3
    assert all(swap in str(table.snapshot.notice) for swap in swaps)


def test_the_bench_takes_the_chairs_that_are_given_up_and_it_is_said(table, tokens, said):
    assert play(table) == tuple(NAMES)
    assert coming(table) == ["Kim for Hugo", "Lou for Iris", "Max for Jon"]
    assert play(table) == (*NAMES[:7], *LATE)
    assert said() == [
        "Kim, take Hugo’s chair.",
        "Lou, take Iris’s chair.",
        "Max, take Jon’s chair.",
    ]
    assert (table.snapshot.viewer(tokens["Kim"]), table.snapshot.viewer(tokens["Jon"])) == (8, None)


def test_turns_survive_a_restart_and_an_undone_ending(table, open_table, tokens):
    play(table)
    table = open_table()
    table.latecomers.sit_out(tokens["Ben"], "Ben")
    table.latecomers.join_or_wait("Ned")
    table.play.undo(HOST_PAD)
    assert table.snapshot.in_game
    play_until(table)
    assert set(play(table)) == {*NAMES[:7], *LATE, "Ned"} - {"Ben"}


def test_an_abandoned_game_is_dealt_again_to_the_same_people(table, tokens):
    play(table)
    table.latecomers.put_in(HOST_PAD, "Jon")
    table.latecomers.sit_out(tokens["Kim"], "Kim")
    table.play.start_next(HOST_PAD)
    dealt = table.snapshot.names
    table.hosting.end_game(HOST_PAD)
    assert coming(table) == []
    assert play(table) == dealt


def test_whoever_sits_one_out_comes_back_to_the_same_place(table, said):
    _, ben, cleo, *_ = seat(table, 6)
    with pytest.raises(NotAllowed):
        table.latecomers.sit_out(cleo, "Ben")
    table.latecomers.sit_out(ben, "Ben")
    table.latecomers.sit_out(cleo, "Cleo")
    with pytest.raises(Refused, match=r"Too few are left to play\. Sitting out: Ben, Cleo"):
        table.play.start_next(HOST_PAD)
    with pytest.raises(WrongMoment, match="Ben sits this one out"):
        table.latecomers.put_in(HOST_PAD, "Ben")
    table.latecomers.sit_out(cleo, "Cleo", on=False)
    assert play(table) == ("Ann", *NAMES[2:6])
    assert play(table) == tuple(NAMES[:6])
    assert said() == ["Ben sits this one out.", "Ben is playing."]


def test_the_host_overrules_for_one_game(table, tokens):
    table.latecomers.put_in(tokens["Ann"], "Max")
    assert coming(table) == ["Max for Jon"]
    table.latecomers.put_in(tokens["Ann"], "Jon")
    assert coming(table) == ["Max for Iris"]
    with pytest.raises(NotAllowed):
        table.latecomers.put_in(tokens["Kim"], "Kim")
    play(table)
    assert not any(each.wish for each in table.snapshot.evening.everyone)


def test_the_chosen_first_leader_leads_from_the_chair_that_they_take(table, tokens):
    play(table)
    table.play.choose_player(HOST_PAD, "Lou")
    table.play.start_next(HOST_PAD)
    assert table.snapshot.names[board(table)["leader"] - 1] == "Lou"
    assert not any(each.chosen_as for each in table.snapshot.evening.everyone)


def test_the_chair_of_someone_who_went_home_is_the_one_taken(table, tokens, said):
    table.lobby.remove(tokens["Cleo"], "Cleo")
    assert play(table) == (*NAMES[:2], "Kim", *NAMES[3:])
    assert said() == ["Kim, take Cleo’s chair."]


def test_a_host_on_the_bench_hosts_marks_suspects_and_has_a_watchers_card(table, tokens):
    host = tokens["Ann"]
    table.latecomers.sit_out(host, "Ann")
    table.play.start(host, options={"roles": "dealt"})
    assert table.snapshot.view(table.snapshot.viewer(host))["secrets"] == {}
    table.hosting.set_paused(host, True)
    table.hosting.set_paused(host, False)
    table.suspects.mark(host, [2])
    table.lobby.rename(host, "Ann", "Anna")
    win_as_spies(table)
    now = table.snapshot
    (card,) = now.past.cards.for_device(now.evening, host).values()
    assert [*card.spies_found, *card.wrongly_suspected] == [2]
    table.lobby.remove(host, "Anna")
    assert table.snapshot.evening.host == tokens["Kim"]


def test_a_card_and_a_record_follow_their_owner_to_the_bench(table, tokens):
    table.play.start(HOST_PAD, options={"roles": "dealt"})
    win_as_spies(table)
    table.play.start_next(HOST_PAD)
    table.lobby.rename(tokens["Jon"], "Jon", "Jonas")
    now = table.snapshot
    assert list(now.past.cards.for_device(now.evening, tokens["Jon"])) == [10]
    assert list(now.past.cards.for_device(now.evening, tokens["Max"])) == [None]
    assert {each.name for each in table.history.scores(True).players} == {*NAMES[:9], "Jonas"}


def test_a_name_borrows_a_neighbours_screen_for_one_game_and_no_card_is_on_it(table, said):
    *_, jon = seat(table, 10)
    table.latecomers.add_name(HOST_PAD, "Kim")
    table.play.start(HOST_PAD, options={"roles": "dealt"})
    win_as_spies(table)
    table.play.start_next(HOST_PAD)
    now = table.snapshot
    assert said() == ["Kim, take Jon’s chair. Kim now shares a screen with Ann."]
    ann = now.evening.host
    assert (now.evening.seats_of(ann), now.is_covered(ann)) == ([1, 10], True)
    assert list(now.past.cards.for_device(now.evening, ann)) == [None]
    assert now.evening.seats_of(jon) == []
    reject_five_teams(table)
    table.latecomers.sit_out(ann, "Ann")
    play(table)
    assert table.snapshot.evening.seats_of(ann) == []
    assert table.snapshot.evening.seats_of(jon) == [1, 10]


def test_a_borrower_is_lent_another_screen_when_its_owner_goes_home(table, said):
    ann, *_, eva = seat(table)
    table.latecomers.add_name(ann, "Kim")
    table.play.start(ann, options={"roles": "dealt"})
    _, zed = table.latecomers.join_or_wait("Zed")
    table.latecomers.hand_seat(ann, "Ann", "Zed")
    evening = table.snapshot.evening
    assert (evening.seats_of(zed), evening.seats_of(eva)) == ([1, 6], [5])
    assert (evening.host, evening.knows(ann)) == (zed, False)
    assert said()[-1] == "Kim now shares a screen with Zed."


def test_a_name_can_be_handed_a_leavers_seat_and_its_pad(table):
    for number in range(1, 6):
        table.lobby.sit(Pad(number))
    table.play.start(HOST_PAD)
    table.latecomers.add_name(HOST_PAD, "Kim")
    table.latecomers.hand_seat(HOST_PAD, "Pad 2", "Kim")
    assert (table.snapshot.evening.player(2).name, bench(table)) == ("Kim", [])
    assert table.snapshot.evening.seats_of(Pad(2)) == [2]


def test_someone_on_the_bench_can_move_to_a_new_phone(table, tokens):
    phone = table.devices.admit()
    table.requests.claim(phone, "Kim")
    table.requests.settle_claim(HOST_PAD, table.snapshot.open_claims[0].number, granted=True)
    evening = table.snapshot.evening
    assert (evening.named("Kim").token, evening.knows(tokens["Kim"])) == (phone, False)


def test_a_smaller_game_sends_the_rest_to_the_bench(table):
    host, *_ = seat(table, 7)
    with pytest.raises(Refused, match="2 to 5 players, not 7"):
        table.play.start(host, "specter_ops")
    table.play.prepare(host, "specter_ops")
    table.play.start_next(host)
    assert (table.snapshot.names, bench(table)) == (tuple(NAMES[:5]), NAMES[5:7])


def test_an_evening_holds_twenty(table, tokens):
    assert [table.latecomers.add_name(HOST_PAD) for _ in range(7)][-1] == "Guest 17"
    with pytest.raises(WrongMoment, match="bench is full"):
        table.latecomers.join_or_wait("Zed")
