"""The few pictures in which a frame arrives. They go by the clock, so a slow panel skips some."""

from dataclasses import replace
from math import inf

from msgspec import structs

from companion.moments.parts import Cards, Parts, Poster
from hardware.display.frame import Frame, Subject

STEPS, STEP_SECONDS = 5, 0.125
PRELUDE_SECONDS = 3
BEAT_SECONDS = 0.5


def moving_parts(subject: Subject) -> Parts:
    """The parts that animate. A frame's entrance plays again only when these change."""
    if not isinstance(subject, Frame):
        return ()
    return subject.prelude or tuple(p for p in subject.parts if isinstance(p, Poster | Cards))


def arriving(subject: Subject, before: Parts, elapsed: float) -> tuple[Subject, float]:
    """The frame so long after it replaced those moving parts, and the seconds until it changes."""
    if not isinstance(subject, Frame) or not moving_parts(subject):
        return subject, inf
    left = inf
    if subject.prelude:
        if elapsed >= PRELUDE_SECONDS:
            return subject, inf
        subject = replace(subject, parts=subject.prelude, footnote=None, holdings=())
        left = PRELUDE_SECONDS - elapsed
    if (step := int(elapsed / STEP_SECONDS)) < STEPS:
        up = sum(face is not None for p in before if isinstance(p, Cards) for face in p.faces)
        parts = tuple(
            structs.replace(p, still=up) if isinstance(p, Cards) else p for p in subject.parts
        )
        moved = replace(subject, parts=parts, progress=step / STEPS)
        return moved, STEP_SECONDS - elapsed % STEP_SECONDS
    if any(isinstance(part, Cards) and part.held for part in subject.parts):
        beat = int(elapsed / BEAT_SECONDS) % 2 == 0
        parts = tuple(
            structs.replace(p, beat=beat) if isinstance(p, Cards) else p for p in subject.parts
        )
        return replace(subject, parts=parts), BEAT_SECONDS - elapsed % BEAT_SECONDS
    return subject, left
