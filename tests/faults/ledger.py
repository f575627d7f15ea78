"""What the people at a table meant and did, kept apart from the companion, to check it against."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Game:
    evening: int
    date: int
    dated: bool
    names: list[str]
    """Everyone's real name, whatever their seat was called."""
    spies: set[int]
    earlier: dict[int, list[str]] = field(default_factory=dict)
    tallies: list[tuple[int, int]] = field(default_factory=list)
    fails: list[int] = field(default_factory=list)
    suspects: dict[int, set[int]] = field(default_factory=dict)
    winner: str | None = None
    _rejections: int = 0
    _sabotaged: int = 0

    def vote(self, votes):
        approve = list(votes).count("approve")
        self.tallies.append((approve, len(self.names) - approve))
        self._rejections = 0 if 2 * approve > len(self.names) else self._rejections + 1
        if self._rejections == 5:
            self.winner = "spies"

    def mission(self, cards):
        self.fails.append(list(cards).count("fail"))
        self._rejections = 0
        takes_two = len(self.fails) == 4 and len(self.names) >= 7
        self._sabotaged += self.fails[-1] > takes_two
        if self._sabotaged == 3:
            self.winner = "spies"
        elif len(self.fails) - self._sabotaged == 3:
            self.winner = "resistance"

    def check_play(self, events):
        counted = [each["tally"] for each in events if each["event"] == "vote_counted"]
        assert [(each["approve"], each["reject"]) for each in counted] == self.tallies, "tallies"
        fails = [each["fails"] for each in events if each["event"] == "mission_ended"]
        assert fails == self.fails, "Fails"

    def check_export(self, exported):
        self.check_play(exported["events"])
        assert exported["outcome"]["winner"] == self.winner, "winner"
        assert exported["names"] == self.names, "names"
        assert "approved_by" not in str(exported), "anonymous votes"
        handovers = {each["seat"]: each["from"] for each in exported["handovers"]}
        assert handovers == self.earlier, "hand-overs"
        assert exported["dated"] == self.dated, "dates"
        assert not self.dated or abs(exported["started"] - self.date) < 2, "dates"


def scores(games):
    """By name: played and won."""
    played, won = Counter(), Counter()
    for game in games:
        for seat, name in enumerate(game.names, 1):
            played[name] += 1
            won[name] += (seat in game.spies) == (game.winner == "spies")
    return {name: (played[name], won[name]) for name in played}
