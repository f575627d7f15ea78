"""Each game counts for whoever played it, whatever names were tapped on the way."""

import pytest

from companion.script import Refused, WrongMoment
from companion.table.faults import NotAllowed
from companion.table.seating.evening import HOST_PAD, Pad
from companion.table.seating.names import name_key, read_name
from tests.support.tables import NAMES, play_until, seat

FIVE = NAMES[:5]


def play(table, games=1):
    for _ in range(games):
        table.play.start(HOST_PAD, "resistance", {"roles": "dealt"})
        play_until(table)
        table.unmasking.unmask(HOST_PAD)


def played(table, tonight=False):
    return {score.name: score.played for score in table.history.scores(tonight).players}


def names(table):
    """Of each game, oldest first."""
    return [entry.names for entry in reversed(table.history.entries())]


def person(table, name):
    return next(each.id for each in table.people.everyone() if each.name == name)


@pytest.fixture
def regulars(table):
    """Five have played twice, and the table is empty for a new evening."""
    seat(table)
    play(table, 2)
    table.hosting.new_evening(HOST_PAD)
    return table


def test_a_record_follows_a_rename_and_a_change_of_case(table):
    host, *_ = seat(table)
    play(table)
    ben = person(table, "Ben")
    table.lobby.rename(host, "Ben", "Rob")
    table.lobby.remove(host, "Dev")
    table.lobby.join("dev")
    play(table)
    assert played(table) == dict.fromkeys(["Ann", "Rob", "Cleo", "Dev", "Eva"], 2)
    assert person(table, "Rob") == ben


@pytest.mark.parametrize("games_first", [0, 1])
def test_a_guest_who_tapped_a_regulars_name_takes_only_their_own_games(regulars, games_first):
    table, evas_emblem = regulars, regulars.people.everyone()[-1].emblem
    *_, guest = seat(table)
    play(table, games_first)
    table.lobby.rename(guest, "Eva", "Zoe")
    play(table)
    assert (played(table)["Eva"], played(table)["Zoe"]) == (2, 1 + games_first)
    assert [each[4] for each in names(table)] == ["Eva", "Eva", *["Zoe"] * (1 + games_first)]
    assert table.snapshot.evening.player(5).emblem != evas_emblem


def test_a_regular_who_has_gone_home_keeps_tonights_games_too(table):
    seat(table)
    play(table)
    table.lobby.remove(HOST_PAD, "Eva")
    _, guest = table.lobby.join("Eva")
    play(table)
    table.lobby.rename(guest, "Eva", "Zoe")
    assert [each[4] for each in names(table)] == ["Eva", "Zoe"]


def test_two_regulars_who_swap_names_in_mid_game_keep_their_own_records(regulars):
    table, before = regulars, regulars.history.scores(False).players
    seat(table)
    table.play.start(HOST_PAD, "resistance", {"roles": "dealt"})
    for old, new in (("Ann", "X"), ("Ben", "Ann"), ("X", "Ben")):
        table.lobby.rename(HOST_PAD, old, new)
    assert table.history.scores(False).players == before
    play_until(table)
    assert [each[:2] for each in names(table)] == [["Ann", "Ben"]] * 2 + [["Ben", "Ann"]]
    assert [each.name for each in table.people.everyone()] == FIVE


def test_naming_a_pad_s_seat_leaves_the_games_of_other_evenings(table):
    for _ in range(2):
        table.hosting.new_evening(HOST_PAD)
        for number in range(1, 6):
            table.lobby.sit(Pad(number))
        table.play.start(HOST_PAD)
        play_until(table)
    table.lobby.seat_regular(HOST_PAD, "Pad 1", "Zoe")
    assert [each[0] for each in names(table)] == ["Pad 1", "Zoe"]


def test_nobody_can_have_two_seats_in_one_game(regulars):
    seat(regulars)
    play(regulars)
    regulars.lobby.remove(HOST_PAD, "Dev")
    with pytest.raises(Refused, match="has played tonight"):
        regulars.lobby.rename(HOST_PAD, "Ben", "dev")
    assert played(regulars) == dict.fromkeys(FIVE, 3)


def test_a_seat_that_is_handed_on_names_both_and_counts_for_the_last(table, start, listen):
    host, heard = start(table, roles="dealt"), []
    table.listen(lambda cue: heard.extend(cue.events))
    table.latecomers.deal_in_next(table.devices.admit(), "Hal")
    table.latecomers.hand_seat(host, "Ann", "Hal")
    assert str(heard[-1].text.naming(lambda seat: "Hal")).endswith("Hal is now the host.")
    play_until(table)
    table.hosting.end_game(HOST_PAD)
    (game,) = table.history.export()
    assert (game["names"][0], game["handovers"]) == ("Hal", [{"seat": 1, "from": ["Ann"]}])
    assert played(table) == dict.fromkeys(["Hal", *FIVE[1:]], 1)


