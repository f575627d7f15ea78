"""The base game's prompts, each with the words for taking it back."""

from companion.script import Undo, msg

PROMPTS = {
    "ready": Undo(
        msg("Take back the start of the night"),
        msg("The host has taken back the start of the night."),
    ),
    "side": Undo(msg("Take back the check-in"), msg("The host has taken back the check-in.")),
    "team": Undo(msg("Take back the team"), msg("The host has taken back the team.")),
    "vote": Undo(msg("Take back the vote"), msg("The host has taken back the vote.")),
    "tally": Undo(msg("Take back the tally"), msg("The host has taken back the tally.")),
    "card": Undo(
        msg("Take back the mission cards"), msg("The host has taken back the mission cards.")
    ),
    "look": Undo(
        msg("Take back the end of the look"), msg("The host has taken back the end of the look.")
    ),
}
