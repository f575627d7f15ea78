"""The game on the table: starting it, answering it, showing it, and looking back on it."""
