"""Twin games end alike on every page, route, display frame and spoken line."""

import random
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest

from companion.games.resistance import RESISTANCE
from companion.match.chance import Chance
from companion.match.referee import Setup
from companion.messages import ENGLISH
from companion.table import Table
from companion.table.cues import Aside, Notice
from companion.table.preferences import Pace
from tests.support.display import drawn
from tests.support.records import any_answer, play_out
from tests.support.server import CODE
from tests.support.snapshots import steps_shown
from tests.support.tables import NAMES, Clock, answer, end_pauses, seat
from tests.support.twins import resistance
from web.app import create_app

LIVE = ["/", "/table", "/api/view", "/api/events"]
RECORDS = ["/history", "/history/1", "/api/history", "/api/scores", "/history/scores.csv"]
BOX, CHECK_IN, DEALT = {}, {"check_in": True}, {"roles": "dealt", "characters": ["commander"]}
EVERYTHING = {"roles": "dealt", "plots": True, "hunter": True, "trapper": True}


def mostly_approving(at, scene, dice):
    prompt = scene.prompt(at)
    if prompt.name == "vote":
        return "approve" if dice.random() < 0.6 else "reject"
    return any_answer(prompt, dice)


def twins(options, vary):
    setup = Setup.read(RESISTANCE, 5, options)
    for seed in range(60):
        record, _ = play_out(setup, seed, mostly_approving)
        twin = vary(record, random.Random(1))
        if twin and twin.record != record:
            return record, twin.record
    raise AssertionError("No game has such a twin.")


class Ending:
    """A table whose game has just ended, and all that can be seen and heard of it from then on."""

    def __init__(self, table):
        self.table, self.host, self.seen = table, table.snapshot.evening.host, {}
        self._client = create_app(table).test_client(use_cookies=False)
        self._said = []
        table.listen(self._hear)

    def _hear(self, cue):
        for event in cue.events:
            if isinstance(event, Aside | Notice):
                texts = [event.text]
            else:
                texts = [line.text for line in RESISTANCE.lines(event, cue.setup.options)]
            self._said += [ENGLISH.render(text, str) for text in texts]

    def look(self, moment, paths, tokens):
        now = self.table.snapshot
        self.seen[moment, "voice"] = list(self._said)
        self.seen[moment, "display"] = drawn(now).tobytes()
        for device, token in enumerate(tokens):
            for path in paths:
                reply = self._client.get(f"{path}?code={CODE}", headers={"Cookie": f"seat={token}"})
                assert reply.status_code == 200, path
                self.seen[moment, device, path] = reply.text


@contextmanager
def ending_of(record, folder, sit_down):
    chance = Chance(0)
    chance.results.update(record.chance)
    with (
        patch("companion.table.Chance", lambda seed: chance),
        patch("time.time", lambda: 1_800_000_000),
        closing(Table(folder, code=CODE, pace=Pace.QUICK, clock=Clock())) as table,
    ):
        sit_down(table)
        table.play.start(table.snapshot.evening.host, RESISTANCE.name, record.setup.options)
        for move in record.moves():
            if not table.snapshot.prompt(move[0]) or table.snapshot.playing.closing:
                end_pauses(table)
            if hidden := table.snapshot.screen_prompt(
                token := table.snapshot.players[move[0] - 1].token
            ):
                table.play.answer(token, hidden.id, move[1])
            else:
                if len(table.snapshot.evening.seats_of(token)) > 1:
                    table.devices.uncover(token, NAMES[move[0] - 1])
                answer(table, *move)
        end_pauses(table)
        assert not table.snapshot.in_game
        yield Ending(table)


def together(table):
    table.lobby.join_several(NAMES[:5])


def votes_of(record, voter):
    return [value for at, value in record.moves() if at == voter and value in ("approve", "reject")]


def differences(one, other):
    return [key for key in one.keys() | other.keys() if one.get(key) != other.get(key)]


@pytest.mark.parametrize("options", [BOX, CHECK_IN, DEALT, EVERYTHING], ids=str)
@pytest.mark.slow
def test_who_cast_an_anonymous_vote_never_shows(options, tmp_path):
    seen = []
    pair = twins(options, resistance.other_voters)
    alike = [s for s in range(1, 6) if votes_of(pair[0], s) == votes_of(pair[1], s)]
    assert len(alike) < 5
    for at, record in enumerate(pair):
        with ending_of(record, tmp_path / str(at), seat) as ending:
            table, host = ending.table, ending.host
            tokens = [player.token for player in table.snapshot.players]
            if options == BOX:
                table.unmasking.mark(host, [4, 5])
            table.unmasking.unmask(host)
            while pause := table.snapshot.pause:
                ending.look(len(steps_shown(table.snapshot.unmasking)), LIVE, [host])
                table.presenter.end_pause(pause.id)
            told = [step["event"] for step in steps_shown(table.snapshot.unmasking)]
            assert told.count("seat_turned") == 5
            # A phone now holds its own votes, so only a seat that voted alike can be compared.
            ending.look("unmasked", LIVE[1:] + RECORDS, tokens)
            ending.look("phones", ["/", "/card", "/api/report"], [tokens[s - 1] for s in alike])
            seen.append(ending.seen)
    assert differences(*seen) == []


@pytest.mark.parametrize(
    ("options", "vary"),
    [
        (BOX, resistance.other_saboteurs),
        (CHECK_IN, resistance.other_sides_checked_in),
        (DEALT, resistance.another_deal),
        (DEALT, resistance.other_characters),
        (DEALT, resistance.other_saboteurs),
    ],
    ids=lambda value: getattr(value, "__name__", str(value)),
)
def test_a_shared_screen_shows_no_role_or_card_between_the_result_and_the_unmasking(
    options, vary, tmp_path
):
    seen = []
    for at, record in enumerate(twins(options, vary)):
        with ending_of(record, tmp_path / str(at), together) as ending:
            table, device = ending.table, ending.host
            ending.look("result", LIVE + RECORDS, [device])
            table.unmasking.unmask(device)
            ending.look("unmask pressed", LIVE, [device])
            if options == BOX:
                table.unmasking.mark(device, [4, 5])
                ending.look("marked", LIVE, [device])
            assert [step["event"] for step in steps_shown(table.snapshot.unmasking)] == [
                "unmasking_began"
            ]
            seen.append(ending.seen)
    assert differences(*seen) == []
