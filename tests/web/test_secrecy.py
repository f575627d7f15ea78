"""A changed secret changes no byte of any page or push that is not owed it."""

import random
from functools import partial

import pytest

from tests.support.recorded_tables import at_each_pace, moments, paced_label, table_for
from tests.support.records import a_few_setups, play_at_random
from tests.support.tables import NAMES, answer_all, play_until
from tests.support.twins import twins_of
from web.app import create_app
from web.layouts.phone import phone_page
from web.layouts.table import table_page
from web.routes.api import view_follower
from web.streams import message


def pushes(record, folder, pace):
    """For each viewer, every push to its page and its JSON stream, with the moment it came at."""
    with table_for(record, folder, pace) as table:
        app = create_app(table)
        painter = app.extensions["site"].regions
        tokens = dict(enumerate((player.token for player in table.snapshot.evening.players), 1))
        followers = [(None, painter.follower(table_page))]
        for viewer, token in {None: None, **tokens}.items():
            followers.append((viewer, painter.follower(partial(phone_page, token=token))))
            followers.append((viewer, view_follower(token)))
        sent = {viewer: [] for viewer, _ in followers}
        for at, now in enumerate(moments(table, record)):
            for viewer, follower in followers:
                if (news := follower(now)) is not None:
                    sent[viewer].append((at, message("push", news)))
        for viewer, token in tokens.items():
            client = app.test_client(use_cookies=False)
            sent[viewer].append(client.get("/", headers={"Cookie": f"seat={token}"}).data)
        return sent


@pytest.mark.parametrize(("setup", "pace"), list(at_each_pace(a_few_setups())), ids=paced_label)
@pytest.mark.slow
def test_twin_games_send_the_same_pages_in_the_same_pushes(setup, pace, tmp_path):
    record, dice = play_at_random(setup, seed=1), random.Random(1)
    original = pushes(record, tmp_path / "original", pace)
    assert len(original[None]) > len(record.prompts)
    for vary in twins_of(setup.game):
        if (twin := vary(record, dice)) and not twin.is_same_as(record):
            for viewer, sent in pushes(twin.record, tmp_path / vary.__name__, pace).items():
                unchanged = viewer in twin.owed or sent == original[viewer]
                assert unchanged, f"{vary.__name__} shows to {viewer}"


def test_a_covered_device_offers_the_assassins_shot_to_nobody_by_name(client, table):
    device = table.lobby.join_several(NAMES[:5])
    table.play.start(device, options={"roles": "dealt", "characters": ["commander"]})
    play_until(table, "assassinate")
    page = client.get("/", headers={"Cookie": f"seat={device}"}).text
    assert "Pass to" not in page
    assert "Every screen shows this list" in page


def test_a_shared_device_shows_the_choosers_secrets_only_when_asked(client, table):
    device = table.lobby.join_several(NAMES[:2])
    table.play.start(device, "exploit", {"first_player": 2})
    answer_all(table, "ready")
    page = client.get("/", headers={"Cookie": f"seat={device}"}).text
    assert """data-post="/do/uncover" data-body='{"name": "Ben"}'""" in page
    assert "Your identity" not in page
