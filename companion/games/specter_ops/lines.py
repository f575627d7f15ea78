"""What the narrator says in a game of Specter Ops: above all, what to put on the board."""

from collections.abc import Iterator

from companion.games.specter_ops import events
from companion.games.specter_ops.board import LAST_ROUND, OBJECTIVES_TO_ESCAPE
from companion.games.specter_ops.grid import Space
from companion.games.specter_ops.pieces import Card, title
from companion.games.specter_ops.set_up import TRAITOR_PLAYERS
from companion.script import Event, Line, Sound, listed, number, who

QUESTIONS = {
    "hunter": "{}, choose a hunter.",
    "character": "{}, choose your agent and equipment, in secret.",
    "equipment": "{}, choose your equipment, in secret.",
    "allegiance": "One hunter is a traitor. Hunters, look at your screens, in secret.",
    "move": "{}, make your move.",
    "parry": "{}, you are under attack.",
    "die": "{}, roll a die.",
    "act": "{}, what do you do?",
    "watch": "{}, will you watch one direction?",
}
ENDINGS = {
    "escape": "The agent has escaped.",
    "hit_points": "An agent is down.",
    "time": "Time has run out.",
}


def at(space: Space) -> str:
    return f"{space[0]} {space[1:]}"


def quarry(traitor: bool) -> str:
    return "The traitor" if traitor else "The agent"


def lines(event: Event) -> Iterator[Line]:
    match event:
        case events.Lesson(players):
            yield from teach(players)
        case events.GameBegan(agent, vehicle, objectives):
            yield Line(f"{who(agent)} is the agent. Put the vehicle on {at(vehicle)}.")
            if objectives:
                yield Line(f"The objectives are at {listed(map(at, objectives))}.")
        case events.Asked(prompt, asked):
            yield Line(
                QUESTIONS[prompt].format(
                    who(asked) if isinstance(asked, int) else title(asked or "")
                )
            )
        case events.HunterChosen(seat, hunter):
            yield Line(f"{who(seat)} plays {title(hunter)}.")
        case events.RoundBegan(begun):
            yield Line(
                "This is the last round." if begun == LAST_ROUND else f"Round {number(begun)}."
            )
        case events.HuntersUp():
            yield Line("Hunters, take your turns.", also=("Hunters, go ahead.",))
        case events.GameEnded(winner, reason):
            yield Line(ENDINGS[reason])
            victors = "the agent wins" if winner == "agent" else "the hunters win"
            yield Line(f"The game is over, and {victors}.", sound=Sound.VICTORY)
        case _:
            yield from of_the_agent(event)
            yield from of_the_hunters(event)


def of_the_agent(event: Event) -> Iterator[Line]:
    match event:
        case events.ObjectiveDone(space, done):
            yield Line(f"The objective at {at(space)} is complete.", sound=Sound.WARNING)
            if done == OBJECTIVES_TO_ESCAPE:
                yield Line("The agent can now escape.")
        case events.Warned():
            yield Line("Prophet has a warning. An objective is about to fall.")
        case events.CardUsed(None):
            yield Line("A card has been used.")
        case events.CardUsed(Card() as card, space):
            yield Line(
                f"{title(card)}, at {at(space)}." if space else f"{title(card)}.", sound=Sound.CARD
            )
        case events.Blinded(hunter):
            yield Line(f"{title(hunter)} is blinded.")
        case events.Stunned(hunter):
            yield Line(f"{title(hunter)} is stunned.")
        case events.SmokeCleared(space):
            yield Line(f"The smoke at {at(space)} clears.")
        case events.Unseen():
            yield Line("Nothing was seen.", also=("There is no sighting.",))
        case events.Spotted(space, traitor):
            yield Line(f"{quarry(traitor)} is in sight, at {at(space)}.", sound=Sound.WARNING)
        case events.LastSeen(space, traitor):
            seen = "The traitor was last seen" if traitor else "Last seen"
            yield Line(f"{seen} at {at(space)}.", sound=Sound.CARD)
        case events.Unmasked(character):
            yield Line(f"The agent is {title(character)}.")
        case events.Wounded(left, traitor):
            yield Line(f"{quarry(traitor)} has {number(left, 'hit point')} left.")
        case events.DecoyHit():
            yield Line("It was only a decoy.")


def of_the_hunters(event: Event) -> Iterator[Line]:
    match event:
        case events.Moved(hunter, inside=True):
            yield Line(f"{title(hunter)} is in the vehicle.", flourish=True)
        case events.Moved(hunter, space):
            yield Line(f"{title(hunter)}. {at(space)}.", flourish=True)
        case events.Drove(_, space):
            yield Line(f"The vehicle stops at {at(space)}.", flourish=True)
        case events.Sensed(direction, traitor):
            finding = {None: "no movement", "here": "movement at the vehicle"}.get(
                direction, f"movement to the {direction}"
            )
            yield Line(f"{'For the traitor, the' if traitor else 'The'} sensor shows {finding}.")
        case events.Smelt(near):
            yield Line(
                "Beast has the scent, within four spaces." if near else "Beast smells nothing."
            )
        case events.Foreseen(None):
            yield Line("Prophet sees nothing.")
        case events.Foreseen(str() as space, traitor):
            yield Line(f"{quarry(traitor)} was at {at(space)}, two turns ago.")
        case events.Watching(direction):
            yield Line(f"Gun watches the {direction}.")
        case events.Rolled(by, total, needed, hit):
            dice = "needs no roll" if total is None else f"rolls {total}, and needs {needed}"
            yield Line(f"{title(by)} {dice}.", wait=0.3)
            yield Line("A hit." if hit else "A miss.", sound=Sound.BAD_CARD if hit else Sound.CARD)
        case events.Accused(accuser, accused, right):
            yield Line(f"{title(accuser)} accuses {title(accused)}.", wait=1)
            yield Line("That is right." if right else "That is wrong.")
        case events.TraitorRevealed(hunter, space):
            yield Line(f"{title(hunter)} is the traitor, at {at(space)}.", sound=Sound.FAILURE)


def teach(players: int) -> Iterator[Line]:
    yield Line("One of you is a hidden agent, and the rest are hunters.")
    yield Line("The agent must complete three of four objectives, and then reach an exit.")
    yield Line("The hunters win by bringing the agent down, or by lasting forty rounds.", wait=0.4)
    yield Line("Each round, the agent moves up to four spaces in secret, and may use one card.")
    yield Line("To complete an objective, the agent starts a turn next to it.", wait=0.4)
    yield Line("Then each hunter moves up to four spaces, looks, and attacks.")
    yield Line("Hunters see along their row and column, and along both lanes of a road.")
    yield Line("An attack hits on a die of at least the distance.")
    yield Line("The vehicle drives ten spaces a round, and its sensor finds an agent who has run.")
    if players == TRAITOR_PLAYERS:
        yield Line(
            "One hunter is a traitor, who may report nothing. You can accuse a hunter in sight."
        )
    yield Line("I keep track of the agent, and tell you what to put on the board.")
