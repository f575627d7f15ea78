"""Snapshots made to order."""

from dataclasses import replace

from companion.script import to_facts


def changed(now, **changes):
    """With each change made in whichever part of the snapshot has that field."""
    for name, value in changes.items():
        part = next((p for p in ("seating", "machine") if hasattr(getattr(now, p), name)), None)
        if part:
            name, value = part, replace(getattr(now, part), **{name: value})
        now = replace(now, **{name: value})
    return now


def steps_shown(presentation):
    """Its steps so far, as JSON."""
    return [to_facts(step) for step in presentation.shown]
