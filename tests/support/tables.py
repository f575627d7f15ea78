"""Tables in the states that tests start from."""

from companion.table.play.reminders import corrections_end
from companion.table.seating.evening import HOST_PAD
from companion.table.seating.requests import COUNTDOWN

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gita", "Hugo", "Iris", "Jon"]


class Clock:
    """Moves only when a test moves it."""

    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds


def seat(table, count=5):
    """Join that many phones. Returns their tokens; the first is the host's."""
    return [table.lobby.join(name)[1] for name in NAMES[:count]]


def answer(table, seat, value):
    """Answer a seat's open prompt, on whichever device it has."""
    now = table.snapshot
    table.play.answer(now.evening.players[seat - 1].actor, now.prompt(seat).id, value)


def answer_all(table, value):
    """Every seat that has yet to answer the open prompt gives this answer."""
    now = table.snapshot
    for seat in range(1, len(now.evening.players) + 1):
        if (prompt := now.prompt(seat)) and not prompt.answered:
            answer(table, seat, value)
    count_answers(table)


def count_answers(table):
    """If all are in, the time to change them runs out."""
    if ends := corrections_end(table.snapshot):
        table.clock.advance(max(0, ends - table.clock()))
        table.play.end_corrections()


def end_pauses(table):
    """Stand in for the narrator."""
    count_answers(table)
    while pause := table.snapshot.pause:
        table.presenter.end_pause(pause.id)


def board(table):
    return table.snapshot.view()["board"]


def propose(table):
    """The leader proposes the first seats."""
    leader = board(table)["leader"]
    answer(table, leader, list(range(1, table.snapshot.prompt(leader).count + 1)))


def check_in(table, spies=None):
    """Unless they are named, the first seats are the spies."""
    spies = spies or range(1, board(table)["spy_count"] + 1)
    for seat in board(table)["waiting_for"]:
        answer(table, seat, "spies" if seat in spies else "resistance")


def play_until(table, prompt=None, card="success"):
    """Approve every team until that prompt is open, or with none until the game is over."""
    end_pauses(table)
    while (asking := board(table)["asking"]) not in (prompt, None):
        if asking == "side":
            check_in(table)
        elif asking == "team":
            propose(table)
        else:
            answer_all(table, {"ready": "ready", "vote": "approve", "card": card}[asking])
        end_pauses(table)


def give_screen(table, name):
    """A new phone asks for that seat, and gets it. Returns its token."""
    phone = table.devices.admit()
    table.requests.claim(phone, name)
    if table.snapshot.seating.takeover:
        table.clock.advance(COUNTDOWN)
        table.requests.follow_takeover()
    else:
        table.requests.settle_claim(
            HOST_PAD, table.snapshot.seating.claims[-1].number, granted=True
        )
    return phone


def reject_five_teams(table):
    play_until(table, "team")
    while table.snapshot.in_game:
        propose(table)
        end_pauses(table)
        answer_all(table, "reject")
        end_pauses(table)


def win_as_spies(table):
    """Five teams are rejected in a game with dealt roles, which is unmasked. Returns the spies."""
    reject_five_teams(table)
    table.unmasking.unmask(HOST_PAD)
    end_pauses(table)
    now = table.snapshot
    return [now.names[seat - 1] for seat in list(now.playing.debrief.spies)]
