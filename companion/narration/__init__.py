"""Events to speech: a voice renders clips, and the narrator plays them through the mixer."""

from companion.narration.clips import Clips
from companion.narration.mixer import Mixer
from companion.narration.narrator import Narrator
from companion.narration.voice import SystemVoice, Voice, VoiceFailed

__all__ = ["Clips", "Mixer", "Narrator", "SystemVoice", "Voice", "VoiceFailed"]
