"""What every game must do, at every player count and with any mix of options.

The checks run on a sample of setups, or with EVERY_MIX=1 on all of them.
"""

import json
import marshal
import random
from typing import NamedTuple

import pytest
from msgspec.json import decode, encode

from companion.games import GAMES
from companion.match import Match
from companion.match.chance import Chance
from companion.match.referee import Referee, alike
from companion.messages import ENGLISH
from companion.moments.questions import Live
from companion.script import Refused, WrongMoment, to_json
from tests.support.records import (
    any_answer,
    every_setup,
    label,
    open_prompts,
    play_at_random,
    play_out,
    sample_of_mixes,
    seats,
    secrets_of,
    sights,
)
from tests.support.twins import twins_of

SETUPS = list(every_setup())
QUICK = SETUPS[::12]
"""Those that `./run test quick` checks."""
NEVER_AN_ANSWER = [None, True, 1.0, -1, "", "no such option", {}, [[]], [None]]


@pytest.fixture(
    params=[pytest.param(s, marks=() if s in QUICK else pytest.mark.slow) for s in SETUPS],
    ids=label,
    scope="module",
)
def setup(request):
    return request.param


@pytest.fixture(scope="module")
def record(setup):
    return play_at_random(setup, seed=0)


class Position(NamedTuple):
    """A game at its start or after an answer. All but the scenes were written down at the time."""

    steps: list
    scenes: list
    sights: dict
    logs: list


@pytest.fixture(scope="module")
def positions(record):
    """The record is played once, for all the checks that only look on."""
    return [Position(list(r.steps), r.scenes, sights(r), logs(r)) for r in record.play()]


@pytest.fixture
def dice(setup):
    return random.Random(label(setup))


def views_without_ids(referee):
    views = [referee.scene.view(viewer) for viewer in (None, *seats(referee))]
    return [view | {"prompt": view["prompt"] and view["prompt"] | {"id": None}} for view in views]


def logs(referee):
    return [referee.scene.events(viewer) for viewer in (None, *seats(referee))]


def scenes_in(positions):
    return [scene for position in positions for scene in position.scenes]


def test_random_play_ends_and_then_asks_nothing(setup):
    referee = play_out(setup, seed=1)[1]
    assert referee.scene.outcome.reason
    assert open_prompts(referee) == {}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.slow
def test_a_wide_sample_of_mixes_is_played_to_its_end_and_replays(game):
    setups = sample_of_mixes(game)
    assert setups
    for setup in setups:
        referee = play_out(setup, seed=0)[1]
        replayed = Referee.replay(setup, referee.steps, Chance())
        assert replayed.scene.outcome == referee.scene.outcome, label(setup)


def test_replay_from_any_step_gives_the_same_scenes(setup, positions, dice):
    last = len(positions) - 1
    for at in {0, last, *dice.choices(range(last), k=3)}:
        replayed = Referee.replay(setup, positions[at].steps, Chance())
        assert sights(replayed) == positions[at].sights
        assert logs(replayed) == positions[at].logs


def test_every_pause_and_question_has_a_moment_for_pages_and_for_the_display(positions):
    for scene in scenes_in(positions):
        if scene.progress.answers_in or (scene.pause and scene.pause.night):
            continue
        moment, which = scene.stage.moment, scene.play.asking or scene.play.latest
        assert moment.headline, which
        assert moment.parts(Live()), which


def test_a_board_that_has_been_shown_never_changes(record):
    shown = {}
    for referee in record.play():
        if id(play := referee.scene.play) not in shown:
            shown[id(play)] = play, to_json((play.board, play.latest))
    for play, then in shown.values():
        assert to_json((play.board, play.latest)) == then


def test_stored_events_are_read_back_as_they_were_told(setup, positions):
    stored = [told.event for step in positions[-1].steps for told in step.told]
    read = setup.game.read_log(json.loads(json.dumps(stored)))
    assert len(read) == len(stored)
    assert all(alike(old, to_json(new)) for old, (new, _) in zip(stored, read, strict=True))


def test_undo_asks_again_under_new_ids_and_rolls_nothing_anew(setup):
    referee, ids = Referee(setup, Chance(1)), []
    dice = random.Random(1)
    while prompts := open_prompts(referee):
        due = list(prompts.items())[: referee.scene.view()["board"]["answers_due"]]
        answers = {seat: any_answer(prompt, dice) for seat, prompt in due}
        before = views_without_ids(referee), logs(referee)
        ids += [prompt.id for prompt in prompts.values()]
        for move in answers.items():
            referee.answer(*move)
        if referee.undoable and (referee.scene.outcome or dice.random() < 6 / (20 + len(ids))):
            after = views_without_ids(referee), logs(referee)
            pauses = [scene.news for scene in referee.scenes]
            ids += [prompt.id for prompt in open_prompts(referee).values()]
            referee.undo()
            assert (views_without_ids(referee), logs(referee)) == before
            ids += [prompt.id for prompt in open_prompts(referee).values()]
            for move in answers.items():
                referee.answer(*move)
            assert (views_without_ids(referee), logs(referee)) == after
            assert [scene.news for scene in referee.scenes] == pauses
    assert len(set(ids)) == len(ids)
    assert sights(Referee.replay(setup, referee.steps, Chance())) == sights(referee)


