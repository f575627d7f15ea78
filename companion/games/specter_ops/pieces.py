"""The characters and the equipment, and what each does."""

from enum import StrEnum, auto

from companion.messages import Message, msg, msg_in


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
SECOND_COPY = "_2"
"""Ends the option that takes another card of the same kind."""

TITLES: dict[str, Message] = {
    Hunter.BEAST: msg_in("hunter", "Beast"),
    Hunter.GUN: msg_in("hunter", "Gun"),
    Hunter.PROPHET: msg_in("hunter", "Prophet"),
    Hunter.PUPPET: msg_in("hunter", "Puppet"),
    Character.BLUE_JAY: msg_in("agent", "Blue Jay"),
    Character.COBRA: msg_in("agent", "Cobra"),
    Character.ORANGUTAN: msg_in("agent", "Orangutan"),
    Character.SPIDER: msg_in("agent", "Spider"),
    Card.ADRENAL_SURGE: msg_in("equipment", "Adrenal Surge"),
    Card.STEALTH_FIELD: msg_in("equipment", "Stealth Field"),
    Card.FLASH_BANG: msg_in("equipment", "Flash Bang"),
    Card.SMOKE_GRENADE: msg_in("equipment", "Smoke Grenade"),
    Card.HOLO_DECOY: msg_in("equipment", "Holo Decoy"),
    Card.VELOCITY_BLADE: msg_in("equipment", "Velocity Blade"),
    Card.POWER_FISTS: msg_in("equipment", "Power Fists"),
    Card.TANGLE_LINE: msg_in("equipment", "Tangle Line"),
}
EXPLANATIONS: dict[Hunter | Character | Card, Message] = {
    Hunter.BEAST: msg(
        "Smells an agent within 4 after a move of 3 or fewer. Mauls on 5 or more by "
        "stopping on them. May move 5, and then attacks only in his own space."
    ),
    Hunter.GUN: msg(
        "Attacks with two dice. Shoots at an agent whom he spots in their turn. May watch "
        "one direction only, where spotting always hits."
    ),
    Hunter.PROPHET: msg(
        "Adds 2 to attacks. The agent must warn before an objective. Instead of "
        "moving, may see where the agent was two turns ago."
    ),
    Hunter.PUPPET: msg("Instead of moving, may drive the vehicle or use its sensor from anywhere."),
    Character.BLUE_JAY: msg("Completes objectives from 2 spaces away."),
    Character.COBRA: msg(
        "Stuns a hunter who stops on him, or on 4 or more one who stops beside him."
    ),
    Character.ORANGUTAN: msg("Has 6 hit points, or 8 in the printed set-up for four."),
    Character.SPIDER: msg("Attackers within 3 spaces roll at minus 2."),
    Card.ADRENAL_SURGE: msg("Move up to 6. The hunters learn only that a card was used."),
    Card.STEALTH_FIELD: msg(
        "Until your next turn you are seen only within 2. The hunters learn only "
        "that a card was used."
    ),
    Card.FLASH_BANG: msg("Thrown up to 4. Hunters who see it are blind until their turn."),
    Card.SMOKE_GRENADE: msg("Thrown up to 4. Its 3 by 3 area blocks sight through your next turn."),
    Card.HOLO_DECOY: msg("A false sighting within 4. The hunters learn only that a card was used."),
    Card.VELOCITY_BLADE: msg("When attacked: attacks are at minus 3 until your turn. Two uses."),
    Card.POWER_FISTS: msg("You are revealed, and hunters within 2 are stunned. Two uses."),
    Card.TANGLE_LINE: msg(
        "Stuns a hunter who sees you, on a die of at least the distance. Two uses."
    ),
}
