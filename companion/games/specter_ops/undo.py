"""The words for taking back each prompt."""

from companion.script import Undo, msg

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
