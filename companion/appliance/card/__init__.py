"""Readying a Pi's memory card on any computer. What the Pi then runs is in systemd/card."""
