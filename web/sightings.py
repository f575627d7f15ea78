"""Specter Ops' history says when the agent's turn showed nothing, though no event does."""

from collections.abc import Iterable, Iterator

from companion.script import Facts

QUIET_TURN = {"event": "quiet_turn"}
HUNTERS_ACTS = {"moved", "drove", "sensed", "foreseen", "traitor_revealed"}


def with_quiet_turns(events: Iterable[Facts]) -> Iterator[Facts]:
    in_sight: set[bool] = set()
    """Whether each of those in sight is the traitor."""
    quiet = False
    for event in events:
        kind = event["event"]
        if kind == "round_began":
            quiet = not in_sight
        elif quiet and kind in HUNTERS_ACTS:
            quiet = False
            yield QUIET_TURN
        if kind in ("spotted", "traitor_revealed"):
            quiet = False
            in_sight.add(event.get("traitor", True))
        elif kind == "last_seen":
            quiet = False
            in_sight.discard(event["traitor"])
        yield event
