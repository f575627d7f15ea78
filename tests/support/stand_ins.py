"""Tables at which stand-ins play, by a clock that the test moves."""

from tests.support.tables import NAMES, answer, seat

PLAIN = {"ready": "ready", "vote": "approve", "card": "success"}


def begin(table, people=4, stand_ins=1, **options):
    """Returns the people's tokens by name."""
    tokens = seat(table, people)
    table.stand_ins.choose(tokens[0], stand_ins)
    table.play.start(tokens[0], "resistance", {"roles": "dealt", "first_leader": 1} | options)
    return dict(zip(NAMES, tokens, strict=False))


def tick(table):
    """Ends a pause, or does what next falls due. False if nothing ever will."""
    before = table.snapshot
    if before.pause:
        table.presenter.end_pause(before.pause.id)
        return True
    wait = table.tick()
    if table.snapshot is before and wait is not None:
        table.clock.advance(max(wait, 0) + 1e-6)
        table.tick()
    return wait is not None or table.snapshot is not before


def people_asked(table):
    now = table.snapshot
    seats = (at for at, player in enumerate(now.evening.players, 1) if not player.stand_in)
    return [at for at in seats if (prompt := now.prompt(at)) and not prompt.answered]


def plainly(prompt):
    return prompt.options[: prompt.count] if prompt.count else PLAIN.get(prompt.name, 1)


def play_on(table, until=lambda now: False, choose=plainly):
    """People answer at once, and stand-ins in their own time."""
    for _ in range(2000):
        now = table.snapshot
        if until(now) or not now.in_game:
            return
        if asked := people_asked(table):
            answer(table, asked[0], choose(now.prompt(asked[0])))
        else:
            assert tick(table), "The game has stalled."
    raise AssertionError("The game does not end.")


def asking(name):
    return lambda now: now.playing.scene.play.asking == name


def stand_in_leads(now):
    return now.draft is not None and bool(now.evening.player(now.draft.chooser).stand_in)
