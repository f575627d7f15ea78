"""A player's card reaches that player, and nobody else."""

import pytest

from companion.table.seating.evening import HOST_PAD
from tests.support.tables import NAMES, answer, answer_all, end_pauses, play_until, propose, seat
from web.app import create_app


def play(table):
    """Ann and Ben are the spies. Only Eva votes against the first team, which is those two."""
    table.play.start(HOST_PAD, options={"first_leader": 1})
    play_until(table, "team")
    propose(table)
    if len(table.snapshot.evening.seats_of(token := table.snapshot.players[4].token)) == 1:
        answer(table, 5, "reject")
    else:
        table.devices.uncover(token, "Eva")
        answer(table, 5, "reject")
    answer_all(table, "approve")


def finish(table, marked=(1, 2)):
    play_until(table)
    if marked:
        table.unmasking.mark(HOST_PAD, list(marked))
    table.unmasking.unmask(HOST_PAD)
    end_pauses(table)


def get(table, token, path="/api/report"):
    client = create_app(table).test_client(use_cookies=False)
    return client.get(path, headers={"Cookie": f"seat={token}"})


def votes(table, token):
    return [vote["approved"] for vote in get(table, token).json["votes"]]


def mark(table, marker, seats):
    with table._writer.change() as (_, change):
        change.journal.archive.talk.mark(1, marker, seats)


@pytest.fixture
def tokens(table):
    tokens = seat(table)
    play(table)
    return tokens


def test_it_waits_until_the_game_is_open_and_the_spies_are_known(table, tokens):
    assert get(table, tokens[4]).status_code == 409
    play_until(table)
    assert get(table, tokens[4]).status_code == 409
    finish(table, marked=None)
    assert get(table, tokens[4]).status_code == 409
    table.unmasking.mark(HOST_PAD, [1, 2])
    assert get(table, tokens[4]).status_code == 200
    assert get(table, "stranger").status_code == 401


def test_it_follows_a_correction_and_a_watcher_has_one(table, tokens):
    watcher = table.devices.admit()
    mark(table, 5, [4, 1])
    mark(table, watcher, [2, 3])
    finish(table)

    def read(token):
        card = get(table, token).json
        return card["spies_found"], card["wrongly_suspected"], card["fooled_by"]

    assert (read(tokens[4]), read(watcher)) == (([1], [4], [2]), ([2], [3], [1]))
    assert all("own-card" in get(table, each, "/").text for each in (tokens[4], watcher))
    table.unmasking.mark(HOST_PAD, [1, 4])
    assert (read(tokens[4]), read(watcher)) == (([1, 4], [], []), ([], [2, 3], [1, 4]))


def test_own_votes_follow_the_person_through_a_rename_a_move_a_restart_and_a_new_game(
    open_table, table, tokens
):
    finish(table)
    table.lobby.rename_seat(HOST_PAD, 5, "Eve")
    table.lobby.remove(HOST_PAD, "Cleo")
    table.lobby.join("Zoe")
    expected = [[True, True, True], [False, True, True]]
    assert [votes(table, token) for token in tokens[3:]] == expected
    table = open_table()
    assert [votes(table, token) for token in tokens[3:]] == expected
    table.play.start(HOST_PAD)
    assert votes(table, tokens[4]) == [False, True, True]


def test_a_newcomer_with_a_leavers_name_gets_none_of_their_votes(table, tokens):
    finish(table)
    table.lobby.remove(HOST_PAD, "Eva")
    _, newcomer = table.lobby.join("Eva")
    assert (get(table, newcomer).json["seat"], votes(table, newcomer)) == (None, [])
    assert "own-card" not in get(table, newcomer, "/").text


def test_an_heir_gets_none_of_the_leavers_votes(table, tokens):
    heir = table.devices.admit()
    table.latecomers.deal_in_next(heir, "Zoe")
    table.latecomers.hand_seat(HOST_PAD, "Eva", "Zoe")
    finish(table)
    assert (get(table, heir).json["seat"], votes(table, heir)) == (5, [])


@pytest.mark.parametrize("in_mid_game", [True, False])
def test_a_phone_that_is_granted_a_seat_gets_none_of_its_votes(table, tokens, in_mid_game):
    if not in_mid_game:
        finish(table)
    spare = table.devices.admit()
    table.requests.claim(spare, "Eva")
    table.requests.settle_claim(HOST_PAD, table.snapshot.open_claims[0].number, granted=True)
    if in_mid_game:
        finish(table)
    assert (get(table, spare).json["seat"], votes(table, spare)) == (5, [])


def test_a_shared_screen_has_every_card_and_no_anonymous_vote(table):
    table.lobby.join_several(NAMES[:5])
    token = table.snapshot.players[0].token
    play(table)
    finish(table)
    for path in ("/", "/card"):
        page = get(table, token, path).text
        assert page.count('class="own-card"') == 5
        assert "Votes called right" not in page
    assert get(table, token).status_code == 409
