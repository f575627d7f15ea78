"""The words that rules are written in."""

from companion.script.data import Event, Facts, Json, Outcome, Seat, to_facts, to_json
from companion.script.game import Game
from companion.script.lines import Line, Sound, listed, number, who
from companion.script.options import Choice, Option, SeatChoice, Switch
from companion.script.refusals import Refused, WrongMoment
from companion.script.requests import Script
from companion.script.words import (
    announce,
    ask,
    ask_each,
    ask_seats,
    confide,
    night,
    pause,
    roll,
    say,
    seal,
    shuffle,
    tell,
)

__all__ = [
    "Choice",
    "Event",
    "Facts",
    "Game",
    "Json",
    "Line",
    "Option",
    "Outcome",
    "Refused",
    "Script",
    "Seat",
    "SeatChoice",
    "Sound",
    "Switch",
    "WrongMoment",
    "announce",
    "ask",
    "ask_each",
    "ask_seats",
    "confide",
    "listed",
    "night",
    "number",
    "pause",
    "roll",
    "say",
    "seal",
    "shuffle",
    "tell",
    "to_facts",
    "to_json",
    "who",
]
