"""When a running table fetches a natural voice by itself."""

import os
import threading

from companion.cli.options import RunConfig
from companion.messages import ENGLISH, Language
from companion.narration import Narrator, SpeechRenderer
from companion.narration.voices import piper_package
from companion.narration.voices.natural import have_piper
from companion.table import Table

FETCH_VOICE = "COMPANION_FETCH_VOICE"
"""`./run` sets it to 1, and 0 forbids all fetching. Without it, nothing is installed, and the only
download is the voice of a language that the table has chosen."""


def may_ever_fetch_voice(config: RunConfig) -> bool:
    """Not for a demo, which is over too soon."""
    wanted = (
        config.settings["voice"] != "system" and config.audio != "off" and not config.voices_from
    )
    return wanted and os.environ.get(FETCH_VOICE) != "0" and piper_package.can_run()


def may_fetch_voice(config: RunConfig, language: Language) -> bool:
    through_run = os.environ.get(FETCH_VOICE) == "1"
    if language == ENGLISH:
        return may_ever_fetch_voice(config) and through_run and config.settings["voice"] is None
    return may_ever_fetch_voice(config) and (through_run or have_piper())


def keep_voice_fetched(
    config: RunConfig,
    table: Table,
    narrator: Narrator,
    renderer: SpeechRenderer,
    stop: threading.Event,
) -> None:
    """Each language is tried once, when it is first spoken. This wants a thread of its own."""
    now, tried = table.snapshot, set()
    while not table.closed:
        if (language := now.language) not in tried:
            tried.add(language)
            if may_fetch_voice(config, language) and not renderer.has_natural(language):
                from companion.narration.voice_upgrade import VoiceUpgrade  # It brings urllib.

                voices, rate = config.data_dir / "voices", config.settings["rate"]
                upgrade = VoiceUpgrade(table, narrator, renderer, voices, rate, stop)
                upgrade.run(language, installs_engine=os.environ.get(FETCH_VOICE) == "1")
        now = table.wait(now)
