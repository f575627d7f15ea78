"""What the table does when an answer is slow to come. It goes by the public board alone."""

from dataclasses import dataclass

from companion.messages import Message, Seat, msg, names, plural, who
from companion.table.play.playing import Playing
from companion.table.snapshot import Snapshot

NUDGES = (45, 120)
"""Seconds after the latest answer."""
NUDGES_TO_CHOOSE = (300, 480)
"""A leader who has not chosen is usually arguing, which is the game."""
HANDING_ROUND = 15
"""Seconds added to a window on a shared device."""
TIME_TO_MEND = 1.5
"""Seconds after the last secret answer in which anyone can still change theirs."""
SECOND_PRESS = 0.5
"""Seconds added where there are three options, since a pad then takes two presses."""


@dataclass(frozen=True)
class Reminder:
    deadline: float
    text: Message


def next_reminder(now: Snapshot) -> Reminder | None:
    playing = now.playing
    if not playing or not now.in_game or now.pause or now.paused_by_host or window_closes(now):
        return None
    if now.seating.restored and not playing.scene.play.window:
        return None
    if playing.awaited and all(now.evening.player(seat).stand_in for seat in playing.awaited):
        return None
    if playing.draft and now.preferences.discussion_minutes:
        reminders = discussion(playing, playing.draft.chooser, now.preferences.discussion_minutes)
    else:
        reminders = nudges(playing) if now.preferences.nudges else []
    return next((each for each in reminders if each.deadline > playing.reminded_at), None)


def corrections_end(now: Snapshot) -> float | None:
    """When the answers, which are all in, will count. A change does not put it off."""
    playing = now.playing
    if not playing or not playing.closing or now.paused_by_host:
        return None
    prompts = filter(None, map(now.prompt, range(1, playing.setup.players + 1)))
    in_pairs = any(len(prompt.options) == 3 for prompt in prompts)
    return playing.last_activity_at + TIME_TO_MEND + SECOND_PRESS * in_pairs


def window_closes(now: Snapshot) -> float | None:
    """When silence becomes a pass. A device that must be handed round gets longer."""
    playing = now.playing
    if not playing or not playing.scene.play.window or playing.closing:
        return None
    waiting = playing.publicly_asked
    if now.paused_by_host or now.pause or now.seating.restored:
        return None
    if playing.choices.seconds:
        return playing.last_activity_at + playing.choices.seconds
    if any(seat in waiting for seat in now.seating.uncovered.values()):
        return None
    tokens = [now.evening.player(seat).token for seat in waiting]
    shared = any(token and len(now.evening.seats_of(token)) > 1 for token in tokens)
    return playing.last_activity_at + now.preferences.window_seconds + HANDING_ROUND * shared


def discussion_ends(now: Snapshot) -> float | None:
    """When the discussion timer runs out, if one is running."""
    playing, minutes = now.playing, now.preferences.discussion_minutes
    if (
        not (playing and playing.draft and minutes)
        or now.pause
        or now.paused_by_host
        or now.seating.restored
        or now.evening.player(playing.draft.chooser).stand_in
    ):
        return None
    return playing.last_activity_at + 60 * minutes


def discussion(playing: Playing, chooser: Seat, minutes: int) -> list[Reminder]:
    end = playing.last_activity_at + 60 * minutes
    warning = (
        Reminder(end - 60, msg("One minute left."))
        if minutes > 1
        else Reminder(end - 20, msg("Twenty seconds left."))
    )
    return [warning, Reminder(end, msg("Time is up. {name}, please choose.", name=who(chooser)))]


def nudges(playing: Playing) -> list[Reminder]:
    progress = playing.progress
    if (
        progress.waiting_for
        and (progress.answers_in or progress.answers_due == 1)
        and not playing.draft
    ):
        text = msg("Still waiting for: {names}.", names=names(playing.awaited))
    elif playing.draft:
        text = msg("{name}, please choose.", name=who(playing.draft.chooser))
    else:
        due = progress.answers_due - progress.answers_in
        text = plural(
            "Still waiting for {count:words} answer.",
            "Still waiting for {count:words} answers.",
            due,
        )
    delays = NUDGES if progress.answers_in else NUDGES_TO_CHOOSE
    return [Reminder(playing.last_activity_at + delay, text) for delay in delays]
