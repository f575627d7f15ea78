import pytest

from companion.games import GAMES
from companion.match.referee import Setup
from tests.support.display import drawn, shows
from tests.support.frames import check_frame
from tests.support.hunts import expose_a_decoy
from tests.support.recorded_tables import moments, table_for
from tests.support.records import play_at_random

PICTURED = {
    "exploit": (8, ["ready", "action", "challenge", "action_taken", "knocked_out", "over"]),
    "specter_ops": (5, ["hunter", "agent_turn", "over"]),
}


@pytest.mark.parametrize("game", PICTURED)
def test_every_moment_has_a_frame_and_the_main_ones_match_their_references(game, tmp_path):
    players, pictured = PICTURED[game]
    record, last = play_at_random(Setup.read(GAMES[game], players, {}), seed=3), {}
    with table_for(record, tmp_path) as table:
        for now in moments(table, record):
            board = now.view()["board"]
            kind = (board["showing"] or {}).get("event") or board["asking"] or "over"
            if kind not in last or game == "specter_ops":
                last[kind] = now
    for kind, now in last.items():
        assert drawn(now).crop((0, 16, 128, 64)).getbbox(), kind
    for kind in pictured:
        check_frame(last[kind], f"{game} {kind}".replace("_", "-"))


def test_an_exposed_decoy_is_no_longer_the_last_sighting(table):
    expose_a_decoy(table)
    picture = drawn(table.snapshot)
    assert shows(picture, "Decoy at L2")
    assert not any(shows(picture, words) for words in ("Last L2", "last at", "Seen in round"))
