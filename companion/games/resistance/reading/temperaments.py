"""The ways in which one stand-in differs from another."""

from typing import NamedTuple

from companion.messages import Message, msg_in


class Temperament(NamedTuple):
    title: Message
    standards: float
    """How safe a team must look for its vote, as a share of the one that it would pick."""
    patience: float
    """As a spy, how often it holds back an early Fail."""
    talk: float
    """How often it gives a reason for an open vote."""


TEMPERAMENTS = {
    "steady": Temperament(msg_in("a temperament", "Steady"), 0.6, 0.3, 0.25),
    "wary": Temperament(msg_in("a temperament", "Wary"), 0.9, 0.5, 0.15),
    "trusting": Temperament(msg_in("a temperament", "Trusting"), 0.35, 0.3, 0.25),
    "bold": Temperament(msg_in("a temperament", "Bold"), 0.6, 0.1, 0.5),
}
