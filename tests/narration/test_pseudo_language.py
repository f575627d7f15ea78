"""Every line of every game, in a language that has no English in it."""

import pytest

from companion.narration.playback.wording import Rotation
from companion.narration.speech.prerender import likely_events
from companion.table.cues import Cue, SoundCheck
from companion.table.preferences import Pace, Preferences
from companion.table.seating.evening import Evening, Player
from companion.table.snapshot import Snapshot
from tests.support.pseudo import bare_english, pseudo_language
from tests.support.records import a_few_setups, label
from tests.support.tables import NAMES

PLAYERS = (*map(Player, NAMES[:1]), Player("🎲"), *map(Player, NAMES[2:]))


@pytest.mark.parametrize("setup", list(a_few_setups()), ids=label)
@pytest.mark.slow
def test_no_caption_and_no_spoken_phrase_is_bare_english(setup):
    language, wording, texts = pseudo_language(), Rotation(), set()
    for event in [SoundCheck(), *likely_events(setup)]:
        for pace in (Pace.QUICK, Pace.DRAMATIC):
            now = Snapshot(Evening("BCDFG"), Preferences(pace), language)
            lines = wording.passage_for(Cue((event,), PLAYERS, setup), now).lines
            texts |= {
                t for line in lines for t in (language.render(line.caption or ""), *line.phrases)
            }
    assert len(texts) > 40
    assert bare_english(" ".join(texts), [*NAMES, "Name"]) == []
