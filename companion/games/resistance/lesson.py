"""The rules in a minute, for first-timers."""

from collections.abc import Iterator

from companion.games.resistance.board import fails_needed
from companion.games.resistance.events import Lesson
from companion.games.resistance.options import SPIES, Options, Votes
from companion.games.resistance.pieces import EXPLANATIONS, titles
from companion.script import Line, capital, number

VOTING = {
    Votes.ANONYMOUS: "Everyone votes on the team in secret, and I announce the count.",
    Votes.OPEN: "Everyone votes on the team, and I announce who voted how.",
    Votes.TOKENS: "Everyone votes on the team with a token, and the leader enters the count.",
}


def teach(lesson: Lesson) -> Iterator[Line]:
    spies = SPIES[lesson.players]
    yield Line(f"You are the Resistance, but {number(spies)} of you are spies.")
    knowing = "Nobody knows who they are, not even the other spies."
    yield Line(
        knowing
        if lesson.options.blind_spies
        else "The spies know each other. Nobody else knows anyone.",
        wait=0.4,
    )
    yield Line("There are five missions. For each one, a leader chooses a team.")
    yield Line(VOTING[lesson.options.votes])
    yield Line("It takes more than half to approve. Otherwise, the next player leads.")
    yield Line("If five teams in a row are rejected, the spies win.", wait=0.4)
    yield Line("Each player on an approved team plays a secret card.")
    yield Line("The Resistance must play success. A spy may play success, or fail.")
    yield Line("I shuffle the cards. A single fail ruins the mission.")
    if fails_needed(lesson.players, mission=4) > 1:
        yield Line("Only the fourth mission takes two.")
    yield Line("Three successful missions win the game for the Resistance.")
    yield Line("Three failed missions win it for the spies.", wait=0.4)
    yield from teach_variants(lesson.options)
    yield Line("So argue, accuse, and lie if you must. Good luck.")


def teach_variants(options: Options) -> Iterator[Line]:
    if options.targeting:
        yield Line("The leader also picks the mission. The fifth needs two successes first.")
    if options.plots:
        yield Line("Leaders hand out plot cards. I will explain each one as it appears.")
    for piece in (*options.characters, *(["inquisitor"] if options.inquisitor else [])):
        yield Line(f"{capital(titles(options.avalon_names)[piece])}. {EXPLANATIONS[piece]}")
