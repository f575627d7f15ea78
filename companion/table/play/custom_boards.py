"""The texts that a table has written for a game, such as its own boards."""

from companion.games import find_game
from companion.messages import msg
from companion.script import Document, Facts, Game, Refused
from companion.table.play.commands import Play
from companion.table.seating.evening import Actor
from companion.table.writer import Writer

MOST_TEXTS = 20


def name_of(text: str) -> str:
    return text.partition("\n")[0]


class CustomBoards:
    def __init__(self, writer: Writer, play: Play) -> None:
        self._writer = writer
        self._play = play

    def keep(self, by: Actor, game_name: object, text: object, replace: bool = False) -> None:
        """It is also chosen for the next game. Only `replace` overwrites another of its name."""
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            game, evening = find_game(game_name), now.evening
            option = document_of(game)
            tidied = option.read(text, game.players[0])
            if tidied != option.shipped:
                kept = evening.custom_boards.get(game.name, {})
                check_room(kept, tidied, option, replace)
                kept = {**kept, name_of(tidied): tidied}
                change.set_evening(custom_boards={**evening.custom_boards, game.name: kept})
            if now.in_game:
                chosen = {**evening.options.get(game.name, {}), option.name: tidied}
                change.set_evening(options={**evening.options, game.name: chosen})
            else:
                self._play.prepare(by, game.name, {option.name: tidied})

    def discard(self, by: Actor, game_name: object, name: object) -> None:
        with self._writer.change() as (now, change):
            now.evening.check_host(by)
            game, evening = find_game(game_name), now.evening
            kept = {
                at: text
                for at, text in evening.custom_boards.get(game.name, {}).items()
                if at != name
            }
            chosen = dict(evening.options.get(game.name, {}))
            if name_of(chosen.get(document_of(game).name, "")) == name:
                chosen.pop(document_of(game).name, None)
            change.set_evening(
                custom_boards={**evening.custom_boards, game.name: kept},
                options={**evening.options, game.name: chosen},
            )


def check_room(kept: Facts, text: str, option: Document, replace: bool) -> None:
    name = name_of(text)
    if name == name_of(option.shipped):
        raise Refused(msg("{board} comes with the game: give yours another name.", board=name))
    if kept.get(name, text) != text and not replace:
        raise Refused(msg("There is already a board called {board}.", board=name))
    if name not in kept and len(kept) >= MOST_TEXTS:
        raise Refused(msg("There is room for {most}: delete one first.", most=MOST_TEXTS))


def document_of(game: Game) -> Document:
    for option in game.options:
        if isinstance(option, Document):
            return option
    raise Refused(msg("{game} has no boards to keep.", game=game.title))
