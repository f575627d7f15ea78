"""Pads, display and speaker."""
