"""Any game, played at random at a real table."""

from tests.support.records import MOST_PROMPTS, any_answer
from tests.support.tables import answer, end_pauses


def answer_one(table, dice):
    """From a fresh snapshot, since one seat's answer may settle another's prompt."""
    end_pauses(table)
    now = table.snapshot
    prompts = {seat: now.prompt(seat) for seat in range(1, len(now.evening.players) + 1)}
    if due := [seat for seat, prompt in prompts.items() if prompt and not prompt.answered]:
        seat = dice.choice(due)
        answer(table, seat, any_answer(prompts[seat], dice))


def play_to_the_end(table, dice):
    for _ in range(MOST_PROMPTS):
        if not table.snapshot.in_game:
            return
        answer_one(table, dice)
    raise AssertionError("The game does not end.")
