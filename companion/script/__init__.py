"""The words that rules are written in."""

from companion.script.data import Event, Facts, Json, Outcome, Seat, to_facts, to_json
from companion.script.debrief import Debrief, Record
from companion.script.game import Game, Term
from companion.script.lines import Line, Sound, capital, listed, number, who
from companion.script.options import Choice, Option, SeatChoice, Several, Switch
from companion.script.refusals import Refused, WrongMoment
from companion.script.requests import Script
from companion.script.words import (
    announce,
    ask,
    ask_each,
    ask_seat,
    ask_seats,
    confide,
    night,
    offer,
    pause,
    roll,
    say,
    seal,
    shuffle,
    tell,
)

__all__ = [
    "Choice",
    "Debrief",
    "Event",
    "Facts",
    "Game",
    "Json",
    "Line",
    "Option",
    "Outcome",
    "Record",
    "Refused",
    "Script",
    "Seat",
    "SeatChoice",
    "Several",
    "Sound",
    "Switch",
    "Term",
    "WrongMoment",
    "announce",
    "ask",
    "ask_each",
    "ask_seat",
    "ask_seats",
    "capital",
    "confide",
    "listed",
    "night",
    "number",
    "offer",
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
