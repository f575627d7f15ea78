"""Gets the voice ready while people are still sitting down."""

import random
from collections.abc import Iterable, Iterator, Sequence

from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.messages import Language, Theme
from companion.moments.lines import Sound
from companion.narration.audio.ambience import bed
from companion.narration.audio.effects import effect
from companion.narration.playback.phrases import SEAT_MARK, marked, phrase_break, phrases_of
from companion.narration.playback.wording import wordings_of
from companion.narration.speech.renderer import SpeechRenderer
from companion.script import Event, Record, Refused
from companion.table import Table
from companion.table.machine.state import Audio
from companion.table.play.playing import at_pace
from companion.table.preferences import Pace
from companion.table.seating.evening import Player
from companion.table.snapshot import Snapshot

ANY_SEAT = "{0}"
ANSWERS = 1500
"""Random play this long meets nearly every line. Any other is rendered when it is first needed."""
HABIT = 0.6
"""How often a made-up player who must choose several takes the first ones."""


def keep_prerendered(table: Table, renderer: SpeechRenderer) -> None:
    """Follow the seats and the options until the table closes. This wants a thread of its own."""
    now, prerendered = table.snapshot, None
    while not table.closed:
        renderer.speak(table.snapshot.language)
        setup = now.effective_setup
        wanted = (
            (setup.number, setup.game, setup.players, setup.options),
            (now.evening.players, now.pace, now.themed),
            now.unmasking is None,
            renderer.is_natural,
        )
        if wanted != prerendered and now.machine.audio is not Audio.OFF:
            renderer.prerender(phrases_ahead(now))
            prerendered = wanted
            synthesise(now.theme)
        now = table.wait(now)


def phrases_ahead(now: Snapshot) -> Iterator[str]:
    """The rest of an unmasking, word for word, and then all that a game may need."""
    setup, rest = now.effective_setup, now.unmasking
    while rest and not rest.over:
        for text in texts_of(rest.telling, setup, now.pace, now.themed):
            yield from phrases_of(text, now.players, now.themed)
        rest = rest.advanced()
    if is_playable(setup):
        yield from repertoire(setup, now.evening.players, now.pace, now.themed)


def is_playable(setup: Setup) -> bool:
    try:
        setup.game.check(setup.players, setup.options)
    except Refused:
        return False
    return True


def synthesise(theme: Theme | None = None) -> None:
    """Each sound is kept once made. On a Pi, making one would hold up its first line."""
    for sound in Sound:
        effect(sound, theme)
    bed(theme)


def repertoire(
    setup: Setup, players: Sequence[Player], pace: Pace, language: Language
) -> Iterator[str]:
    """The phrases that this table may need, those of a game's beginning first."""
    seen = set()
    for text in texts_of(likely_events(setup, pace), setup, pace, language):
        for phrase in phrase_break(language).split(text):
            if (shape := SEAT_MARK.sub(ANY_SEAT, phrase)) in seen:
                continue
            seen.add(shape)
            if ANY_SEAT not in shape:
                yield from phrases_of(shape, players, language)
            elif shape.count(ANY_SEAT) == 1:
                for seat in range(1, len(players) + 1):
                    yield from phrases_of(shape.replace(ANY_SEAT, f"{{{seat}}}"), players, language)


def texts_of(
    events: Iterable[Event], setup: Setup, pace: Pace, language: Language
) -> Iterator[str]:
    for line in (line for event in events for line in setup.game.lines(event, setup.options)):
        yield from (marked(text, language) for text in wordings_of(line, pace))


def likely_events(setup: Setup, pace: Pace = Pace.DRAMATIC) -> Iterator[Event]:
    """From made-up games, with chance of their own: so a new game or variant needs no list."""
    dice, answers = random.Random(0), 0
    while answers < ANSWERS:
        referee = Referee(setup, Chance(answers))
        asked: list[str | None] = []
        while answers < ANSWERS:
            yield from (
                event for each in at_pace(referee.scenes, setup, pace) for event in each.news
            )
            if referee.scene.outcome and setup.game.debrief.unmasking:
                yield from setup.game.debrief.unmasking(record_of(referee), dice.randrange(100))
            # Random answers might never end a game.
            if referee.scene.outcome or len(referee.steps) > ANSWERS // 3:
                break
            # How much the seats agree varies, so that lopsided tallies come up too.
            agreement = dice.random()
            prompts = [(seat, referee.scene.prompt(seat)) for seat in range(1, setup.players + 1)]
            before, asked = asked, [prompt.name if prompt else None for _, prompt in prompts]
            for seat, prompt in prompts:
                if prompt and referee.scene.prompt(seat) == prompt:
                    options = dice.sample(prompt.options, len(prompt.options))
                    one = prompt.options[0] if dice.random() < agreement else options[0]
                    # Always choosing the first few is how the same team comes up twice.
                    few = list(prompt.options) if dice.random() < HABIT else options
                    # A question that is put again, as after a misdeal, wants a sensible answer.
                    sensible = asked == before and setup.game.bot(referee.scene.view(seat), dice)
                    at_random = one if prompt.count is None else few[: prompt.count]
                    referee.answer(seat, sensible or at_random)
                    answers += 1
    yield from setup.game.lesson(setup.players, setup.options)


def record_of(referee: Referee) -> Record:
    """Unsealed. A made-up game has no undo, so every event stands."""
    setup, outcome = referee.setup, referee.scene.outcome
    told = setup.game.read_log(told.event for step in referee.steps for told in step.told)
    answered_by = {step.request: step.seat for step in referee.steps if step.request and step.seat}
    return Record(setup.players, setup.options, outcome, True, told, None, answered_by)
