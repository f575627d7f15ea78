"""The words of each question: as it is put, on its buttons and pads, and when it is taken back."""

from typing import Any

from companion.games.specter_ops.board import Board, HitPoints, WarningProphet
from companion.games.specter_ops.grid import HEADINGS
from companion.games.specter_ops.pieces import (
    EXPLANATIONS,
    SECOND_COPY,
    TITLES,
    Card,
    Character,
    Hunter,
)
from companion.messages import Message, Seat, msg, msg_in, plural, sentences, styled, who
from companion.moments.figures import Text
from companion.moments.moment import Moment
from companion.moments.questions import Choices, Label
from companion.script import PASS, Question, Undo

PROMPTS = {
    "hunter": Undo(
        msg("Take back the choice of hunter"), msg("The host has taken back the choice of hunter.")
    ),
    "hunt": Undo(
        msg("Take back the hunter's move"), msg("The host has taken back the hunter's move.")
    ),
    "get_out": Undo(
        msg("Take back the end of the drive"), msg("The host has taken back the end of the drive.")
    ),
    "reveal": Undo(
        msg("Take back the start of the hunter's turn"),
        msg("The host has taken back the start of the hunter's turn."),
    ),
    "act": Undo(
        msg("Take back the hunter's action"), msg("The host has taken back the hunter's action.")
    ),
    "watch": Undo(msg("Take back Gun's watch"), msg("The host has taken back Gun's watch.")),
    "die": Undo(msg("Take back the die"), msg("The host has taken back the die.")),
    "parry": Undo(
        msg("Take back the agent's defence"), msg("The host has taken back the agent's defence.")
    ),
    **dict.fromkeys(
        ["character", "equipment", "traitor"],
        Undo(
            msg("Take back the agent's set-up"), msg("The host has taken back the agent's set-up.")
        ),
    ),
    **dict.fromkeys(
        ["be_seen", "before_move", "throw", "tangle", "move", "after_move", "warn"],
        Undo(msg("Take back the agent's turn"), msg("The host has taken back the agent's turn.")),
    ),
}
OPTION_TITLES = {
    PASS: msg_in("do nothing", "Pass"),
    "north": msg_in("direction", "North"),
    "east": msg_in("direction", "East"),
    "south": msg_in("direction", "South"),
    "west": msg_in("direction", "West"),
    "wait": msg_in("hunter's order", "Wait"),
    "walk": msg_in("hunter's order", "Walk"),
    "enter": msg_in("hunter's order", "Enter"),
    "drive": msg_in("hunter's order", "Drive"),
    "sense": msg_in("hunter's order", "Sense"),
    "foresee": msg_in("hunter's order", "Foresee"),
    "attack": msg_in("hunter's order", "Attack"),
    "accuse": msg_in("hunter's order", "Accuse"),
    "agent": msg_in("target of an attack", "Agent"),
    "traitor": msg_in("target of an attack", "Traitor"),
}
"""What a pad calls the hunters' open choices, and the parts of an order."""
HEADLINES = {
    "hunter": msg("Choose a hunter"),
    "character": msg("Choose your agent"),
    "traitor": msg("Choose the traitor"),
    "be_seen": msg("May the traitor see you?"),
    "before_move": msg("A card before you move?"),
    "move": msg("Make your move"),
    "after_move": msg("A card after moving?"),
    "throw": msg("Choose a space"),
    "tangle": msg("Tangle whom?"),
    "warn": msg("Warn Prophet?"),
    "parry": msg("You are under attack"),
    "hunt": msg("Your turn"),
    "get_out": msg("Get out?"),
    "reveal": msg("Are you turning traitor now?"),
    "watch": msg("Watch one direction?"),
}
NOTES = {
    "warn": msg("Without a warning, you cannot complete the objective next turn."),
    "reveal": msg("Every hunter is asked. From a loyal one, either answer is a no."),
    "be_seen": msg("If so, the traitor reports truthfully until your next turn."),
}
NEEDLESS = msg("Prophet is your traitor, so you need no warning. Giving one keeps up his cover.")
ANSWERS: dict[str, dict[str, Message]] = {
    "before_move": {PASS: msg("No card")},
    "after_move": {PASS: msg("No card")},
    "be_seen": {PASS: msg("Stay hidden"), "be_seen": msg("Be seen")},
    "warn": {PASS: msg("Say nothing"), "warn": msg("Warn")},
    "watch": {PASS: msg("All round")} | {way: OPTION_TITLES[way] for way in HEADINGS},
    "reveal": {PASS: msg("No"), "reveal": msg("Yes")},
    "parry": {PASS: msg_in("an attack", "Take it")},
    "act": {
        PASS: msg("Nothing"),
        "attack:agent": msg("Attack the agent"),
        "attack:traitor": msg("Attack the traitor"),
        **{f"accuse:{each}": msg("Accuse {hunter}", hunter=TITLES[each]) for each in Hunter},
    },
}
EXPLAINED = ("hunter", "character", "equipment", "before_move", "after_move", "parry")


def put(prompt: str, board: Board, question: Question | None = None) -> Moment:
    """A question as whoever is asked sees it. A secret one needs its `question` passed in."""
    hunter, note = TITLES[board.acting or Hunter.GUN], NOTES.get(prompt)
    if question and isinstance(question.about, WarningProphet) and not question.about.need.real:
        note = NEEDLESS
    match board.die or prompt:
        case "equipment" if question and question.count:
            headline = plural("Take {count:words} card", "Take {count:words} cards", question.count)
        case "act":
            headline = msg("{hunter}: what now?", hunter=hunter)
        case "die":
            headline = msg("{hunter}: enter the die", hunter=hunter)
        case "die_again":
            headline = msg("{hunter}: a 6, so roll again", hunter=hunter)
        case "second_die":
            headline = msg("{hunter}: enter the second die", hunter=hunter)
        case _:
            headline = HEADLINES[prompt]
    return Moment(headline, (Text(note),) if note else (), choices=Choices(labels(prompt, board)))


def labels(prompt: str, board: Board) -> dict[str, Label]:
    found = {option: Label(text) for option, text in ANSWERS.get(prompt, {}).items()}
    if prompt in ("traitor", "tangle"):
        found |= {h.name: Label(styled(played(h.name, h.seat), "played")) for h in board.hunters}
    if prompt in EXPLAINED:
        texts = explanations(board.starting_hit_points)
        found |= {piece: Label(TITLES[piece], text) for piece, text in texts.items()}
    if prompt == "equipment":
        second = styled(msg_in("copy of a card", "Second"), "second")
        for card in Card:
            found[card + SECOND_COPY] = Label(sentences(second, styled(TITLES[card], "unseen")))
    return found


def played(hunter: Hunter, seat: Seat) -> Message:
    return msg("{hunter} ({name})", hunter=TITLES[hunter], name=who(seat))


def explanations(points: HitPoints) -> dict[Any, Message]:
    """What each character and card does, with Orangutan's hit points in this game."""
    most, usual = points.orangutan, points.usual
    sturdy = (
        msg("Has {most} hit points, where the others have {usual}.", most=most, usual=usual)
        if most > usual
        else msg("With four players he has the same {usual} hit points as the others.", usual=usual)
    )
    return EXPLANATIONS | {Character.ORANGUTAN: sturdy}