def test_only_the_asked_may_answer_and_a_refusal_changes_nothing(record, positions, dice):
    for referee, undisturbed in zip(record.play(), positions, strict=True):
        if referee.scene.outcome is None and dice.random() > 0.2:
            continue
        prompts, board = open_prompts(referee), referee.scene.view()["board"]
        assert board["answers_due"] in (len(prompts), min(1, len(prompts)))
        assert board["answers_in"] == sum(prompt.answered for prompt in prompts.values())
        assert referee.scene.view()["prompt"] is None
        valid, steps = [any_answer(p, dice) for p in prompts.values()] or [1], list(referee.steps)
        for seat in seats(referee):
            for value in NEVER_AN_ANSWER if seat in prompts else valid:
                with pytest.raises(Refused if seat in prompts else WrongMoment):
                    referee.answer(seat, value)
        assert (sights(referee), referee.steps) == (undisturbed.sights, steps)
    assert referee.steps == positions[-1].steps


def exactly(value):
    """Bytes that tell every type apart, and the order of keys. Subclasses are refused."""
    return marshal.dumps(value, 2)  # Later versions also tell a copy from its original.


def is_json(value):
    return exactly(decode(encode(value))) == exactly(value)


def test_scenes_hold_boards_and_logs_as_json(positions):
    assert is_json(positions[-1].logs)
    for scene in scenes_in(positions):
        assert is_json(scene.view()["board"])


def wreck(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            wreck(part)
        value.clear()


def test_views_are_json_and_fresh(setup, dice):
    match = Match(setup.game.name, setup.players, seed=1, **setup.options)
    everyone = range(1, setup.players + 1)
    while True:
        viewer = dice.choice([None, *everyone])
        given = [match.view(viewer), match.events(viewer)]
        sent = exactly(given)
        assert is_json(given)
        assert given[0]["log"] == given[1][-20:]
        wreck(given)
        assert exactly([match.view(viewer), match.events(viewer)]) == sent, "a view was shared"
        if match.outcome:
            break
        for seat, prompt in [(seat, match.prompt(seat)) for seat in everyone]:
            if prompt and prompt == match.prompt(seat):
                match.answer(seat, any_answer(prompt, dice))


def test_every_public_event_has_lines_and_every_prompt_a_name(setup, record, positions):
    assert {asked.name for asked in record.prompts} <= set(setup.game.prompts)
    names = {seat: f"Player {seat}" for seat in range(1, setup.players + 1)}
    for event in (event for scene in scenes_in(positions) for event in scene.news):
        lines = setup.game.lines(event, setup.options)
        texts = [ENGLISH.render(line.text, names.get) for line in lines]
        assert texts, event
        assert all(text.endswith((".", "?", "!")) and "{" not in text for text in texts)


def test_a_changed_secret_shows_to_nobody_who_is_not_owed_it(record, positions, dice):
    for vary in twins_of(record.setup.game):
        twin = vary(record, dice)
        if twin is None or twin.is_same_as(record):
            continue
        viewers = [viewer for viewer in positions[0].sights if viewer not in twin.owed]
        for original, referee in zip(positions, twin.record.play(), strict=True):
            got = sights(referee)
            for viewer in viewers:
                assert got[viewer] == original.sights[viewer], f"{vary.__name__} shows to {viewer}"
        for viewer in viewers:
            assert referee.scene.events(viewer) == positions[-1].logs[viewer or 0]


def test_a_changed_answer_shows_to_nobody(record, positions, dice):
    wavering = record.begin()
    for (seat, value), steady in zip(record.moves(), positions[1:], strict=True):
        prompt, board = wavering.scene.prompt(seat), wavering.scene.view()["board"]
        if prompt.secret and board["answers_in"] + 1 < board["answers_due"]:
            wavering.answer(seat, any_answer(prompt, dice))
            assert sights(wavering) == steady.sights
        wavering.answer(seat, value)
        assert sights(wavering) == steady.sights


@pytest.mark.parametrize(
    ("game", "vary"),
    [(game, vary) for game in GAMES.values() for vary in twins_of(game)],
    ids=lambda value: getattr(value, "__name__", None) or value.name,
)
def test_each_kind_of_twin_does_change_a_secret(game, vary):
    def differs(setup):
        record = play_at_random(setup, seed=0)
        twin = vary(record, random.Random(0))
        return twin and secrets_of(twin.record) != secrets_of(record)

    assert any(differs(setup) for setup in SETUPS if setup.game is game)
