"""Events to speech: a studio renders clips, and the narrator plays them through the mixer."""

from companion.narration.clips import Clips
from companion.narration.mixer import Mixer
from companion.narration.narrator import Narrator
from companion.narration.studio import Studio, make_studio
from companion.narration.voice import SystemVoice, Voice, VoiceFailed

__all__ = [
    "Clips",
    "Mixer",
    "Narrator",
    "Studio",
    "SystemVoice",
    "Voice",
    "VoiceFailed",
    "make_studio",
]
