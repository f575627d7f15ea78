"""A table companion for The Resistance. `Match` and `Refused` are its whole Python API."""

from companion.match import Match
from companion.script import Refused

__all__ = ["Match", "Refused"]
