"""What the table knows of the machine it runs on, and the host's say over it."""
