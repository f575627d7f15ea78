"""Specter Ops' history, status, rules and debrief, as pages show them, against the true game."""

import random
import re
from functools import partial
from html import unescape

import pytest

from companion.script import to_facts
from tests.support.hunts import expose_a_decoy
from tests.support.moves import moves_due
from tests.support.records import any_answer
from tests.support.tables import answer, board, end_pauses, seat
from web.guard import COOKIE
from web.layouts.phone import phone_page

NUMBERS = ["on the same space", "one space away", "two spaces away"]


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]+>", " ", html)).split())


@pytest.fixture
def page(table, client):
    def page(path="/"):
        evening = table.snapshot.evening
        cookie = {"Cookie": f"{COOKIE}={evening.host}"}
        response = client.get(f"{path}?code={evening.code}", headers=cookie)
        assert response.status_code == 200
        return response.text

    return page


def apart(one, other):
    return max(abs(ord(one[0]) - ord(other[0])), abs(int(one[1:]) - int(other[1:])))


def close_quarters(prompt, at, dice):
    """The agent dawdles, and the hunters mostly head for him."""
    if prompt.name == "move":
        return dice.choice([at, dice.choice(prompt.options)])
    if prompt.name == "hunt" and dice.random() < 0.8:
        moves = [order for order in prompt.options if order.count(":") == 2]
        return min(moves, key=lambda order: apart(order.split(":")[2], at) + 3 * dice.random())
    return any_answer(prompt, dice)


def play(table, dice):
    """What the public board showed in each round: whether the hunters had sight, or a new token."""
    seen, quiet = set(), {}
    while table.snapshot.in_game:
        now, at = board(table), table.snapshot.view(1)["secrets"].get("at")
        agent = now["agents"][0]
        if now["asking"] == "hunt":
            quiet.setdefault(now["round"], agent["last_seen_round"] != now["round"])
        actor, prompt = moves_due(table)[0]
        hunting = now["round"] in quiet
        table.play.answer(actor, prompt.id, close_quarters(prompt, at, dice))
        end_pauses(table)
        if hunting and (agent["in_sight"] or board(table)["agents"][0]["in_sight"]):
            seen.add(now["round"])
    return seen, quiet


def true_rounds(events):
    """For each round: the agent's move, and where hunters came to a stop."""
    rounds, inside = {}, set()
    for event in map(to_facts, events):
        match event:
            case {"event": "hunter_chosen", "hunter": hunter}:
                inside.add(hunter)
            case {"event": "agent_moved", "round": number}:
                rounds[number] = event, (stops := {})
            case {"event": "moved", "hunter": hunter, "to": space}:
                inside = inside | {hunter} if event["inside"] else inside - {hunter}
                stops[hunter] = space
            case {"event": "drove", "to": space}:
                stops.update(dict.fromkeys(inside, space))
    return rounds


@pytest.mark.parametrize("seed", range(6))
def test_the_history_and_the_debrief_agree_with_the_true_game(table, page, seed):
    host, *_ = seat(table, 2 + seed % 3)
    table.play.start(host, "specter_ops", {"agent": 1})
    end_pauses(table)
    seen, quiet = play(table, random.Random(seed))
    sheet = text_of(re.search('<ol class="record.*?</dialog>', page(), re.S)[0])
    told = {int(n): text for n, text in re.findall(r"Round (\d+)(.*?)(?=Round \d|$)", sheet)}
    table.unmasking.unseal(host, 1)
    debrief = page("/history/1")

    for number, (move, stops) in true_rounds(table.history.look_up(1)[1].events).items():
        text = text_of(re.search(f'<section data-round="{number}".*?</section>', debrief, re.S)[0])
        route = ", ".join(move["path"])
        deed = f"went {route}" if route else f"stayed at {move['start']}"
        assert f"The agent {deed}" in text
        at = [move["start"], *move["path"]][-1]
        near = {
            (hunter.title(), NUMBERS[apart(at, space)])
            for hunter, space in stops.items()
            if apart(at, space) <= 2 and number not in seen
        }
        assert set(re.findall(r"A near miss: (\w+) stopped (.*?)\.", text)) == near, number
        assert ("Nothing was seen" in told[number]) == quiet.get(number, False), number


@pytest.mark.parametrize("printed", [False, True])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_rules_give_orangutan_the_hit_points_that_he_has(table, page, players, printed):
    host, *_ = seat(table, players)
    table.play.start(host, "specter_ops", {"agent": 1, "printed_setup": printed})
    while (prompt := moves_due(table)[0][1]).name == "hunter":
        table.play.answer(moves_due(table)[0][0], prompt.id, prompt.options[0])
    answer(table, 1, "orangutan")
    usual = board(table)["agents"][0]["hit_points"]
    his = usual + table.snapshot.view(1)["secrets"]["extra_hit_points"]
    rule = re.search(r"Orangutan\. (.*?) Spider\.", text_of(page()))[1]
    assert re.findall(r"\d+", rule) == ([str(his), str(usual)] if his > usual else [str(his)])
    assert ("the same" in rule) == (his == usual)


def test_an_exposed_decoy_is_no_longer_the_last_sighting(table, page):
    expose_a_decoy(table)
    html = page("/table")
    assert "It was only a decoy" in html
    assert "Decoy L2" in text_of(re.search('<dl class="status">.*?</dl>', html, re.S)[0])
    assert "agent lost" not in html


def test_earlier_rounds_are_not_sent_again_during_a_round(table, client):
    host, *_ = seat(table, 3)
    table.play.start(host, "specter_ops", {"agent": 1})
    follow = client.application.extensions["site"].regions.follower(partial(phone_page, token=host))
    dice, sent = random.Random(0), []
    while (number := board(table)["round"]) < 5:
        sent += [number] * ("history" in (follow(table.snapshot) or {}))
        actor, prompt = moves_due(table)[0]
        table.play.answer(actor, prompt.id, any_answer(prompt, dice))
        end_pauses(table)
    assert sent == [1, 2, 3, 4]
