"""Shuffles and rolls, each made once and then remembered."""

import random

from companion.script import Facts, Json
from companion.script.requests import Roll, Shuffle


class Chance:
    """Draws from the operating system, unless given a seed.

    A result is kept under its request's name and turn, so chance that is met again after an undo
    or a restart comes out as it did before.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._seed = seed
        self.results: Facts = {}

    def stream(self, key: str) -> random.Random:
        """One for each key: a secret draw must not shift a public one."""
        return random.SystemRandom() if self._seed is None else random.Random(f"{self._seed} {key}")

    def draw(self, request: Shuffle | Roll, turn: int) -> Json:
        size = request.size if isinstance(request, Shuffle) else request.sides
        key = f"{request.name} #{turn} of {size}"
        if key not in self.results:
            source = self.stream(key)
            self.results[key] = (
                source.sample(range(size), size)
                if isinstance(request, Shuffle)
                else source.randint(1, size)
            )
        return self.results[key]
