"""What the narrator has noticed. It goes by public facts alone, and takes no side."""

from collections.abc import Iterator

from companion.games.resistance.board import MAX_REJECTIONS, Tally
from companion.games.resistance.events import Situation, TeamProposed
from companion.messages import msg
from companion.moments.lines import Line, colour

DECIDER = colour(
    msg("This one decides it."),
    msg("There is no sixth mission."),
    msg("Everything comes down to this."),
    msg("Whatever you have been saving, spend it now."),
)
MATCH_POINT = colour(
    msg("This could be the last mission."),
    msg("Choose as if it mattered."),
    msg("There is no room left for mistakes."),
    msg("I would think carefully about this one."),
    msg("The end may be very near."),
    msg("Nobody leave the room."),
)
FIFTH_TEAM = colour(
    msg("No pressure."),
    msg("You have run out of arguments."),
    msg("Perhaps it is time to agree on something."),
    msg("You do like to live dangerously."),
)
THIRD_REJECTION = colour(
    msg("Trust is in short supply."),
    msg("At this rate, we will be here all night."),
    msg("The enemy is getting bored.", avalon="The dragon is getting bored."),
    msg("I have seen happier families."),
)
LEADER_STAYS_HOME = colour(
    msg("The leader is staying at home."),
    msg("Our leader prefers to watch."),
    msg("The leader has other plans tonight."),
    msg("Someone has to mind the office.", avalon="Someone has to mind the castle."),
    msg("The leader will be there in spirit."),
    msg("That is called leading from behind."),
)
ALL_IN_FAVOUR = colour(
    msg("How very friendly."),
    msg("I will make a note of the date."),
    msg("Such harmony."),
    msg("That almost never happens."),
    msg("One big happy family."),
)
ALL_AGAINST = colour(
    msg("Not even the leader wanted it."),
    msg("At least you agree on something."),
    msg("Let us never speak of it again."),
)
CLOSE_VOTE = colour(
    msg("That was close."),
    msg("One vote would have changed it."),
    msg("There was nothing in it."),
    msg("The room is divided."),
    msg("Every vote counted there."),
)


def on_the_score(now: Situation) -> Iterator[Line]:
    match now.score:
        case 2, 2:
            yield Line(msg("Two missions each."))
            yield DECIDER
        case 2, _:
            yield Line(msg("The Resistance needs one more."))
            yield MATCH_POINT
        case _, 2:
            yield Line(msg("The spies need one more.", avalon="Evil needs one more."))
            yield MATCH_POINT
        case 1, 1:
            yield Line(msg("One mission each."), flourish=True)
        case 1, 0:
            yield Line(msg("The Resistance is ahead by one."), flourish=True)
        case 0, 1:
            yield Line(
                msg("The spies are ahead by one.", avalon="Evil is ahead by one."), flourish=True
            )


def on_the_rejections(now: Situation) -> Iterator[Line]:
    if now.last_try:
        yield FIFTH_TEAM
    elif now.rejections == MAX_REJECTIONS - 2:
        yield THIRD_REJECTION


def on_the_team(proposed: TeamProposed) -> Iterator[Line]:
    if proposed.leader not in proposed.team:
        yield LEADER_STAYS_HOME


def on_the_vote(tally: Tally) -> Iterator[Line]:
    if not tally.reject:
        yield ALL_IN_FAVOUR
    elif not tally.approve:
        yield ALL_AGAINST
    elif tally.approve - tally.reject in (-1, 0, 1):
        yield CLOSE_VOTE
