"""The texts that a table has written for a game, such as its own boards."""

from companion.games import find_game
from companion.messages import msg
from companion.script import Document, Game, Refused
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

    def keep(self, by: Actor, game: str, text: str, replace: bool = False) -> None:
        """It is also chosen for the next game. Only `replace` overwrites another of its name."""
        with self._writer.for_host(by) as (now, change):
            found, evening = find_game(game), now.evening
            option = document_of(found)
            tidied = option.read(text, found.players[0])
            if tidied != option.shipped:
                kept = evening.custom_boards.get(found.name, {})
                check_room(kept, tidied, option, replace)
                kept = {**kept, name_of(tidied): tidied}
                change.set_evening(custom_boards={**evening.custom_boards, found.name: kept})
            if now.in_game:
                chosen = {**evening.options.get(found.name, {}), option.name: tidied}
                change.set_evening(options={**evening.options, found.name: chosen})
            else:
                self._play.prepare(by, found.name, {option.name: tidied})

    def discard(self, by: Actor, game: str, name: str) -> None:
        with self._writer.for_host(by) as (now, change):
            found, evening = find_game(game), now.evening
            kept = {
                at: text
                for at, text in evening.custom_boards.get(found.name, {}).items()
                if at != name
            }
            chosen = dict(evening.options.get(found.name, {}))
            if name_of(chosen.get(document_of(found).name, "")) == name:
                chosen.pop(document_of(found).name, None)
            change.set_evening(
                custom_boards={**evening.custom_boards, found.name: kept},
                options={**evening.options, found.name: chosen},
            )


def check_room(kept: dict[str, str], text: str, option: Document, replace: bool) -> None:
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
