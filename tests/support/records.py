"""Whole games of any kind: played at random, written down, and played again."""

import itertools
import os
import random
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.json import encode

from companion.games import GAMES
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.script.data import Refused, to_facts
from companion.script.options import Choice, Document, Labels, SeatChoice, Several, Switch

MOST_PROMPTS = 2000
WITH_HUNTER = {"roles": "dealt", "hunter": True, "characters": ["dummy_agent", "deep_agent"]}
POOL = 400
"""How many mixes the sample is chosen from, besides those needed for a rare pair."""
TRIES = 90
"""A pair that so many random mixes cannot make playable is taken to be excluded."""
SAMPLE = 300
SECRET_PRESSES = "accuse_early", "pose", "appear"
TOGETHER = ("cleric", "troublemaker", "trickster", "lunatic"), ("brute", "revealer", "lovers")
"""Characters that fit the smallest table at once. Sampled as one, they keep the sample small."""
TWO_QUARRIES = {"characters": ["commander", "lovers"]}
RARE = {
    "resistance": [
        (9, {"roles": "box", "plots": True, "votes": "open", "first_leader": 1}),
        (10, {"roles": "box", "plots": True, "votes": "tokens", "first_leader": 3}),
        (10, {"roles": "dealt", "plots": True, "votes": "open", "first_leader": 4}),
        (5, TWO_QUARRIES | {"roles": "box", "votes": "open", "first_leader": 4}),
        (5, TWO_QUARRIES | {"roles": "dealt", "votes": "tokens", "first_leader": 3}),
    ]
}
"""Players and options whose first random game reaches a prompt that the sample's do not."""


@dataclass(frozen=True)
class Asked:
    """One prompt, with each seat's answer in the order given."""

    name: str
    answers: dict


class Course(NamedTuple):
    """What came of a record's answers. It is shared: read it only."""

    boards: list
    """The public one at each prompt."""
    events: list
    """The public ones."""
    steps: list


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

    @cached_property
    def course(self):
        referee, boards = self.begin(), []
        for asked in self.prompts:
            boards.append(referee.scene.view()["board"])
            for move in asked.answers.items():
                referee.answer(*move)
        return Course(boards, referee.scene.events(), referee.steps)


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
                groups = [group for group in TOGETHER if set(group) <= set(parts)]
                parts = tuple(part for part in parts if not any(part in g for g in groups))
                pairs = [parts[at : at + 2] for at in range(3, len(parts), 2)]
                return list(dict.fromkeys([(), parts[:1], parts[:3], *pairs, *groups, parts[:5]]))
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
            yield from covering_sample(game)
            yield from (Setup.read(game, *rare) for rare in RARE.get(game.name, ()))


@cache
def covering_sample(game):
    return tuple(covering_pairs(game))


def covering_pairs(game):
    """Takes, again and again, whichever mix has the most pairs that no earlier one had.

    The work grows with the number of pairs of values, not with the number of mixes.
    """
    dice = random.Random(game.name)
    setups = list(itertools.islice(random_setups(game, dice, {}, tries=4 * POOL), POOL))
    met = set().union(*map(pairs_in, setups))
    for pair in itertools.combinations(every_value(game), 2):
        if pair[0][0] != pair[1][0] and frozenset(pair) not in met:
            for setup in itertools.islice(random_setups(game, dice, dict(pair), TRIES), 1):
                setups.append(setup)
                met |= pairs_in(setup)
    pool = [(setup, pairs_in(setup)) for setup in setups]
    while met:
        setup, pairs = max(pool, key=lambda candidate: len(candidate[1]))
        met -= pairs
        pool = [(other, new - pairs) for other, new in pool]
        yield setup


def every_value(game):
    """Each a name and a value. A chosen seat is the first, which every table has."""
    counts = [("players", players) for players in game.players]
    return counts + [(o.name, value) for o in game.options for value in values_of(o, 1)]


def random_setups(game, dice, fixed, tries):
    """Those of so many random mixes that are playable. Each has the fixed values."""
    values = {option.name: values_of(option, 1) for option in game.options}
    for _ in range(tries):
        mix = {"players": dice.choice(game.players)}
        mix |= {name: dice.choice(among) for name, among in values.items()} | fixed
        players = mix.pop("players")
        last_seat = {o.name: players for o in game.options if is_chosen_seat(o, mix)}
        if setup := fitting(game, players, mix | last_seat):
            yield setup


