"""Cues put into words."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum, auto
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message, SeatName, msg, sentences
from companion.moments.lines import ONLY_SOUND, Line, Sound
from companion.narration.playback.phrases import marked, phrases_of
from companion.narration.playback.spoken_names import as_said
from companion.script import Event
from companion.table.cues import ActivePause, Aside, Cue, Notice, SoundCheck
from companion.table.faults import log_fault
from companion.table.preferences import Pace
from companion.table.seating.evening import name_among
from companion.table.snapshot import Snapshot

KNOWN_AFTER = 2
"""How often a table hears a line of procedure before it fades."""

SOUND_CHECK = (
    Line(msg("Sound check."), sound=Sound.SUCCESS),
    Line(msg("If everyone can hear this, you are ready to play.")),
)


class Kind(Enum):
    GAME = auto()
    NOTICE = auto()
    ASIDE = auto()


class Utterance(Struct, frozen=True):
    caption: Message | None
    """With the names in. Procedure that has faded to its sound has none."""
    phrases: tuple[str, ...]
    sound: Sound | None = None
    wait: float = 0
    counted_down: bool = False
    trailing: bool = False
    unawaited: bool = False

    def followed_by(self, remark: "Utterance") -> "Utterance":
        caption = sentences(self.caption, remark.caption)
        return replace(self, caption=caption, phrases=self.phrases + remark.phrases)


class Passage(Struct, eq=False):
    """One cue's lines, with the names in, as they are to be said."""

    kind: Kind
    lines: tuple[Utterance, ...]
    pause: ActivePause | None = None
    dropped: bool = False
    """No more of its lines will start."""
    cut: bool = False
    """Nor will the line under way be finished."""
    said: int = 0
    """How many of its lines have been said to their end."""
    quiet_until: float = 0
    """When the wait after the last of those ends."""
    interrupted: bool = False
    """It was cut for an aside. Another passage has the rest of its lines, and ends its pause."""

    @property
    def night(self) -> bool:
        return self.pause is not None and self.pause.night


class Rotation:
    """Takes a line's wordings in turn. Never by chance, so equal games sound the same."""

    def __init__(self) -> None:
        self._said: Counter[Message] = Counter()
        self._evening = 0
        self._spellings: dict[str, str] = {}
        """Of everyone who has been here this evening, by name."""

    def passage_for(self, cue: Cue, now: Snapshot) -> Passage:
        if now.evening.number != self._evening:
            self._said, self._spellings, self._evening = Counter(), {}, now.evening.number
        here = (*cue.players, *now.evening.everyone)
        self._spellings |= {player.name: player.spoken or player.name for player in here}
        preferences, quick = now.preferences, now.pace is Pace.QUICK
        waits = preferences.pace is not Pace.INSTANT or cue.pause is not None
        language = now.language.themed(cue.setup.theme) if cue.setup else now.themed
        seats = {player.name: SeatName(seat) for seat, player in enumerate(cue.players, 1)}

        def respell(text: str) -> SeatName | str:
            is_name = text in self._spellings or text in now.past.known_names
            said = as_said(self._spellings.get(text, text), language) if is_name else text
            return seats.get(text, said)

        lines: list[Utterance] = []
        for line in (line for event in cue.events for line in lines_for(event, cue)):
            if (text := self._next_wording(line, preferences.pace)) is not None:
                wait = preferences.night_seconds if line.look else line.wait
                shown = line.text if text == ONLY_SOUND else text
                faded = line.fades and text == ONLY_SOUND
                lines.append(
                    Utterance(
                        caption=None if faded else shown.naming(partial(name_among, cue.players)),
                        phrases=phrases_of(marked(text, language, respell), cue.players, language),
                        sound=line.sound,
                        wait=wait if waits else 0,
                        counted_down=line.look,
                        trailing=line.unawaited or (line.trailing and quick),
                        unawaited=line.unawaited,
                    )
                )
                if line.colour and len(lines) > 1 and lines[-2].unawaited:
                    lines[-2:] = [lines[-2].followed_by(lines[-1])]
        noticed = any(isinstance(event, Notice) for event in cue.events)
        kind = Kind.NOTICE if noticed else Kind.GAME if cue.setup else Kind.ASIDE
        return Passage(kind, tuple(lines), cue.pause)

    def _next_wording(self, line: Line, pace: Pace) -> Message | None:
        wordings, key = wordings_of(line, pace), line.text.naming(lambda seat: "")
        times = self._said[key]
        spent = line.colour and times >= len(wordings)
        faded = line.fades and times >= KNOWN_AFTER
        if not wordings or spent or (faded and not line.sound):
            return None
        self._said[key] += 1
        return ONLY_SOUND if faded else wordings[times % len(wordings)]


def wordings_of(line: Line, pace: Pace) -> tuple[Message, ...]:
    if pace is Pace.QUICK and line.flourish:
        return ()
    if line.silent:
        return (ONLY_SOUND,)
    return (
        (line.brief,) if pace is Pace.QUICK and line.brief is not None else (line.text, *line.also)
    )


def lines_for(event: Event, cue: Cue) -> Iterable[Line]:
    if isinstance(event, Notice | Aside):
        return [Line(event.text)]
    if isinstance(event, SoundCheck):
        return SOUND_CHECK
    try:
        return list(cue.setup.game.lines(event, cue.setup.options)) if cue.setup else []
    except Exception as error:
        log_fault("Wording an event", error)
        return []
