"""The cards in the box, and what each is called."""

from enum import StrEnum, auto


class Side(StrEnum):
    RESISTANCE = auto()
    SPIES = auto()


class Vote(StrEnum):
    APPROVE = auto()
    REJECT = auto()


class Card(StrEnum):
    """A mission card, and also a mission's result."""

    SUCCESS = auto()
    FAIL = auto()


class Character(StrEnum):
    COMMANDER = auto()
    BODY_GUARD = auto()
    FALSE_COMMANDER = auto()
    DEEP_COVER = auto()
    BLIND_SPY = auto()

    @property
    def side(self) -> Side:
        loyal = self in (Character.COMMANDER, Character.BODY_GUARD)
        return Side.RESISTANCE if loyal else Side.SPIES


class Plot(StrEnum):
    STRONG_LEADER = auto()
    NO_CONFIDENCE = auto()
    CLOSE_EYE = auto()
    OPINION_MAKER = auto()
    TAKE_RESPONSIBILITY = auto()
    SPOTLIGHT = auto()
    OVERHEARD = auto()
    OPEN_UP = auto()
    ESTABLISH_CONFIDENCE = auto()


SMALL_DECK = {
    Plot.STRONG_LEADER: 2,
    Plot.NO_CONFIDENCE: 1,
    Plot.CLOSE_EYE: 2,
    Plot.OPINION_MAKER: 1,
    Plot.TAKE_RESPONSIBILITY: 1,
}
FULL_DECK = SMALL_DECK | {
    Plot.NO_CONFIDENCE: 3,
    Plot.OPINION_MAKER: 2,
    Plot.SPOTLIGHT: 1,
    Plot.OVERHEARD: 2,
    Plot.OPEN_UP: 1,
    Plot.ESTABLISH_CONFIDENCE: 1,
}
TITLES = {
    Character.COMMANDER: "the Commander",
    Character.BODY_GUARD: "the Body Guard",
    Character.FALSE_COMMANDER: "the False Commander",
    Character.DEEP_COVER: "Deep Cover",
    Character.BLIND_SPY: "the Blind Spy",
    "inquisitor": "the Inquisitor",
    Plot.STRONG_LEADER: "Strong Leader",
    Plot.NO_CONFIDENCE: "No Confidence",
    Plot.CLOSE_EYE: "Keeping a Close Eye on You",
    Plot.OPINION_MAKER: "Opinion Maker",
    Plot.TAKE_RESPONSIBILITY: "Take Responsibility",
    Plot.SPOTLIGHT: "In the Spotlight",
    Plot.OVERHEARD: "Overheard Conversation",
    Plot.OPEN_UP: "Open Up",
    Plot.ESTABLISH_CONFIDENCE: "Establish Confidence",
}
AVALON_TITLES = TITLES | {
    Character.COMMANDER: "Merlin",
    Character.BODY_GUARD: "Percival",
    Character.FALSE_COMMANDER: "Morgana",
    Character.DEEP_COVER: "Mordred",
    Character.BLIND_SPY: "Oberon",
    "inquisitor": "the Lady of the Lake",
}
EXPLANATIONS = {
    Character.COMMANDER: "Loyal, and sees the spies. Loses the game if they name this player.",
    Character.BODY_GUARD: "Loyal, and sees who might be the one who knows the spies.",
    Character.FALSE_COMMANDER: "A spy who is shown to the guard as a second suspect.",
    Character.DEEP_COVER: "A spy whom no loyal player sees.",
    Character.BLIND_SPY: "A spy who neither sees the other spies nor is seen by them.",
    "inquisitor": "After missions 2 to 4, its holder learns one player's side and passes it on.",
    Plot.STRONG_LEADER: "Play it once, before a team is chosen, to take the lead.",
    Plot.NO_CONFIDENCE: "Play it once to reject a team that has been approved.",
    Plot.CLOSE_EYE: "Play it once to look at one player's mission card.",
    Plot.OPINION_MAKER: "Its holder votes in the open, before the others, from now on.",
    Plot.TAKE_RESPONSIBILITY: "Whoever gets it takes a plot card from another player.",
    Plot.SPOTLIGHT: "Play it once to make a team member play their mission card face up.",
    Plot.OVERHEARD: "Whoever gets it learns the side of a player next to them.",
    Plot.OPEN_UP: "Whoever gets it must show their side to a player of their choice.",
    Plot.ESTABLISH_CONFIDENCE: "The leader must show their side to a player of their choice.",
}


def titles(avalon: bool) -> dict[str, str]:
    return AVALON_TITLES if avalon else TITLES


def deck_for(players: int) -> dict[Plot, int]:
    return FULL_DECK if players >= 7 else SMALL_DECK
