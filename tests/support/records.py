"""Whole games of any kind: played at random, written down, and played again."""

import itertools
import json
import os
import random
from dataclasses import dataclass

from companion.games import GAMES
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.script import (
    Choice,
    Document,
    Labels,
    Refused,
    SeatChoice,
    Several,
    Switch,
    to_facts,
)

MOST_PROMPTS = 2000
POOL = 400
"""How many mixes the sample is chosen from, besides those needed for a rare pair."""
ONLY_WORDING = {"resistance": {"night", "avalon_names"}}


@dataclass(frozen=True)
class Asked:
    """One prompt, with each seat's answer in the order given."""

    name: str
    answers: dict


@dataclass(frozen=True)
class Record:
    setup: Setup
    chance: dict
    prompts: tuple[Asked, ...]

    def begin(self):
        chance = Chance(0)
        chance.results.update(self.chance)
        return Referee(self.setup, chance)

    def moves(self):
        return [move for asked in self.prompts for move in asked.answers.items()]

    def play(self):
        """Yields the referee at the start, and again after each answer."""
        referee = self.begin()
        yield referee
        for seat, value in self.moves():
            referee.answer(seat, value)
            yield referee

    def finish(self):
        *_, referee = self.play()
        return referee


def values_of(option, players, every=False):
    """Of an option with several parts, a few mixes stand for the rest unless `every` is set."""
    match option:
        case Choice():
            return list(option.values)
        case Switch():
            return [False, True]
        case Several():
            parts = tuple(option.values)
            if not every:
                return list(dict.fromkeys([(), parts[:1], parts[:3], parts[-2:], parts]))
            return [mix for n in range(len(parts) + 1) for mix in itertools.combinations(parts, n)]
        case Labels():
            return [option.default, tuple(f"Name {at}" for at, _ in enumerate(option.usual))]
        case Document():
            return [option.default]
        case SeatChoice():
            return [None, players]
    raise NotImplementedError(f"Say which values a {type(option).__name__} can take.")


def fitting(game, players, options):
    """The setup, or None where these options do not fit this many players."""
    try:
        return Setup.read(game, players, options)
    except Refused:
        return None


def mixes(options, players, every=False):
    for mix in itertools.product(*(values_of(option, players, every) for option in options)):
        yield {option.name: value for option, value in zip(options, mix, strict=True)}


def every_setup():
    """A sample with every playable pair of option values and player counts; all with EVERY_MIX."""
    for game in GAMES.values():
        if os.environ.get("EVERY_MIX"):
            for players in game.players:
                every = mixes(game.options, players, every=True)
                yield from filter(None, (fitting(game, players, mix) for mix in every))
        else:
            yield from covering_pairs(game)


def covering_pairs(game):
    """Takes, again and again, whichever mix has the most pairs that no earlier one had."""
    tables = [(players, mix) for players in game.players for mix in mixes(game.options, players)]
    random.Random(game.name).shuffle(tables)
    met, pool = set(), []
    for players, mix in tables:
        pairs = pairs_in(game, players, mix)
        if (len(pool) < POOL or not pairs <= met) and (setup := fitting(game, players, mix)):
            pool.append((setup, pairs))
            met |= pairs
    while met:
        setup, pairs = max(pool, key=lambda candidate: len(candidate[1] & met))
        met -= pairs
        yield setup


def pairs_in(game, players, mix):
    """A chosen seat counts as one value, whatever its number."""
    values = [
        (o.name, bool(mix[o.name]) if isinstance(o, SeatChoice) else mix[o.name])
        for o in game.options
    ]
    return set(itertools.combinations([game.name, players, *values], 2))


def every_rule_mix(game):
    """Each mix of the options that change the rules, at the smallest table that it fits."""
    options = [
        option
        for option in game.options
        if not isinstance(option, SeatChoice) and option.name not in ONLY_WORDING.get(game.name, ())
    ]
    for mix in mixes(options, game.players[0]):
        yield from itertools.islice(filter(None, (fitting(game, n, mix) for n in game.players)), 1)


def a_few_setups():
    """For slow checks, three a game: small and middling tables with extras, and a large without."""
    for game in GAMES.values():
        small, middling, large = (game.players[at] for at in (0, len(game.players) // 2, -1))
        for players, choice, extra in [(small, 0, 1), (middling, -1, -1), (large, 1, 0)]:
            options = {}
            for option in game.options:
                values = values_of(option, players)
                at = choice if isinstance(option, Choice) else extra
                wanted = options | {option.name: values[at % len(values)]}
                options = wanted if fitting(game, players, wanted) else options
            yield Setup.read(game, players, options)


def label(setup):
    words = [setup.game.name, setup.players]
    for name, value in setup.options.items():
        if value and "\n" not in str(value) and value != ("",) * 9:
            words += value if isinstance(value, tuple) else [name if value is True else value]
    return "-".join(map(str, words))


def seats(referee):
    return range(1, referee.setup.players + 1)


def open_prompts(referee):
    return {seat: prompt for seat in seats(referee) if (prompt := referee.scene.prompt(seat))}


def any_answer(prompt, dice):
    if prompt.count is None:
        return dice.choice(prompt.options)
    return dice.sample(prompt.options, prompt.count)


def play_at_random(setup, seed):
    return play_out(setup, seed)[0]


def play_out(setup, seed):
    """A random game's record, and its referee at the end."""
    dice = random.Random(f"{label(setup)} {seed}")
    chance = Chance(dice.getrandbits(32))
    referee, prompts = Referee(setup, chance), []
    while referee.scene.outcome is None:
        assert len(prompts) < MOST_PROMPTS, "the game does not end"
        asked = list(open_prompts(referee).items())
        assert asked, "the game is not over, yet nobody is asked anything"
        dice.shuffle(asked)
        del asked[referee.scene.board["answers_due"] :]
        answers = {seat: any_answer(prompt, dice) for seat, prompt in asked}
        for seat, value in answers.items():
            referee.answer(seat, value)
        prompts.append(Asked(asked[0][1].name, answers))
    return Record(setup, dict(chance.results), tuple(prompts)), referee


def seen(scene, viewer):
    """All that a scene gives one viewer, as the bytes that would be sent."""
    news = [to_facts(event) for event in scene.news]
    return json.dumps([scene.view(viewer), len(scene.events(viewer)), news, repr(scene.pause)])


def sights(referee):
    """For each viewer, every scene of the last step, and what the table says of undo."""
    return {
        viewer: [referee.turn, referee.undoable, *(seen(scene, viewer) for scene in referee.scenes)]
        for viewer in (None, *seats(referee))
    }
