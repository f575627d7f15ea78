"""Playing any game at a table, a random move at a time."""

from companion.script import to_json
from tests.support.records import MOST_PROMPTS, any_answer
from tests.support.tables import end_pauses, seat


def begin(table, setup):
    """Returns the host's token."""
    host, *_ = seat(table, setup.players)
    table.play.start(host, setup.game.name, to_json(setup.options))
    return host


def moves_due(table):
    """Each device that is still to answer, with its prompt, from the table as it now stands."""
    now = table.snapshot
    asked = [(player.actor, now.prompt(at)) for at, player in enumerate(now.evening.players, 1)]
    return [(actor, prompt) for actor, prompt in asked if prompt and not prompt.answered]


def next_move(table, dice):
    """A device, its prompt's id and an answer."""
    actor, prompt = dice.choice(moves_due(table))
    return actor, prompt.id, any_answer(prompt, dice)


def play_on(table, dice, moves=10_000):
    for _ in range(moves):
        if not table.snapshot.in_game:
            return
        table.play.answer(*next_move(table, dice))


def answer_one(table, dice):
    """Sit out any pause, then answer if anyone is asked."""
    end_pauses(table)
    if moves_due(table):
        table.play.answer(*next_move(table, dice))


def play_to_the_end(table, dice):
    for _ in range(MOST_PROMPTS):
        if not table.snapshot.in_game:
            return
        answer_one(table, dice)
    raise AssertionError("The game does not end.")


def views(table):
    now = table.snapshot
    return [now.view(at) for at in (None, *range(1, len(now.evening.players) + 1))]
