"""The roles of a box game: the route, the host's form, and looks at a side."""

import re
from unittest.mock import patch

import pytest

from companion.games.resistance import RESISTANCE
from companion.messages import ENGLISH
from tests.support.display import drawn, shows
from tests.support.matches import loaded
from tests.support.tables import answer, answer_all, board, play_until, seat


@pytest.fixture
def tokens(table):
    return seat(table)


def as_(token):
    return {"Cookie": f"seat={token}"}


def play(table, until=None, card="success", **options):
    table.play.start(table.snapshot.evening.host, "resistance", {"first_leader": 1, **options})
    play_until(table, until, card)


def mark(client, token, **body):
    return client.post("/api/roles", json=body, headers=as_(token)).status_code


def main_of(client, token, path="/"):
    page = client.get(path, headers=as_(token)).text
    return re.search(r"<main.*</main>", page, re.DOTALL)[0]


def words_of(html):
    return re.sub(r"<[^>]*>", "", html)


def winners(client, token):
    players = client.get("/api/scores", headers=as_(token)).json["players"]
    return {player["name"] for player in players if player["won"]}


def test_the_route_checks_the_host_then_the_game_then_the_spies(client, table, tokens):
    host, guest, *_ = tokens
    assert (mark(client, guest, spies=[1]), mark(client, host, spies=[1])) == (403, 409)
    play(table, roles="dealt")
    assert mark(client, host, spies=[1, 2]) == mark(client, host, spies=[1, 2], game=1) == 409
    play(table, "team")
    assert mark(client, host, spies=[1, 2]) == 409
    play_until(table)
    assert (mark(client, guest, spies=[1, 2]), mark(client, host, spies=[1])) == (403, 422)
    assert (mark(client, host), mark(client, host, spies=[1, 2])) == (422, 204)


def test_roles_given_again_correct_the_last_box_game_and_do_not_unseal_it(client, table, tokens):
    host = tokens[0]
    play(table, card="fail")
    assert (mark(client, host, spies=[1, 2]), winners(client, host)) == (204, {"Ann", "Ben"})
    play(table, "team", roles="dealt")
    assert (mark(client, host, spies=[4, 5]), winners(client, host)) == (204, {"Dev", "Eva"})
    (game,) = client.get("/api/history", headers=as_(host)).json["games"]
    assert not game["unsealed"]
    assert "cards_played" not in {event["event"] for event in game["events"]}


@pytest.mark.parametrize("holder", [3, [3]])
def test_a_character_is_a_seat_or_a_list_of_seats(client, table, tokens, holder):
    play(table, card="fail", characters=["commander"])
    assert mark(client, tokens[0], spies=[1, 2], characters={"commander": holder}) == 204
    table.unmasking.unmask(tokens[0])
    assert table.snapshot.playing.debrief.cast[3].role == "commander"


def test_only_the_host_is_offered_the_form(client, table, tokens):
    play(table)
    for path in ("/", "/history/1"):
        assert ["/api/roles" in main_of(client, each, path) for each in tokens[:2]] == [True, False]
    assert "the host will mark the spies" in main_of(client, tokens[1])
    mark(client, tokens[0], spies=[1, 2])
    assert "/do/unmask" in main_of(client, tokens[0])
    assert "Correct the roles" in main_of(client, tokens[0])


def test_the_debrief_reports_a_slip_and_calls_nobody_a_spy_for_it(client, table, tokens):
    play(table, "card")
    answer(table, 1, "fail")
    play_until(table)
    mark(client, tokens[0], spies=[4, 5])
    table.unmasking.unmask(tokens[0])
    page = main_of(client, tokens[1], "/history/1")
    assert "Ann played Fail by mistake: a slip, which proves nothing." in words_of(page)
    assert set(re.findall(r'<span class="spy"><bdi[^>]*>(\w+)', page)) == {"Dev", "Eva"}


def test_the_chart_comes_after_the_unmasking_and_never_before(client, table, tokens):
    def charted():
        paths = "/", "/table", "/history/1"
        return [path for path in paths if 'class="slope"' in main_of(client, tokens[1], path)]

    play(table)
    mark(client, tokens[0], spies=[4, 5])
    assert charted() == []
    table.unmasking.unmask(tokens[0])
    assert charted() == ["/table", "/history/1"]
    cast, recap = table.snapshot.playing.debrief.cast, table.snapshot.stage.moment.recap
    shown = re.findall(r"</svg><b>(\d+)</b>", main_of(client, tokens[1], "/history/1"))
    assert list(map(int, shown)) == [each for seat in cast for each in cast[seat].looked[1:]]
    assert f"at {max(each.looked[-1] for each in cast.values())}%" in str(recap[-1][1])


def test_someone_who_joins_after_the_game_is_no_part_of_its_ending(client, table, tokens):
    play(table)
    _, late = table.lobby.join("Latecomer")
    assert "Latecomer" not in main_of(client, tokens[0])
    assert mark(client, tokens[0], spies=[1, 6]) == 422
    mark(client, tokens[0], spies=[1, 2])
    table.unmasking.unmask(tokens[0])
    for token in (tokens[0], late):
        for path in ("/", "/table", "/history/1"):
            assert "Eva" in main_of(client, token, path)
            assert "Latecomer" not in main_of(client, token, path)
    page = client.get("/", headers=as_(tokens[0])).text
    assert "Latecomer" not in re.search(r'<div id="history".*?</table>', page, re.DOTALL)[0]


def test_the_debrief_names_both_holders_of_a_seat_that_was_handed_on(client, table, tokens):
    play(table, "card")
    table.latecomers.deal_in_next(table.devices.admit(), "Hal")
    table.latecomers.hand_seat(tokens[0], "Cleo", "Hal")
    play_until(table)
    assert "Ben, Hal (after Cleo), Dev" in words_of(main_of(client, tokens[0], "/history/1"))


def test_a_vote_that_a_plot_made_public_stays_in_an_anonymous_games_debrief(client, table, tokens):
    chance, options = loaded(5, deck=["opinion_maker"])
    with patch("companion.table.Chance", lambda seed: chance):
        play(table, "give_plot", **options)
    answer_all(table, 3)
    while table.snapshot.in_game:
        play_until(table, "vote")
        for _ in range(2):
            answer_all(table, "reject")
    table.unmasking.unmask(tokens[0])
    page = words_of(main_of(client, tokens[1], "/history/1"))
    assert page.count("Cleo is against.") == 5
    assert "Against:" not in page


@pytest.mark.parametrize("check_in", [False, True])
def test_a_look_at_a_side_never_asks_for_the_role_card(client, table, tokens, check_in):
    play(table, "inquire", inquisitor=True, characters=["commander"], check_in=check_in)
    heard = []
    table.listen(lambda cue: heard.extend(cue.events))
    answer_all(table, 2)
    assert board(table)["asking"] == "look"
    for token, path in ((tokens[4], "/"), (tokens[1], "/"), (tokens[0], "/table")):
        assert "at Ben\N{RIGHT SINGLE QUOTATION MARK}s side" in words_of(
            main_of(client, token, path)
        )
        assert "Success if loyal" in main_of(client, token, path)
        assert (
            "role card" not in words_of(client.get(path, headers=as_(token)).text).split("Rules")[0]
        )
    options = table.snapshot.playing.setup.options
    said = " ".join(
        ENGLISH.render(line.text, str)
        for event in heard
        for line in RESISTANCE.lines(event, options)
    )
    assert "show your side" in said
    assert "Pass a card face down" in said
    assert shows(drawn(table.snapshot), "side")
