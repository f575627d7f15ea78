"""Phrases rendered to sound, and kept."""
