"""Specter Ops."""

from collections.abc import Mapping
from typing import Any

from companion.games.specter_ops import bot, rules
from companion.games.specter_ops.board import Options
from companion.games.specter_ops.board_text import read_board, write_board
from companion.games.specter_ops.boards import COLD_HARBOUR
from companion.games.specter_ops.debrief import DEBRIEF
from companion.games.specter_ops.events import Lesson
from companion.games.specter_ops.lines import lines
from companion.games.specter_ops.pieces import EXPLANATIONS, title
from companion.games.specter_ops.set_up import printed
from companion.games.specter_ops.terrain import EXTRA_EXIT
from companion.script import Document, Game, Refused, SeatChoice, Switch, Term

GLOSSARY = {piece.value: Term(title(piece), text) for piece, text in EXPLANATIONS.items()}


def check(players: int, values: Mapping[str, Any]) -> None:
    options = Options(**values)
    if (
        printed(players, options)
        and players == 4
        and EXTRA_EXIT not in read_board(options.board).ground
    ):
        raise Refused(f"The printed set-up has an exit on {EXTRA_EXIT}, a structure on this board.")


SPECTER_OPS = Game(
    name="specter_ops",
    title="Specter Ops",
    summary="One hidden agent against the hunters.",
    version=1,
    players=range(2, 6),
    options=(
        SeatChoice("agent", "The agent", offered=True),
        Switch("table_dice", "Our own dice", "Hunters roll real dice, and enter them."),
        Switch(
            "printed_setup",
            "Printed set-up",
            "With four or five: the vehicle starts on K23, and objectives are secret.",
        ),
        Document("board", "Board", COLD_HARBOUR, lambda text: write_board(read_board(text))),
    ),
    set_up=rules.set_up,
    prompts={
        "hunter": "the choice of hunter",
        "hunt": "the hunter's move",
        "get_out": "the end of the drive",
        "reveal": "the start of the hunter's turn",
        "act": "the hunter's action",
        "watch": "Gun's watch",
        "die": "the die",
        "parry": "the agent's defence",
        **dict.fromkeys(["character", "equipment", "traitor"], "the agent's set-up"),
        **dict.fromkeys(
            ["be_seen", "before_move", "throw", "tangle", "move", "after_move", "warn"],
            "the agent's turn",
        ),
    },
    lines=lines,
    lesson=lambda players, options: Lesson(players),
    needs_screens=lambda options: True,
    debrief=DEBRIEF,
    glossary=lambda options: GLOSSARY,
    check=check,
    has_map=True,
    bot=bot.choose,
    demo=(3, {}),
)
