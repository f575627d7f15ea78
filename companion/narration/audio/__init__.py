"""Sound: mixing it, and making what is not speech."""
