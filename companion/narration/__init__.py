"""Events to speech: a renderer renders clips, and the narrator plays them through the mixer."""

from companion.narration.audio.mixer import Mixer
from companion.narration.narrator import Narrator
from companion.narration.speech.clip_cache import ClipCache
from companion.narration.speech.renderer import SpeechRenderer, make_renderer
from companion.narration.voices.system import SystemVoice, Voice, VoiceFailed

__all__ = [
    "ClipCache",
    "Mixer",
    "Narrator",
    "SpeechRenderer",
    "SystemVoice",
    "Voice",
    "VoiceFailed",
    "make_renderer",
]
