"""Events to speech."""
