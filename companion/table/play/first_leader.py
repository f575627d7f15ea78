"""Who leads first, where a house rule makes it depend on the evening's last game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.games.resistance.events import TeamProposed
from companion.games.resistance.house_rules import FIRST_LEAD, FirstLead
from companion.match.chance import Chance
from companion.match.referee import Setup
from companion.messages import Seat
from companion.table.change import Change
from companion.table.seating.names import name_key


def with_first_leader(change: Change, setup: Setup, new_chance: Callable[[], Chance]) -> Setup:
    """The host's own choice wins. With nobody to whom the rule applies, the game rolls for it."""
    rule = setup.options.get(FIRST_LEAD.name, FirstLead.RANDOM)
    if rule == FirstLead.RANDOM or setup.options["first_leader"]:
        return setup
    if not (seats := candidates(change, setup, rule)):
        return setup
    leader = (
        new_chance().stream(f"first leader after {change.now.past.last_finished}").choice(seats)
    )
    return replace(setup, options=setup.options | {"first_leader": leader})


def candidates(change: Change, setup: Setup, rule: FirstLead) -> list[Seat]:
    """Winners and losers are read from the scores, so a sealed game gives away nothing more."""
    archive, evening = change.journal.archive, change.now.evening
    seats = {name_key(name): seat for seat, name in enumerate(evening.names, 1)}
    entry = archive.last_finished(but=None)
    if not entry or entry.game != setup.game.name:
        return []
    (result,) = archive.tallies.results(entry.game, evening.number, None, most=1)
    if not result.tonight:
        return []
    if rule == FirstLead.NEXT:
        led = next(e.leader for e in archive.record(entry).events if isinstance(e, TeamProposed))
        return next_round([seats.get(name_key(name)) for name in entry.names], led, setup.players)
    chosen = {name_key(n) for n, won in result.won.items() if won == (rule == FirstLead.WINNER)}
    return [seat for key, seat in seats.items() if key in chosen]


def next_round(moved_to: Sequence[Seat | None], led: Seat, players: int) -> list[Seat]:
    """After last game's first leader or, if they are out, the next of that table who is in."""
    if seat := moved_to[led - 1]:
        return [seat % players + 1]
    return [seat for seat in (*moved_to[led:], *moved_to[:led]) if seat][:1]