def is_chosen_seat(option, mix):
    return isinstance(option, SeatChoice) and mix[option.name] is not None


def pairs_in(setup):
    """A chosen seat counts as one value, whatever its number."""
    seats = {o.name: 1 for o in setup.game.options if is_chosen_seat(o, setup.options)}
    values = [("players", setup.players), *(setup.options | seats).items()]
    return set(map(frozenset, itertools.combinations(values, 2)))


def sample_of_mixes(game):
    """As many different setups as `SAMPLE`, however many options there are."""
    setups = random_setups(game, random.Random(f"{game.name} sample"), {}, tries=4 * SAMPLE)
    return list({label(setup): setup for setup in setups}.values())[:SAMPLE]


def a_few_setups():
    """For slow checks, three a game: small and middling tables with extras, and a large without.

    Hunter mixes with few of those extras, and so has a table of its own.
    """
    for game in GAMES.values():
        small, middling, large = (game.players[at] for at in (0, len(game.players) // 2, -1))
        for players, choice, extra in [(small, 0, 1), (middling, -1, -1), (large, 1, 0)]:
            options = {}
            for option in sorted(game.options, key=lambda option: not isinstance(option, Several)):
                values = values_of(option, players)
                at = choice if option in game.choices else extra
                wanted = options | {option.name: values[at % len(values)]}
                options = wanted if fitting(game, players, wanted) else options
            yield Setup.read(game, players, options)
    yield Setup.read(GAMES["resistance"], 8, WITH_HUNTER)


def label(setup):
    words = [setup.game.name, setup.players]
    # It seeds random play, so a choice that a module adds must not show until it is made.
    unmade = {o.name for o in setup.game.options if is_unmade_variant(o, setup)}
    for name, value in setup.options.items():
        if name in unmade:
            continue
        if value and "\n" not in str(value) and value != ("",) * 9:
            words += value if isinstance(value, tuple) else [name if value is True else value]
    return "-".join(map(str, words))


def is_unmade_variant(option, setup):
    variant = isinstance(option, Choice) and option not in setup.game.choices
    return variant and setup.options[option.name] == option.default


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


def at_random(seat, scene, dice):
    return any_answer(scene.prompt(seat), dice)


def play_out(setup, seed, choose=at_random):
    """A random game's record, and its referee at the end."""
    dice = random.Random(f"{label(setup)} {seed}")
    chance = Chance(dice.getrandbits(32))
    referee, prompts = Referee(setup, chance), []
    while referee.scene.outcome is None:
        assert len(prompts) < MOST_PROMPTS, "the game does not end"
        asked = list(open_prompts(referee).items())
        assert asked, "the game is not over, yet nobody is asked anything"
        dice.shuffle(asked)
        del asked[referee.scene.progress.answers_due :]
        answers = {seat: choose(seat, referee.scene, dice) for seat, _ in asked}
        for seat, value in answers.items():
            referee.answer(seat, value)
        prompts.append(Asked(asked[0][1].name, answers))
    return Record(setup, dict(chance.results), tuple(prompts)), referee


def secrets_of(record):
    """What is dealt, told and sealed, with those presses that are secrets and are never told."""
    presses = [asked for asked in record.prompts if asked.name in SECRET_PRESSES]
    return presses, [(step.told, step.chance) for step in record.course.steps]


def seen(scene, viewer):
    return seen_by_each(scene, [viewer])[0]


def seen_by_each(scene, viewers):
    """All that a scene gives each of these viewers, as JSON text: the order of keys counts too."""
    to_all = encode([[to_facts(event) for event in scene.news], repr(scene.pause)])
    return [(encode(scene.view(viewer)), len(scene.events(viewer)), to_all) for viewer in viewers]


def sights(referee):
    """For each viewer, every scene of the last step, and what the table says of undo."""
    viewers, of_undo = [None, *seats(referee)], (referee.turn, referee.undoable)
    scenes = zip(*(seen_by_each(scene, viewers) for scene in referee.scenes), strict=True)
    return {viewer: (of_undo, own) for viewer, own in zip(viewers, scenes, strict=True)}
