"""The setups that the other tests enumerate."""

import itertools
from dataclasses import replace

import pytest

from companion.games import DEFAULT_GAME, GAMES
from companion.messages import msg
from companion.script import Several, Switch
from tests.support import records
from tests.support.records import (
    covering_pairs,
    covering_sample,
    every_setup,
    fitting,
    mixes,
    pairs_in,
    play_at_random,
    sample_of_mixes,
)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_sample_holds_every_playable_pair(game):
    # Few enough options that every mix can be listed.
    small = replace(game, options=game.options[-6:], check=lambda players, options: None)
    every = (fitting(small, n, mix) for n in small.players for mix in mixes(small.options, n))
    wanted = set().union(*map(pairs_in, every))
    assert set().union(*map(pairs_in, covering_pairs(small))) == wanted


def test_a_pair_that_the_pool_lacks_is_sought(monkeypatch):
    everything = set().union(*map(pairs_in, covering_sample(DEFAULT_GAME)))
    monkeypatch.setattr(records, "POOL", 1)
    assert set().union(*map(pairs_in, covering_pairs(DEFAULT_GAME))) == everything


@pytest.mark.slow
def test_twenty_more_switches_add_only_a_few_setups():
    switches = tuple(Switch(f"switch{at}", msg("Switch"), msg("On.")) for at in range(20))
    larger = replace(DEFAULT_GAME, options=DEFAULT_GAME.options + switches)
    setups = list(covering_pairs(larger))
    assert len(setups) < 1.5 * len(covering_sample(DEFAULT_GAME))
    assert len(sample_of_mixes(larger)) == len(sample_of_mixes(DEFAULT_GAME))
    for one, other in itertools.combinations(switches, 2):
        assert len({(s.options[one.name], s.options[other.name]) for s in setups}) == 4


@pytest.mark.parametrize(
    ("roles", "never_asked"),
    [
        ("box", {"pose", "appear"}),
        ("dealt", {"side", "was_commander", "was_lover", "was_chief", "name_rogue"}),
    ],
)
def test_the_sample_reaches_every_module_character_and_prompt(roles, never_asked):
    """If a change of options loses a rare prompt, add a setup that has it to `records.RARE`."""
    setups = [s for s in every_setup() if s.game is DEFAULT_GAME and s.options["roles"] == roles]
    for option in DEFAULT_GAME.options:
        values = {setup.options[option.name] for setup in setups}
        if isinstance(option, Switch):
            assert values == {False, True}
        elif isinstance(option, Several):
            assert set().union(*values) == set(option.values)
    asked = {each.name for setup in setups for each in play_at_random(setup, seed=0).prompts}
    assert set(DEFAULT_GAME.prompts) - asked == never_asked
