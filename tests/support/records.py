"""Whole games of any kind: played at random, written down, and played again."""

import itertools
import json
import random
from dataclasses import dataclass

from companion.games import GAMES
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.script import Choice, SeatChoice, Several, Switch, to_facts

MOST_PROMPTS = 2000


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


def values_of(option, players):
    match option:
        case Choice():
            return list(option.values)
        case Switch():
            return [False, True]
        case Several():
            values = list(option.values)
            return [
                mix for n in range(len(values) + 1) for mix in itertools.combinations(values, n)
            ]
        case SeatChoice():
            return [None, players]
    raise NotImplementedError(f"Say which values a {type(option).__name__} can take.")


def every_setup():
    for game in GAMES.values():
        names = [option.name for option in game.options]
        for players in game.players:
            for mix in itertools.product(*(values_of(o, players) for o in game.options)):
                yield Setup.read(game, players, dict(zip(names, mix, strict=True)))


def a_few_setups():
    """For slow checks: each value of each option at least once, at small and large tables."""
    for game in GAMES.values():
        for turn in range(3):
            players = game.players[(0, -1, len(game.players) // 2)[turn]]
            choices = {option.name: values_of(option, players) for option in game.options}
            options = {
                name: values[(turn + shift) % len(values)]
                for shift, (name, values) in enumerate(choices.items(), 1)
            }
            yield Setup.read(game, players, options)


def label(setup):
    return "-".join(map(str, [setup.game.name, setup.players, *setup.options.values()]))


def seats(referee):
    return range(1, referee.setup.players + 1)


def open_prompts(referee):
    return {seat: prompt for seat in seats(referee) if (prompt := referee.scene.prompt(seat))}


def any_answer(prompt, dice):
    if prompt.count is None:
        return dice.choice(prompt.options)
    return dice.sample(prompt.options, prompt.count)


def play_at_random(setup, seed):
    dice = random.Random(f"{label(setup)} {seed}")
    chance = Chance(dice.getrandbits(32))
    referee, prompts = Referee(setup, chance), []
    while referee.scene.outcome is None:
        assert len(prompts) < MOST_PROMPTS, "the game does not end"
        asked = list(open_prompts(referee).items())
        assert asked, "the game is not over, yet nobody is asked anything"
        dice.shuffle(asked)
        answers = {seat: any_answer(prompt, dice) for seat, prompt in asked}
        for seat, value in answers.items():
            referee.answer(seat, value)
        prompts.append(Asked(asked[0][1].name, answers))
    return Record(setup, dict(chance.results), tuple(prompts))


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
