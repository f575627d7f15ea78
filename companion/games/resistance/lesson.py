"""The rules in a minute, for first-timers."""

from collections.abc import Iterator

from companion.games.resistance.board import fails_needed
from companion.games.resistance.options import SPIES, Options, Votes
from companion.games.resistance.pieces import Side
from companion.games.resistance.sights import who_sees_whom
from companion.script import Line, Term, msg

VOTING = {
    Votes.ANONYMOUS: msg("Everyone votes on the team in secret, and I announce the count."),
    Votes.OPEN: msg("Everyone votes on the team, and I announce who voted how."),
    Votes.TOKENS: msg("Everyone votes on the team with a token, and the leader enters the count."),
}


def teach(players: int, options: Options) -> Iterator[Line]:
    spies = SPIES[players]
    yield Line(msg("You are the Resistance, but {spies:words} of you are spies.", spies=spies))
    if any(Side.SPIES in sight.looking for sight in who_sees_whom(options)):
        yield Line(msg("The spies know each other. Nobody else knows anyone."), wait=0.4)
    else:
        yield Line(msg("Nobody knows who they are, not even the other spies."), wait=0.4)
    yield Line(msg("There are five missions. For each one, a leader chooses a team."))
    yield Line(VOTING[options.votes])
    yield Line(msg("It takes more than half to approve. Otherwise, the next player leads."))
    yield Line(msg("If five teams in a row are rejected, the spies win."), wait=0.4)
    yield Line(msg("Each player on an approved team plays a secret card."))
    yield Line(msg("The Resistance must play success. A spy may play success, or fail."))
    yield Line(msg("I shuffle the cards. A single fail ruins the mission."))
    if fails_needed(players, mission=4) > 1:
        yield Line(msg("Only the fourth mission takes two."))
    yield Line(msg("Three successful missions win the game for the Resistance."))
    yield Line(msg("Three failed missions win it for the spies."), wait=0.4)
    yield from (explain(options.terms[character]) for character in options.characters)
    for module in options.in_play:
        yield from module.lesson(options)
    yield Line(msg("So argue, accuse, and lie if you must. Good luck."))


def explain(term: Term) -> Line:
    return Line(msg("{title:capital}. {rule}", title=term.phrase, rule=term.explanation))
