"""A phone shows the evidence, a dossier's goal, and the ending no sooner than the narrator."""

import re

import pytest

from companion.table.preferences import Pace
from tests.support.tables import answer, answer_all, board, end_pauses, play_until, propose, seat


def page_of(client, table, at):
    token = table.snapshot.evening.player(at).token
    return client.get("/", headers={"Cookie": f"seat={token}"}).text


def main_of(client, table, at):
    return re.search(r"<main.*</main>", page_of(client, table, at), re.DOTALL)[0]


def start(table, **options):
    seat(table)
    table.play.start(table.snapshot.evening.host, options={"first_leader": 1, **options})


@pytest.mark.parametrize(
    ("votes", "marks"),
    [
        ("open", ["led went against", "went against", "for", "against", "against"]),
        ("anonymous", ["led went", "went", "", "", ""]),
    ],
)
def test_the_grid_has_each_vote_only_where_votes_are_open(client, table, votes, marks):
    start(table, votes=votes)
    play_until(table, "vote")
    answer(table, 3, "approve")
    answer_all(table, "reject")
    end_pauses(table)
    evidence = page_of(client, table, 5).partition('id="evidence"')[2].partition("</section>")[0]
    row = re.search(r'<tr><th scope="row".*?</tr>', evidence, re.DOTALL)[0]
    assert re.findall(r'<td(?: class="([^"]*)")?>', row)[:6] == [*marks, "count rejected"]
    assert "1 for, 4 against." in row
    assert "Eva</bdi> would lead the fifth proposal." in page_of(client, table, 5)


def test_only_the_commander_is_told_that_being_found_loses(client, table):
    start(table, roles="dealt", characters=["commander"])
    for at in range(1, 6):
        page, secrets = page_of(client, table, at), table.snapshot.view(at)["secrets"]
        assert ("If the spies find you, you lose." in page) == (secrets["character"] == "commander")
        assert ("Sabotage three missions" in page) == (secrets["side"] == "spies")
        assert "A tip" in page


def test_seats_turn_over_one_by_one_and_the_timeline_waits_for_them(client, table):
    start(table, roles="dealt")
    table.narration.tune(table.snapshot.evening.host, "pace", Pace.QUICK)
    play_until(table)
    assert "/do/unmask" in main_of(client, table, 1)
    assert "/do/unmask" not in main_of(client, table, 2)
    table.unmasking.unmask(table.snapshot.evening.host)
    turned = []
    while pause := table.snapshot.pause:
        main = main_of(client, table, 2)
        assert "Read the debrief" not in main
        turned.append((main.count('<li class="success">'), main.count('<li class="fail">')))
        table.presenter.end_pause(pause.id)
    assert list(dict.fromkeys(turned)) == [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2)]
    main = main_of(client, table, 2)
    assert "Read the debrief" in main
    assert main.count('class="own-card"') == 1


def test_the_lesson_is_beside_start_until_a_game_has_been_played(client, table):
    seat(table)
    assert "/do/lesson" in main_of(client, table, 1).split('class="thumb"')[1]
    table.play.start(table.snapshot.evening.host)
    play_until(table, "team")
    propose(table)
    play_until(table)
    assert board(table)["asking"] is None
    table.hosting.end_game(table.snapshot.evening.host)
    above, thumb = main_of(client, table, 1).split('class="thumb"')
    assert ("/do/lesson" in above, "/do/lesson" in thumb) == (True, False)
