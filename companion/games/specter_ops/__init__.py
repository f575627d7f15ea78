"""Specter Ops."""

from collections.abc import Mapping
from typing import Any

from companion.games.specter_ops import rules
from companion.games.specter_ops.board import TRAITOR_PLAYERS, Options
from companion.games.specter_ops.board_text import read_board, write_board
from companion.games.specter_ops.boards import COLD_HARBOUR
from companion.games.specter_ops.bot import choose
from companion.games.specter_ops.chart import private
from companion.games.specter_ops.debrief import DEBRIEF
from companion.games.specter_ops.events import Lesson
from companion.games.specter_ops.moments import describe
from companion.games.specter_ops.pieces import EXPLANATIONS, TITLES
from companion.games.specter_ops.questions import OPTION_TITLES, PROMPTS, explanations
from companion.games.specter_ops.set_up import lay_out, printed
from companion.games.specter_ops.stage import stage
from companion.games.specter_ops.terrain import EXTRA_EXIT
from companion.messages import listed, msg
from companion.moments.parts import Term
from companion.moments.stage import Rules
from companion.script import Document, Game, Refused, SeatChoice, Switch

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


def rules_sheet(players: int, values: Mapping[str, Any]) -> Rules:
    board = lay_out(players, Options(**values)).board
    texts = {
        msg("The agent"): msg(
            "Completes any objective next to them, moves up to 4 in secret, and may use one card."
            " Three objectives and then an exit ({exits}) win the game.",
            exits=listed(board.exits, "comma"),
        ),
        msg("Hunters"): msg(
            "Each hunter moves up to 4, looks, and attacks. They win at 0 hit points, or when"
            " round 40 ends."
        ),
        msg("Sight"): msg(
            "It runs along a row and a column up to a structure, and along both lanes of a road."
        ),
        msg("Attacks"): msg(
            "An attack hits on a die of at least the distance. A 1 misses, and a 6 is rolled again"
            " and added."
        ),
        msg("The vehicle"): msg(
            "It drives 10 road spaces a round. Its sensor gives the direction of an agent who"
            " moved 3 or more."
        ),
    }
    if players == TRAITOR_PLAYERS:
        texts[msg("The traitor")] = msg(
            "One hunter works for the agent, and may report nothing. Instead of attacking, accuse"
            " a hunter in view: right reveals a second agent, and wrong stuns you."
        )
    texts |= {TITLES[key]: text for key, text in explanations(board.starting_hit_points).items()}
    return Rules(None, (), tuple(Term.of(title, text) for title, text in texts.items()))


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
    describe=describe,
    stage=stage,
    private=private,
    rules=rules_sheet,
    lesson=lambda players, options: [Lesson(players)],
    needs_screens=lambda options: True,
    debrief=DEBRIEF,
    glossary=lambda options: GLOSSARY,
    option_titles=OPTION_TITLES,
    check=check,
    has_map=True,
    bot=choose,
    demo=(3, {}),
    winners={"agent": msg("Won by the agent"), "hunters": msg("Won by the hunters")},
)
