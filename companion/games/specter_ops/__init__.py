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
from companion.games.specter_ops.option_titles import OPTION_TITLES
from companion.games.specter_ops.pieces import EXPLANATIONS, TITLES
from companion.games.specter_ops.set_up import printed
from companion.games.specter_ops.terrain import EXTRA_EXIT
from companion.games.specter_ops.undo import PROMPTS
from companion.script import Document, Game, Refused, SeatChoice, Switch, Term, msg

GLOSSARY = {piece.value: Term.of(TITLES[piece], text) for piece, text in EXPLANATIONS.items()}


def check(players: int, values: Mapping[str, Any]) -> None:
    options = Options(**values)
    if (
        printed(players, options)
        and players == 4
        and EXTRA_EXIT not in read_board(options.board).ground
    ):
        raise Refused(
            msg(
                "The printed set-up has an exit on {space}, a structure on this board.",
                space=EXTRA_EXIT,
            )
        )


SPECTER_OPS = Game(
    name="specter_ops",
    title=msg("Specter Ops"),
    summary=msg("One hidden agent against the hunters."),
    version=1,
    players=range(2, 6),
    options=(
        SeatChoice("agent", msg("The agent"), offered=True),
        Switch("table_dice", msg("Our own dice"), msg("Hunters roll real dice, and enter them.")),
        Switch(
            "printed_setup",
            msg("Printed set-up"),
            msg("With four or five: the vehicle starts on K23, and objectives are secret."),
        ),
        Document("board", msg("Board"), COLD_HARBOUR, lambda text: write_board(read_board(text))),
    ),
    set_up=rules.set_up,
    prompts=PROMPTS,
    lines=lines,
    lesson=lambda players, options: [Lesson(players)],
    needs_screens=lambda options: True,
    debrief=DEBRIEF,
    glossary=lambda options: GLOSSARY,
    option_titles=OPTION_TITLES,
    check=check,
    has_map=True,
    bot=bot.choose,
    demo=(3, {}),
)
