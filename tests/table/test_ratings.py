from companion.games.resistance.pieces import Side
from companion.table.play.ratings import SPIES_WIN, Played, rating
from companion.table.play.standings import standing
from companion.table.seating.evening import HOST_PAD
from companion.table.seating.regulars import rates
from tests.support.recorded_games import recorded_games
from tests.support.tables import seat, win_as_spies

LOYAL, SPY = Side.RESISTANCE, Side.SPIES


def titles(found):
    return [str(each.title) for each in found.achievements]


def test_a_win_is_worth_more_on_the_harder_side_and_at_the_harder_table():
    ways = (SPY, 10), (SPY, 5), (LOYAL, 5), (LOYAL, 10)
    assert [rating([Played(side, True, size)] * 3) for side, size in ways] == [
        1078,
        1108,
        1122,
        1152,
    ]
    assert rating([Played(SPY, True, 5)] * 2) is None


def test_par_is_what_each_side_really_wins():
    for size, chance in SPIES_WIN.items():
        won = [game["winner"] == "spies" for game in recorded_games() if game["players"] == size]
        assert abs(sum(won) / len(won) - chance) < 0.05


def test_no_percentage_until_ten_games_on_that_side():
    assert rates(standing([Played(SPY, False, 5)] * 9)) == []
    assert list(map(str, rates(standing([Played(SPY, False, 5)] * 10)))) == ["Spy 0%"]


def test_an_achievement_outlasts_any_number_of_later_games():
    early = [Played(SPY, True, 5), Played(LOYAL, True, 8), Played(None, True, 7)]
    earned = ["Double Life", "Hat Trick", "Against the Odds", "Lone Wolf"]
    assert titles(standing(early)) == earned
    assert titles(standing([Played(SPY, False, 5)] * 300 + early)) == [*earned, "Old Hand"]


def test_the_standings_page_goes_back_further_than_the_snapshot(table, monkeypatch):
    monkeypatch.setattr("companion.table.play.last_game.GAMES_IN_STANDINGS", 1)
    seat(table)
    for _ in range(3):
        table.play.start(HOST_PAD, options={"roles": "dealt"})
        win_as_spies(table)
    assert table.snapshot.past.standings.players["Ann"].rating is None
    rated = table.snapshot.past.of_all_time(table.history.standings).players["Ann"].rating
    assert rated
    table.lobby.rename_seat(HOST_PAD, 1, "Anna")
    assert table.snapshot.past.of_all_time(table.history.standings).players["Anna"].rating == rated
