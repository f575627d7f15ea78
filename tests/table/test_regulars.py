import random

from companion.table.cues import Notice
from companion.table.play.standings import Result, standings
from companion.table.seating.evening import HOST_PAD
from companion.table.seating.names import EMBLEMS
from companion.table.seating.regulars import memories
from tests.support.moves import play_to_the_end
from tests.support.tables import NAMES, play_until, seat, win_as_spies


def result(winner, spies, tonight=False):
    won = {name: (name in spies) == (winner == "spies") for name in NAMES[:5]}
    return Result(tonight, winner, won, 5)


NEWEST_FIRST = [
    result("spies", ["Ann", "Ben"], tonight=True),
    Result(True, "resistance", {}, 5),
    result("resistance", ["Ben", "Cleo"]),
    result("spies", ["Ann", "Ben"]),
    result("resistance", ["Ann", "Ben"]),
]


def test_standings_count_sides_streaks_and_pairs():
    found = standings(NEWEST_FIRST)
    assert found.tonight == {"spies": 1, "resistance": 1}
    assert found.players["Ann"][:4] == ((3, 4), (1, 1), (2, 3), 3)
    assert found.players["Dev"][:4] == ((2, 4), (2, 4), (0, 0), 0)
    assert found.best_spies == (("Ann", "Ben"), (2, 3))


def test_the_opening_lines_are_true_and_name_only_those_who_are_here():
    def lines(*names):
        told = memories(standings(NEWEST_FIRST), names)
        return [str(each.naming(lambda at: names[at - 1])).split(". ")[1] for each in told]

    last_time = "Last time, the spies had the final word."
    assert lines("Ben", "Ann") == [
        "Ann has won three games in a row.",
        "As spies together, with two wins: Ann and Ben.",
        last_time,
    ]
    assert lines("Ben", "Cleo") == [last_time]


def test_only_a_later_evenings_first_game_opens_with_a_memory(table):
    heard = []
    table.listen(lambda cue: heard.extend(e for e in cue.events if isinstance(e, Notice)))
    welcomes = []
    for _ in range(2):
        host, *_ = seat(table)
        for _ in range(2):
            table.play.start(host, options={"roles": "dealt"})
            welcomes.append(sum("Welcome back" in str(each.text) for each in heard))
            win_as_spies(table)
        table.hosting.new_evening(host)
    assert welcomes == [0, 0, 1, 1]


def test_a_sealed_game_tells_the_standings_nothing_of_its_players(table):
    table.play.start(seat(table)[0], options={"roles": "dealt"})
    play_until(table)
    assert table.snapshot.past.standings.players == {}
    assert table.snapshot.past.standings.tonight == {"resistance": 1}
    table.unmasking.unmask(HOST_PAD)
    assert sum(each.spy.played for each in table.snapshot.past.standings.players.values()) == 2


def test_a_regular_is_offered_by_name_and_keeps_their_emblem(table, open_table):
    host, *_ = seat(table)
    table.play.start(host, options={"roles": "dealt"})
    win_as_spies(table)
    emblem = table.snapshot.evening.player(2).emblem
    table.lobby.rename(host, "Ben", "Benjamin")
    table.hosting.new_evening(host)
    table = open_table()
    table.lobby.join("Ann")
    assert table.snapshot.regulars == ["Benjamin", "Cleo", "Dev", "Eva"]
    table.lobby.join("BENJAMIN")
    assert table.snapshot.evening.player(2).emblem == emblem


def test_emblems_differ_at_the_table_and_a_guest_gets_that_of_the_longest_absent(table):
    emblems = []
    for evening in range(10):
        for name in ("Regular", *(f"Guest {evening}.{number}" for number in range(4))):
            table.lobby.join(name)
        table.play.start(HOST_PAD)
        emblems.append([player.emblem for player in table.snapshot.evening.players])
        table.hosting.new_evening(HOST_PAD)
    assert len({each[0] for each in emblems}) == 1
    for first in range(7):
        assert len({each for night in emblems[first : first + 4] for each in night}) == 17 < EMBLEMS


def test_the_standings_at_each_ending_are_those_of_the_whole_history(table):
    host, *_ = seat(table)
    dice = random.Random(1)
    for game in ("resistance", "resistance", "exploit", "resistance"):
        table.play.start(host, game, {"roles": "dealt"} if game == "resistance" else {})
        play_to_the_end(table, dice)
        assert table.snapshot.past.standings == table.history.standings()
        if game == "resistance":
            table.play.undo(host)
            assert table.snapshot.past.standings == table.history.standings()
            play_to_the_end(table, dice)
            assert table.snapshot.past.standings == table.history.standings()
    assert len(table.snapshot.past.results) == 3
