"""Playing any game at a table, a move at a time."""

from companion.script import to_json
from tests.support.records import any_answer
from tests.support.tables import seat


def begin(table, setup):
    """Returns the host's token."""
    host, *_ = seat(table, setup.players)
    table.play.start(host, setup.game.name, to_json(setup.options))
    return host


def next_move(table, dice):
    """A device, its prompt's id and an answer, from the table as it now stands."""
    now = table.snapshot
    asked = [(player, now.prompt(at)) for at, player in enumerate(now.evening.players, 1)]
    player, prompt = dice.choice(
        [(p, prompt) for p, prompt in asked if prompt and not prompt.answered]
    )
    return player.actor, prompt.id, any_answer(prompt, dice)


def play_on(table, dice, moves=10_000):
    for _ in range(moves):
        if not table.snapshot.in_game:
            return
        table.play.answer(*next_move(table, dice))


def views(table):
    now = table.snapshot
    return [now.view(at) for at in (None, *range(1, len(now.evening.players) + 1))]
