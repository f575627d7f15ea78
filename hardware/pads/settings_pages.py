"""The menu's pages for games, options and the narrator's settings, made from their descriptions."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

from companion.games import GAMES
from companion.match.referee import Setup
from companion.messages import Message, listed, msg, msg_in, verbatim
from companion.script import Choice, Game, Json, Refused, Several, Switch, to_json
from companion.script.game import Box
from companion.script.options import Option, OptionGroup, on_offer
from companion.table import Table
from companion.table.play.night_only import Numbers
from companion.table.play.setups import is_chosen, offered, saved_setups
from companion.table.preferences import OFF, ON, SETTINGS, Pace
from companion.table.seating.evening import HOST_PAD
from hardware.pads.menu import Command, Item, Page, Then


def setting_pages(table: Table) -> Iterator[Item]:
    for name, setting in SETTINGS.items():
        now = getattr(table.snapshot.preferences, name)
        steps = {
            step: Command(
                msg("{title:capital}", title=title),
                partial(table.narration.tune, HOST_PAD, name, step),
                Then.GO_BACK,
            )
            for step, title in setting.steps.items()
        }
        yield one_of(setting.title, steps, now, setting.steps.get(now) or unlisted_step(now))


def unlisted_step(value: Pace | int) -> Message:
    """The settings file and the command line can give values that the menu does not offer."""
    return msg_in("pace", "instant") if value is Pace.INSTANT else verbatim(value)


def game_pages(table: Table) -> Iterator[Item]:
    now, people = table.snapshot.next_game, table.snapshot.evening.people
    yield from box_page(table, table.snapshot.next_setup, answered=False)
    screens = people and all(each.token for each in people)
    games = {
        game: Command(game.title, partial(table.play.prepare, HOST_PAD, game.name), Then.GO_BACK)
        for game in GAMES.values()
        if game is now or screens or not game.needs_screens(game.read_options({}, game.players[-1]))
    }
    if len(games) > 1:
        yield one_of(msg("Game"), games, now, now.title)
    if setups := offered(table.snapshot):
        commands = {
            each.name: Command(
                each.title,
                partial(table.setups.choose, HOST_PAD, each.name),
                Then.GO_BACK,
                explanation=each.line,
            )
            for each in setups
        }
        chosen = next((each for each in setups if is_chosen(table.snapshot, each)), None)
        yield one_of(msg("Set-up"), commands, chosen and chosen.name, chosen and chosen.title)
    yield Page(msg("Options"), partial(next_options, table))


def box_page(table: Table, setup: Setup, *, answered: bool) -> Iterator[Item]:
    """It has one place in the menu until it is answered, and a deeper one after."""
    box = table.snapshot.box_for(setup)
    commands = {
        each.name: Command(
            each.title, partial(table.setups.choose_box, HOST_PAD, each.name), Then.GO_BACK
        )
        for each in setup.game.boxes
    }
    if commands and answered == (box is not None):
        yield one_of(msg("Which box do you have?"), commands, box and box.name, box and box.title)


def next_options(table: Table) -> Iterator[Item]:
    game, setup = table.snapshot.next_game, table.snapshot.next_setup
    change = partial(table.play.prepare, HOST_PAD, game.name)
    box = table.snapshot.box_for(setup)
    yield from box_first(game, box, None, lambda: Options(table, table.snapshot.next_setup, change))
    yield from box_page(table, setup, answered=True)
    yield Command(msg("Save as a set-up"), partial(save_setup, table), Then.GO_BACK)


def box_first(
    game: Game, box: Box | None, only: Sequence[str] | None, current: Callable[[], "Options"]
) -> Iterator[Item]:
    yield from in_groups(game.grouped(only, box), current)
    others = partial(in_groups, game.beyond(box, only), current)
    if any(others()):
        yield Page(msg("From other boxes"), others)


def in_groups(groups: Iterable[OptionGroup], current: Callable[[], "Options"]) -> Iterator[Item]:
    """A group with a heading has a page of its own."""

    def items(group: OptionGroup) -> Iterator[Item]:
        return current().items(group)

    for group in groups:
        if group.title is None:
            yield from items(group)
        elif any(items(group)):
            yield Page(group.title, partial(items, group))


def save_setup(table: Table) -> None:
    """A pad cannot type, so it is numbered."""
    now = table.snapshot
    names = (now.language.render(msg("Our set-up {number}", number=n)) for n in count(1))
    table.setups.save(HOST_PAD, next(name for name in names if name not in saved_setups(now)))


def night_page(table: Table) -> Page:
    def items() -> Iterator[Item]:
        setup, choose = table.snapshot.night_setup, partial(table.night.choose, HOST_PAD)
        cards = listed(setup.game.role_cards(setup.players, setup.options), "comma")
        yield Command(
            msg("Begin the night"),
            partial(table.night.begin, HOST_PAD),
            explanation=msg("From the box: {cards}.", cards=cards),
        )
        counts = {
            n: Command(verbatim(n), partial(choose, night=Numbers(n)), Then.GO_BACK)
            for n in setup.game.players
        }
        yield one_of(msg("Players"), counts, setup.players, verbatim(setup.players))
        game, box = setup.game, table.snapshot.box_for(setup)
        yield from box_page(table, setup, answered=False)
        yield from box_first(
            game,
            box,
            game.night_options,
            lambda: Options(table, table.snapshot.night_setup, choose),
        )
        yield from box_page(table, setup, answered=True)

    return Page(msg("Just the night"), items)


def one_of(
    title: Message, commands: Mapping[Any, Command], now: object, state: Message | None
) -> Page:
    at = list(commands).index(now) if now in commands else 0
    return Page(title, commands.values, state, at)


class Options:
    """Those of one setup, as they stand at this moment."""

    def __init__(self, table: Table, setup: Setup, change: Callable[[Json], object]) -> None:
        self._table = table
        self._game, self._values = setup.game, setup.options
        self._given = to_json(dict(setup.options))
        self._change = change

    def items(self, group: OptionGroup) -> Iterator[Item]:
        offered = on_offer([group], self._values, self._game.table_defaults)
        for option in (option for each in offered for option in each.options):
            now = self._values[option.name]
            if isinstance(option, Switch):
                yield from self._toggle(option, option.title, option.explanation, now, not now)
            elif isinstance(option, Several):
                yield from self._several(option, now)
            elif isinstance(option, Choice):
                yield from self._choice(option, now)

    def _choice(self, option: Choice, now: object) -> Iterator[Item]:
        commands = {
            value: Command(title, partial(self._set, option, value), Then.GO_BACK, explanation=why)
            for value, (title, why) in option.values.items()
            if self._is_playable(option, value)
        }
        if len(commands) > 1:
            yield one_of(option.title, commands, now, option.values[now][0])

    def _several(self, option: Several, now: tuple[Any, ...]) -> Iterator[Item]:
        for value, (title, why) in option.values.items():
            toggled = [each for each in now if each != value] if value in now else [*now, value]
            yield from self._toggle(option, title, why, value in now, toggled)

    def _toggle(
        self, option: Option, title: Message, why: Message, on: bool, toggled: Json
    ) -> Iterator[Item]:
        if self._is_playable(option, toggled):
            act = partial(self._set, option, toggled)
            yield Command(title, act, Then.STAY, ON if on else OFF, why)

    def _is_playable(self, option: Option, value: Json) -> bool:
        """False if it would bring in secrets that some seat has no screen for."""
        players = self._table.snapshot.evening.people
        if self._game.needs_screens(self._values) or (players and all(p.token for p in players)):
            return True
        try:
            return not self._game.needs_screens(self._read({option.name: to_json(value)}))
        except Refused:
            return True  # Choosing it will say why not.

    def _read(self, changes: Mapping[str, Json]) -> dict[str, Any]:
        return self._game.read_options({**self._given, **changes}, self._game.players[-1])

    def _set(self, option: Option, value: Json) -> None:
        self._change({option.name: to_json(value)})
