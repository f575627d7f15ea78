"""Taking a game off the table, and keeping the latest finished one within reach."""

from companion.table.change import Change


def clear_table(change: Change) -> None:
    change.set(playing=None, pause=None, paused_by_host=False, restored=False)
    change.set(uncovered={}, covered=frozenset(), notice=None, caption=None)
    change.set_evening(game_on_table=None, reseated=False)
    note_last_game(change)


def note_last_game(change: Change) -> None:
    """Not the game in play, whose end may be saved but not yet heard."""
    live = change.now.evening.game_on_table if change.now.in_game else None
    entry = change.journal.archive.last_finished(but=live)
    change.set(
        last_finished=entry.number if entry else None, last_unsealed=bool(entry and entry.unsealed)
    )
