"""Recorded games played to their end at a table, with made-up suspects and claims."""

import random
from contextlib import closing, contextmanager
from unittest.mock import patch

from companion.script import Claim
from companion.table import Table
from companion.table.preferences import Pace
from tests.support.matches import loaded
from tests.support.recorded_games import first_leader, moves_of
from tests.support.server import CODE
from tests.support.tables import Clock, answer, count_answers, end_pauses, seat


def seats_of(game):
    return range(1, game["players"] + 1)


def marks_for(game):
    """About two players in three mark somebody, and are right more often than by chance."""
    dice, marks = random.Random(game["id"]), {}
    for marker in seats_of(game):
        others = [each for each in seats_of(game) if each != marker]
        marked = {s for s in others if dice.random() < (0.6 if s in game["spies"] else 0.15)}
        if marked and dice.random() < 0.7:
            marks[marker] = frozenset(marked)
    return marks


def deal_of(game, characters):
    held = {at: role for role, at in game["characters"].items() if characters}
    return [held.get(at, "spies" if at in game["spies"] else "resistance") for at in seats_of(game)]


@contextmanager
def table_of(game, folder, characters=False, pace=Pace.QUICK, **options):
    """A seated table that will deal that game's roles, and the options to start it with."""
    deal = deal_of(game, characters)
    chance, options = loaded(game["players"], deal, first_leader=first_leader(game), **options)
    with (
        patch("companion.table.Chance", lambda seed: chance),
        closing(Table(folder, code=CODE, pace=pace, clock=Clock())) as table,
    ):
        seat(table, game["players"])
        yield table, options


def replay(table, game, options, listen=end_pauses):
    """Yields after the last answer to each question, with its name, for the caller to listen."""
    table.play.start(table.snapshot.evening.host, "resistance", options)
    listen(table)
    for at, value in moves_of(game):
        asked, playing = table.snapshot.prompt(at).name, table.snapshot.playing
        answer(table, at, value)
        if playing.progress.answers_in + 1 == playing.progress.answers_due:
            yield asked
            count_answers(table)
            listen(table)
    if table.snapshot.in_game:
        assassin = table.snapshot.playing.scene.disguised_seat
        token = table.snapshot.evening.player(assassin).token
        table.play.answer(token, table.snapshot.screen_prompt(token).id, game["named"] or 1)
        listen(table)


def add_talk(table, game, claims=False):
    """The marks, and with `claims` a spy and the Commander who both claim that character."""
    with table._writer.change() as (now, change):
        talk, number = change.journal.archive.talk, now.playing.setup.number
        for marker, marked in marks_for(game).items():
            talk.mark(number, marker, marked)
        for claimant in (game["spies"][0], game["characters"]["commander"]) if claims else ():
            talk.add_claim(number, Claim(claimant, None, "commander", 3))
