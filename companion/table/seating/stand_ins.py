"""Which stand-ins sit in the next game, and where."""

from dataclasses import replace

from companion.table.seating.evening import Evening


def seated(evening: Evening) -> Evening:
    """With the stand-ins that the next game is to have, and no others."""
    return replace(evening, players=evening.people)
