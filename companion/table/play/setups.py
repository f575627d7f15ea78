"""Named sets of options: a game's own, and those that the table has saved."""

from msgspec import structs

from companion.games import DEFAULT_GAME
from companion.messages import listed, msg, verbatim
from companion.script import Game, NamedSetup, Refused, WrongMoment
from companion.table.change import Change
from companion.table.play.commands import Play, lasting_options
from companion.table.play.night_only import check_runs_it
from companion.table.seating.evening import Actor, Options
from companion.table.seating.names import name_key, read_name
from companion.table.seating.next_game import named_box, next_seating
from companion.table.seating.stand_ins import suited
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer

MOST_SAVED = 12
SAVED = "saved:"


class Setups:
    def __init__(self, writer: Writer, play: Play) -> None:
        self._writer = writer
        self._play = play

    def choose(self, by: Actor, name: str) -> None:
        with self._writer.change() as (now, change):
            chosen = next((each for each in offered(now) if each.name == name), None)
            if chosen is None:
                raise WrongMoment(msg("That set-up is no longer on offer."))
            self._play.prepare(by, options=chosen.options)
            change.set_evening(lesson_first=chosen.lesson)

    def choose_box(self, by: Actor, name: str) -> None:
        """For the lobby and for a night with no game. With nobody seated, anyone may say."""
        with self._writer.change() as (now, change):
            check_runs_it(now, by)
            evening, game = now.evening, DEFAULT_GAME
            boxes = {each.name: each for each in game.boxes}
            if (box := boxes.get(name)) is None:
                refusal = msg(
                    "The option {name} must be one of: {values}.",
                    name="box",
                    values=listed(boxes, "comma"),
                )
                raise Refused(refusal)
            night, options = evening.night_setup, evening.options.get(game.name)
            if night.options:
                night = structs.replace(night, options=night.options | box.options)
            options = (options or game.table_defaults) | box.options
            change.set_evening(
                box=name, options=evening.options | {game.name: options}, night_setup=night
            )

    def save(self, by: Actor, name: str) -> None:
        """The next game's options, as they stand."""
        with self._writer.for_host(by) as (now, change):
            name, saved = read_name(name), saved_setups(now)
            if name_key(name) in map(name_key, saved):
                raise Refused(msg("A set-up is already called {name}.", name=name))
            if len(saved) >= MOST_SAVED:
                raise Refused(msg("A table keeps {most} set-ups. Delete one.", most=MOST_SAVED))
            options = lasting_options(now.next_game, dict(now.next_setup.options))
            keep(change, saved | {name: options})

    def delete(self, by: Actor, name: str) -> None:
        with self._writer.for_host(by) as (now, change):
            keep(
                change, {title: each for title, each in saved_setups(now).items() if title != name}
            )


def saved_setups(now: Snapshot) -> dict[str, Options]:
    return dict(sorted(now.evening.saved_setups.get(now.evening.game, {}).items()))


def keep(change: Change, saved: dict[str, Options]) -> None:
    evening = change.now.evening
    change.set_evening(saved_setups=evening.saved_setups | {evening.game: saved})


def offered(now: Snapshot) -> list[NamedSetup]:
    """Those that fit the number of players, each with a value for every option."""
    game, players = now.next_game, now.next_setup.players
    due = next_seating(now.evening, game, needs_screens=True).evening.people
    screens = all(each.token for each in due)
    present = now.next_setup.options
    kept = {name: present[name] for name in (*game.house_rules, *game.settled_by_box)}
    own = (s._replace(options=kept | s.options) for s in game.setups(players, screens, present))
    settled = box.options if (box := named_box(now.evening, game)) else {}
    saved = (described(game, name, each | settled) for name, each in saved_setups(now).items())
    fitting = []
    for setup in (*own, *saved):
        options = game.read_options(game.table_defaults | setup.options, players)
        try:
            game.check(players, options)
        except Refused:
            continue
        fitting.append(setup._replace(options=lasting_options(game, options)))
    return suited(game, players, fitting) if game.stand_in and now.evening.stand_ins else fitting


def described(game: Game, name: str, saved: Options) -> NamedSetup:
    options = game.read_options(game.table_defaults | saved, game.players[-1])
    choices = [o.values[options[o.name]][0] for o in game.choices]
    return NamedSetup(
        SAVED + name, verbatim(name), listed(choices + game.variants(options), "comma"), saved
    )


def is_chosen(now: Snapshot, setup: NamedSetup) -> bool:
    options = lasting_options(now.next_game, dict(now.next_setup.options))
    return (setup.options, setup.lesson) == (options, now.evening.lesson_first)
