"""What the table says of its regulars."""

from collections.abc import Iterator

from companion.games.resistance.pieces import Side
from companion.messages import Message, listed, msg, plural, verbatim, who
from companion.table.play.standings import Standing, Standings
from companion.table.seating.names import name_key
from companion.table.snapshot import Snapshot

LONG_STREAK = 3


def opening_line(now: Snapshot) -> Message | None:
    """For the first game of a later evening. Evenings take turns among the lines that are true."""
    lines = list(memories(now.past.standings, now.evening.names))
    return lines[now.evening.number % len(lines)] if lines else None


def memories(standings: Standings, names: tuple[str, ...]) -> Iterator[Message]:
    seats = {name_key(name): seat for seat, name in enumerate(names, 1)}
    streaks = {name: each.streak for name, each in standings.of(names).items()}
    if (longest := max(streaks.values(), default=0)) >= LONG_STREAK:
        yield plural(
            "Welcome back. {name} has won {count:words} game in a row.",
            "Welcome back. {name} has won {count:words} games in a row.",
            longest,
            name=who(seats[name_key(max(streaks, key=streaks.__getitem__))]),
        )
    if (pair := standings.best_spies) and seats.keys() >= set(map(name_key, pair.names)):
        yield plural(
            "Welcome back. As spies together, with {count:words} win: {names}.",
            "Welcome back. As spies together, with {count:words} wins: {names}.",
            pair.wins.won,
            avalon=(
                "Welcome back. As partners in Evil, with {count:words} win: {names}.",
                "Welcome back. As partners in Evil, with {count:words} wins: {names}.",
            ),
            names=listed(who(seats[name_key(name)]) for name in pair.names),
        )
    if standings.last_winner == Side.SPIES:
        yield msg(
            "Welcome back. Last time, the spies had the final word.",
            avalon="Welcome back. Last time, Evil had the final word.",
        )
    elif standings.last_winner == Side.RESISTANCE:
        yield msg("Welcome back. Last time, the Resistance had the final word.")


def tonights_score(standings: Standings) -> Message | None:
    if not standings.tonight:
        return None
    loyal, spies = (standings.tonight.get(side, 0) for side in Side)
    if alone := sum(standings.tonight.values()) - loyal - spies:
        return msg(
            "Tonight: Resistance {loyal}, spies {spies}, lone winners {alone}.",
            avalon="Tonight: Good {loyal}, Evil {spies}, lone winners {alone}.",
            loyal=loyal,
            spies=spies,
            alone=alone,
        )
    return msg(
        "Tonight: Resistance {loyal}, spies {spies}.",
        avalon="Tonight: Good {loyal}, Evil {spies}.",
        loyal=loyal,
        spies=spies,
    )


def best_spies(standings: Standings) -> Message | None:
    if not (pair := standings.best_spies):
        return None
    return msg(
        "Best pair of spies: {names}, who won {won} of {played}.",
        names=listed(map(verbatim, pair.names)),
        **pair.wins._asdict(),
    )


def rates(standing: Standing) -> list[Message]:
    """A few short labels."""
    loyal, spy, streak = standing.loyal.percent, standing.spy.percent, standing.streak
    won, early = standing.overall.won, loyal is None and spy is None
    return [
        *([plural("{count} win", "{count} wins", won)] if early and won > streak else []),
        *([] if loyal is None else [msg("Loyal {percent}%", percent=loyal)]),
        *([] if spy is None else [msg("Spy {percent}%", percent=spy)]),
        *([plural("{count} win in a row", "{count} wins in a row", streak)] if streak else []),
    ]


def career(standing: Standing) -> list[Message]:
    """The same, with the rating and the achievements."""
    rated = [] if standing.rating is None else [msg("Rating {rating}", rating=standing.rating)]
    return [*rated, *rates(standing), *(each.title for each in standing.achievements)]
