"""The characters and the equipment, and what each does."""

from enum import StrEnum, auto


class Hunter(StrEnum):
    BEAST = auto()
    GUN = auto()
    PROPHET = auto()
    PUPPET = auto()


class Character(StrEnum):
    BLUE_JAY = auto()
    COBRA = auto()
    ORANGUTAN = auto()
    SPIDER = auto()


class Card(StrEnum):
    ADRENAL_SURGE = auto()
    STEALTH_FIELD = auto()
    FLASH_BANG = auto()
    SMOKE_GRENADE = auto()
    HOLO_DECOY = auto()
    VELOCITY_BLADE = auto()
    POWER_FISTS = auto()
    TANGLE_LINE = auto()


COMMON_CARDS = (Card.ADRENAL_SURGE, Card.STEALTH_FIELD, Card.FLASH_BANG, Card.SMOKE_GRENADE)
OWN_CARDS = {
    Character.BLUE_JAY: Card.HOLO_DECOY,
    Character.COBRA: Card.VELOCITY_BLADE,
    Character.ORANGUTAN: Card.POWER_FISTS,
    Character.SPIDER: Card.TANGLE_LINE,
}
TWO_USES = (Card.VELOCITY_BLADE, Card.POWER_FISTS, Card.TANGLE_LINE)

EXPLANATIONS = {
    Hunter.BEAST: "Smells an agent within 4 after a move of 3 or fewer. Mauls on 5 or more by "
    "stopping on them. May move 5, and then attacks only in his own space.",
    Hunter.GUN: "Attacks with two dice. Shoots at an agent whom he spots in their turn. May watch "
    "one direction only, where spotting always hits.",
    Hunter.PROPHET: "Adds 2 to attacks. The agent must warn before an objective. Instead of "
    "moving, may see where the agent was two turns ago.",
    Hunter.PUPPET: "Instead of moving, may drive the vehicle or use its sensor from anywhere.",
    Character.BLUE_JAY: "Completes objectives from 2 spaces away.",
    Character.COBRA: "Stuns a hunter who stops on him, or on 4 or more one who stops beside him.",
    Character.ORANGUTAN: "Has more hit points.",
    Character.SPIDER: "Attackers within 3 spaces roll at minus 2.",
    Card.ADRENAL_SURGE: "Move up to 6. The hunters learn only that a card was used.",
    Card.STEALTH_FIELD: "Until your next turn you are seen only within 2. The hunters learn only "
    "that a card was used.",
    Card.FLASH_BANG: "Thrown up to 4. Hunters who see it are blind until their turn.",
    Card.SMOKE_GRENADE: "Thrown up to 4. Its 3 by 3 area blocks sight through your next turn.",
    Card.HOLO_DECOY: "A false sighting within 4. The hunters learn only that a card was used.",
    Card.VELOCITY_BLADE: "When attacked: attacks are at minus 3 until your turn. Two uses.",
    Card.POWER_FISTS: "You are revealed, and hunters within 2 are stunned. Two uses.",
    Card.TANGLE_LINE: "Stuns a hunter who sees you, on a die of at least the distance. Two uses.",
}


def title(piece: str) -> str:
    return piece.replace("_", " ").title()
