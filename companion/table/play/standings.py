"""How a table's regulars stand at The Resistance. Only games whose sides are known count."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations, takewhile
from typing import NamedTuple

from msgspec import Struct

from companion.games.resistance.pieces import Side
from companion.script.debrief import Marking
from companion.table.play.cards import Cards
from companion.table.play.ratings import ACHIEVEMENTS, Achievement, Played, rating
from companion.table.seating.names import name_key

FEWEST_FOR_A_PAIR = 2
FEWEST_FOR_A_STREAK = 2
FEWEST_FOR_A_PERCENTAGE = 10
SIDES = tuple(Side)


class Result(NamedTuple):
    tonight: bool
    winner: str
    won: Mapping[str, bool]
    """By each player's name. Empty while the sides are unknown."""
    players: int

    def side_of(self, name: str) -> Side | None:
        if self.winner not in SIDES:
            return None
        return Side.SPIES if (self.winner == Side.SPIES) == self.won[name] else Side.RESISTANCE


class Wins(NamedTuple):
    won: int
    played: int

    @classmethod
    def of(cls, games: Iterable[bool]) -> "Wins":
        won = list(games)
        return cls(sum(won), len(won))

    @property
    def percent(self) -> int | None:
        """None until there are enough games for it to mean something."""
        enough = self.played >= FEWEST_FOR_A_PERCENTAGE
        return round(100 * self.won / self.played) if enough else None


class Standing(NamedTuple):
    overall: Wins
    loyal: Wins
    spy: Wins
    streak: int
    """Wins in a row, up to their latest game, if there are enough to speak of."""
    rating: int | None
    achievements: tuple[Achievement, ...]


class Pair(NamedTuple):
    names: tuple[str, str]
    wins: Wins


class Standings(Struct, frozen=True):
    tonight: Mapping[str, int] = {}
    """Games won by each side."""
    players: Mapping[str, Standing] = {}
    """Most wins first."""
    best_spies: Pair | None = None
    last_winner: str | None = None

    def of(self, names: Iterable[str]) -> dict[str, Standing]:
        """Under those spellings, for as many of them as have one."""
        wanted = {name_key(name): name for name in names}
        found = ((wanted.get(name_key(name)), each) for name, each in self.players.items())
        return {name: each for name, each in found if name}


def standings(results: Sequence[Result]) -> Standings:
    """From the newest game back."""
    games: dict[str, list[Played]] = {}
    pairs: dict[tuple[str, str], list[bool]] = {}
    for result in results:
        sides = {name: result.side_of(name) for name in result.won}
        for name, won in result.won.items():
            games.setdefault(name, []).append(Played(sides[name], won, result.players))
        spies = sorted(name for name in sides if sides[name] is Side.SPIES)
        for pair in combinations(spies, 2):
            pairs.setdefault(pair, []).append(result.winner == Side.SPIES)
    players = {name: standing(played) for name, played in sorted(games.items())}
    proven = [Pair(n, Wins.of(won)) for n, won in pairs.items() if sum(won) >= FEWEST_FOR_A_PAIR]
    return Standings(
        tonight=Counter(result.winner for result in results if result.tonight),
        players=dict(sorted(players.items(), key=lambda each: -each[1].overall.won)),
        best_spies=max(proven, key=lambda pair: (pair.wins.won, -pair.wins.played), default=None),
        last_winner=results[0].winner if results else None,
    )


def standing(games: Sequence[Played]) -> Standing:
    streak = len(list(takewhile(lambda game: game.won, games)))
    return Standing(
        overall=Wins.of(won for _, won, _ in games),
        loyal=Wins.of(won for side, won, _ in games if side is Side.RESISTANCE),
        spy=Wins.of(won for side, won, _ in games if side is Side.SPIES),
        streak=streak if streak >= FEWEST_FOR_A_STREAK else 0,
        rating=rating(games),
        achievements=tuple(each for each in ACHIEVEMENTS if each.earned(games)),
    )


class Past(Struct, frozen=True, dict=True):
    """The scores and names from past games that a snapshot carries."""

    last_finished: int | None = None
    """The number of the latest game that the table has seen end."""
    last_unsealed: bool = False
    last_marking: Marking | None = None
    """If its roles came from the box."""
    results: tuple[Result, ...] = ()
    """Of the latest games of The Resistance, newest first."""
    known_names: tuple[str, ...] = ()
    """Of everyone who has played here, latest first."""
    cards: Cards | None = None
    """Of the last finished game, once it is open."""

    @cached_property
    def standings(self) -> Standings:
        """Worked out by whoever first reads them, so that no answer waits for it.

        Ratings and achievements are for every game: take those from `of_all_time`.
        """
        return standings(self.results)

    def of_all_time(self, read: Callable[[], Standings]) -> Standings:
        """Read once, since any change to the scores makes a new `Past`."""
        if not self._all_time:
            self._all_time.append(read())
        return self._all_time[0]

    @cached_property
    def _all_time(self) -> list[Standings]:
        return []
