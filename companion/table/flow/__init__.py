"""What the table does by itself: running the game, showing it, and reminding."""