@pytest.mark.parametrize(
    "move_on",
    [
        lambda table: table.play.start_next(HOST_PAD),
        lambda table: table.hosting.end_game(HOST_PAD),
        lambda table: table.hosting.new_evening(HOST_PAD),
    ],
    ids=["play again", "lobby", "new evening"],
)
@pytest.mark.parametrize("options", [{"roles": "dealt"}, {"check_in": True}], ids=str)
def test_a_sealed_game_counts_when_the_table_moves_on(table, start, move_on, options):
    start(table, **options)
    play_until(table)
    assert played(table) == {}
    move_on(table)
    assert played(table) == dict.fromkeys(FIVE, 1)
    assert table.snapshot.past.standings.players.keys() == set(FIVE)
    assert not table.history.entries()[0].unsealed


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("D'Arcy", "D\u2019Arcy"),
        ("Ann", "Ann\u034f"),
        ("Ann", "\u0410nn"),
        ("Tom", "\u0422om"),
        ("Jo-Jo", "jo\u2011jo"),
        ("\u0412\u0438\u043a", "\u0432\u0438\u043a"),
    ],
)
def test_names_that_look_alike_are_one_name(table, one, other):
    table.lobby.join(one)
    with pytest.raises(Refused, match="already called"):
        table.lobby.join(other)


def test_names_that_can_be_told_apart_are_two():
    assert (
        len(set(map(name_key, ["Zoe", "Zoë", "Eba", "\u0415\u0432\u0430", "DArcy", "D'Arcy"]))) == 6
    )


@pytest.mark.parametrize("name", ["\u034f", "\u0301", "\u180e \u200b", "\U000e0100"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Refused, match="1 to 20"):
        read_name(name)


def test_a_regular_comes_back_with_their_spoken_spelling(regulars):
    _, ann = regulars.lobby.join("Ann")
    regulars.narration.respell(ann, "Ann", "Arn")
    regulars.hosting.new_evening(HOST_PAD)
    regulars.lobby.join("ann")
    assert regulars.snapshot.evening.player(1).spoken == "Arn"


def test_respelling_changes_every_game_and_the_seat_and_is_announced(regulars):
    seat(regulars)
    eva = person(regulars, "Eva")
    preview = regulars.people.preview(HOST_PAD, eva, "Eve").preview
    assert (str(preview), "Eva" in played(regulars)) == (
        "Eva will be called Eve, in 2 games.",
        True,
    )
    regulars.people.respell(HOST_PAD, eva, "Eve")
    assert (played(regulars)["Eve"], names(regulars)[0][4]) == (2, "Eve")
    assert regulars.snapshot.names[4] == "Eve"
    assert str(regulars.snapshot.notice) == "Eva is now called Eve."


def test_merging_adds_two_records_up(regulars):
    seat(regulars, 4)
    regulars.lobby.join("Evie")
    play(regulars)
    won = {score.name: score.won for score in regulars.history.scores(False).players}
    evie, eva = person(regulars, "Evie"), person(regulars, "Eva")
    with pytest.raises(WrongMoment):
        regulars.people.respell(HOST_PAD, evie, "eva")
    regulars.people.merge(HOST_PAD, evie, eva)
    merged = next(s for s in regulars.history.scores(False).players if s.name == "Eva")
    assert (merged.played, merged.won) == (3, won["Eva"] + won["Evie"])
    assert (regulars.snapshot.names, names(regulars)) == (tuple(FIVE), [FIVE] * 3)


def test_those_who_have_played_together_are_not_merged(regulars):
    with pytest.raises(Refused, match="two people"):
        regulars.people.merge(HOST_PAD, person(regulars, "Ann"), person(regulars, "Ben"))


def test_nobody_is_respelt_to_the_name_of_another_seat(regulars):
    seat(regulars, 1)
    regulars.lobby.join("Guest")
    with pytest.raises(Refused, match="Someone else at the table"):
        regulars.people.respell(HOST_PAD, person(regulars, "Ann"), "guest")


def test_someone_who_is_removed_leaves_no_name_and_no_gap_in_other_scores(table, tmp_path):
    seat(table)
    play(table, 2)
    cleo = person(table, "Cleo")
    with pytest.raises(WrongMoment, match="at the table"):
        table.people.remove(HOST_PAD, cleo)
    table.lobby.remove(HOST_PAD, "Cleo")
    table.people.remove(HOST_PAD, cleo)
    assert played(table) == dict.fromkeys(["Ann", "Ben", "Dev", "Eva"], 2)
    assert (
        names(table) == [list(table.snapshot.names)] * 2 == [["Ann", "Ben", "#3", "Dev", "Eva"]] * 2
    )
    assert not [
        each for each in (tmp_path / "data").glob("journal*") if b"Cleo" in each.read_bytes()
    ]


def test_only_the_host_corrects_people(regulars):
    _, guest = seat(regulars, 2)
    ben, eva = person(regulars, "Ben"), person(regulars, "Eva")
    for correct in (
        lambda: regulars.people.respell(guest, ben, "Bob"),
        lambda: regulars.people.merge(guest, eva, ben),
        lambda: regulars.people.remove(guest, eva),
    ):
        with pytest.raises(NotAllowed):
            correct()
    regulars.lobby.rename(guest, "Ben", "BEN")
    assert played(regulars) == dict.fromkeys(FIVE, 2)
