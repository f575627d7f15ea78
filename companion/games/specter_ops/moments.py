"""Each event of Specter Ops, as it is said and recorded: above all, what to put on the board."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from companion.games.specter_ops import events
from companion.games.specter_ops.board import LAST_ROUND, OBJECTIVES_TO_ESCAPE, TRAITOR_PLAYERS
from companion.games.specter_ops.grid import Space
from companion.games.specter_ops.pieces import TITLES, Card, Hunter
from companion.messages import Message, Seat, listed, msg, plural, sentences, who
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment
from companion.script import Event

Spelling = Callable[[Space], str]

HUNTERS_ACTS = events.Moved, events.Drove, events.Sensed, events.Foreseen, events.TraitorRevealed
NOTHING_SEEN = msg("Nothing was seen.")
TRAITOR_WINS = msg("The traitor wins too.")
ENDINGS = {
    "escape": msg("The agent has escaped."),
    "hit_points": msg("An agent is down."),
    "time": msg("Time has run out."),
}
VICTORIES = {
    "agent": msg("The game is over, and the agent wins."),
    "hunters": msg("The game is over, and the hunters win."),
}
WATCHES = {
    "north": msg("The Gun watches the north."),
    "east": msg("The Gun watches the east."),
    "south": msg("The Gun watches the south."),
    "west": msg("The Gun watches the west."),
}
AGENT_SENSED = {
    None: msg("The sensor shows no movement."),
    "here": msg("The sensor shows movement at the vehicle."),
    "north": msg("The sensor shows movement to the north."),
    "north-east": msg("The sensor shows movement to the north-east."),
    "east": msg("The sensor shows movement to the east."),
    "south-east": msg("The sensor shows movement to the south-east."),
    "south": msg("The sensor shows movement to the south."),
    "south-west": msg("The sensor shows movement to the south-west."),
    "west": msg("The sensor shows movement to the west."),
    "north-west": msg("The sensor shows movement to the north-west."),
}
TRAITOR_SENSED = {
    None: msg("For the traitor, the sensor shows no movement."),
    "here": msg("For the traitor, the sensor shows movement at the vehicle."),
    "north": msg("For the traitor, the sensor shows movement to the north."),
    "north-east": msg("For the traitor, the sensor shows movement to the north-east."),
    "east": msg("For the traitor, the sensor shows movement to the east."),
    "south-east": msg("For the traitor, the sensor shows movement to the south-east."),
    "south": msg("For the traitor, the sensor shows movement to the south."),
    "south-west": msg("For the traitor, the sensor shows movement to the south-west."),
    "west": msg("For the traitor, the sensor shows movement to the west."),
    "north-west": msg("For the traitor, the sensor shows movement to the north-west."),
}


def at(space: Space) -> str:
    """A space with its letter and number apart, so that the voice reads them separately."""
    return f"{space[0]} {space[1:]}"


def describe(event: Event, options: Mapping[str, Any]) -> Moment:
    return Moment(lines=(*prompting(event), *report(event, at)), record=record_of(event))


def record_of(event: Event) -> Message | None:
    said = [line.text for line in report(event, str)]
    return sentences(*said) if said else None


def report(event: Event, at: Spelling) -> tuple[Line, ...]:
    return *of_the_agent(event, at), *of_sightings(event, at), *of_the_hunters(event, at)


def prompting(event: Event) -> Iterator[Line]:
    """The lines that are spoken for an event, but are not written in the history."""
    match event:
        case events.Lesson(players):
            yield from teach(players)
        case events.GameBegan(agent, vehicle, objectives):
            yield Line(
                msg(
                    "{name} is the agent. Put the vehicle on {space}.",
                    name=who(agent),
                    space=at(vehicle),
                )
            )
            if objectives:
                yield Line(
                    msg("The objectives are at {spaces}.", spaces=listed(map(at, objectives)))
                )
        case events.Asked("allegiance"):
            yield Line(msg("One hunter is a traitor. Hunters, look at your screens, in secret."))
        case events.Asked(prompt, asked) if asked is not None:
            yield Line(question(prompt, asked))
        case events.HunterChosen(seat, hunter):
            yield Line(
                msg("{name} will play as the {hunter}.", name=who(seat), hunter=TITLES[hunter])
            )
        case events.RoundBegan(begun) if begun == LAST_ROUND:
            yield Line(msg("This is the last round."))
        case events.RoundBegan(begun):
            yield Line(msg("Round {number:words}.", number=begun))
        case events.HuntersUp():
            yield Line(msg("It is the hunters' turn."), also=(msg("Hunters, go ahead."),))
        case events.GameEnded(winner, reason):
            yield Line(ENDINGS[reason])
            yield Line(VICTORIES[winner], sound=Sound.VICTORY)
        case events.TraitorWon():
            yield Line(TRAITOR_WINS)


def question(prompt: str, asked: Seat | Hunter) -> Message:
    name = who(asked) if isinstance(asked, int) else TITLES[asked]
    return {
        "hunter": msg("{name}, choose a hunter.", name=name),
        "character": msg("{name}, choose your agent and equipment, in secret.", name=name),
        "equipment": msg("{name}, choose your equipment, in secret.", name=name),
        "move": msg("{name}, make your move.", name=name),
        "parry": msg("{name}, you are under attack.", name=name),
        "die": msg("{name}, please roll a die.", name=name),
        "die_again": msg("{name}, that is a six. Roll again.", name=name),
        "second_die": msg("{name}, roll your second die.", name=name),
        "act": msg("{name}, what do you do?", name=name),
        "watch": msg("{name}, will you watch one direction?", name=name),
    }[prompt]


def of_the_agent(event: Event, at: Spelling) -> Iterator[Line]:
    match event:
        case events.ObjectiveDone(space, done):
            complete = msg("The objective at {space} is complete.", space=at(space))
            yield Line(complete, sound=Sound.WARNING)
            if done == OBJECTIVES_TO_ESCAPE:
                yield Line(msg("The agent can now escape."))
        case events.Warned():
            yield Line(msg("The Prophet has a warning. An objective is about to fall."))
        case events.CardUsed(None):
            yield Line(msg("A card has been used."))
        case events.CardUsed(Card() as card, str() as space):
            thrown = msg("A {card} lands at {space}.", card=TITLES[card], space=at(space))
            yield Line(thrown, sound=Sound.CARD)
        case events.CardUsed(Card() as card):
            yield Line(msg("The {card} card is played.", card=TITLES[card]), sound=Sound.CARD)
        case events.Blinded(hunter):
            yield Line(msg("The {hunter} is blinded.", hunter=TITLES[hunter]))
        case events.Stunned(hunter):
            yield Line(msg("The {hunter} is stunned.", hunter=TITLES[hunter]))
        case events.SmokeCleared(space):
            yield Line(msg("The smoke has cleared from {space}.", space=at(space)))
        case events.Unmasked(character):
            yield Line(msg("The agent is {character}.", character=TITLES[character]))
        case events.Wounded(left, traitor):
            yield Line(hit_points(left, traitor))
        case events.DecoyHit():
            yield Line(msg("It was only a decoy."))


def hit_points(left: int, traitor: bool) -> Message:
    if left == 0:
        return (
            msg("The traitor has no hit points left.")
            if traitor
            else msg("The agent has no hit points left.")
        )
    if traitor:
        return plural(
            "The traitor has {count:words} hit point left.",
            "The traitor has {count:words} hit points left.",
            left,
        )
    return plural(
        "The agent has {count:words} hit point left.",
        "The agent has {count:words} hit points left.",
        left,
    )


def of_sightings(event: Event, at: Spelling) -> Iterator[Line]:
    match event:
        case events.Unseen():
            yield Line(NOTHING_SEEN, also=(msg("There is no sighting."),))
        case events.Spotted(space, traitor=True):
            seen = msg("The traitor is in sight, at {space}.", space=at(space))
            yield Line(seen, sound=Sound.WARNING)
        case events.Spotted(space):
            seen = msg("The agent is in sight, at {space}.", space=at(space))
            yield Line(seen, sound=Sound.WARNING)
        case events.LastSeen(space, traitor=True):
            seen = msg("The traitor was last seen at {space}.", space=at(space))
            yield Line(seen, sound=Sound.CARD)
        case events.LastSeen(space):
            yield Line(
                msg("The agent was last seen at {space}.", space=at(space)), sound=Sound.CARD
            )
        case events.Sensed(direction, traitor):
            yield Line((TRAITOR_SENSED if traitor else AGENT_SENSED)[direction])
        case events.Smelt(near=True):
            yield Line(msg("The Beast has the scent, within four spaces."))
        case events.Smelt():
            yield Line(msg("The Beast smells nothing."))
        case events.Foreseen(None):
            yield Line(msg("The Prophet sees nothing."))
        case events.Foreseen(str() as space, traitor=True):
            yield Line(msg("Two turns ago, the traitor was at {space}.", space=at(space)))
        case events.Foreseen(str() as space):
            yield Line(msg("Two turns ago, the agent was at {space}.", space=at(space)))


def of_the_hunters(event: Event, at: Spelling) -> Iterator[Line]:
    match event:
        case events.Moved(hunter, inside=True):
            yield Line(msg("The {hunter} is in the vehicle.", hunter=TITLES[hunter]), flourish=True)
        case events.Moved(hunter, space):
            moved = msg("The {hunter} is at {space}.", hunter=TITLES[hunter], space=at(space))
            yield Line(moved, flourish=True)
        case events.Drove(_, space):
            yield Line(msg("The vehicle stops at {space}.", space=at(space)), flourish=True)
        case events.Watching(direction):
            yield Line(WATCHES[direction])
        case events.Rolled(by, total, needed, hit):
            name = TITLES[by]
            dice = (
                msg("The {name} does not need to roll.", name=name)
                if total is None
                else msg(
                    "The {name} rolls {total}, and needs {needed}.",
                    name=name,
                    total=total,
                    needed=needed,
                )
            )
            yield Line(dice, wait=0.3)
            if why := fumble(event):
                yield Line(why)
            yield Line(
                msg("That is a hit.") if hit else msg("That is a miss."),
                sound=Sound.BAD_CARD if hit else Sound.CARD,
            )
        case events.Accused(accuser, accused, right):
            yield Line(
                msg(
                    "The {hunter} accuses the {other}.",
                    hunter=TITLES[accuser],
                    other=TITLES[accused],
                ),
                wait=1,
            )
            yield Line(msg("That is right.") if right else msg("That is wrong."))
        case events.TraitorRevealed(hunter, space):
            found = msg(
                "The {hunter} is the traitor, and is at {space}.",
                hunter=TITLES[hunter],
                space=at(space),
            )
            yield Line(found, sound=Sound.FAILURE)


def follow_sight(in_sight: set[bool], event: Event) -> None:
    """Keeps the set of the agents in sight, each known by whether it is the traitor."""
    match event:
        case events.Spotted(traitor=traitor):
            in_sight.add(traitor)
        case events.TraitorRevealed():
            in_sight.add(True)
        case events.LastSeen(traitor=traitor):
            in_sight.discard(traitor)


def fumble(shot: events.Rolled) -> Message | None:
    """Why a shot missed although its total was enough. None for any other shot."""
    if shot.hit or shot.total is None or shot.total < shot.needed:
        return None
    both = shot.by == Hunter.GUN and shot.total == 2
    return msg("Both dice show 1.") if both else msg("The die shows 1.")


def teach(players: int) -> Iterator[Line]:
    yield Line(msg("One of you is a hidden agent, and the rest are hunters."))
    yield Line(msg("The agent must complete three of four objectives, and then reach an exit."))
    yield Line(
        msg("The hunters win by bringing the agent down, or by lasting forty rounds."), wait=0.4
    )
    yield Line(
        msg("Each round, the agent moves up to four spaces in secret, and may use one card.")
    )
    yield Line(msg("To complete an objective, the agent starts a turn next to it."), wait=0.4)
    yield Line(msg("Then each hunter moves up to four spaces, looks, and attacks."))
    yield Line(msg("Hunters can see along their row and column, and along both lanes of a road."))
    yield Line(msg("An attack hits on a die of at least the distance."))
    yield Line(
        msg(
            "The vehicle drives ten spaces each round, and its motion sensor finds an agent"
            " who has run."
        )
    )
    if players == TRAITOR_PLAYERS:
        yield Line(
            msg(
                "One hunter is a traitor, who may report nothing. You can accuse a hunter in sight."
            )
        )
    yield Line(msg("I keep track of the agent, and tell you what to put on the board."))
