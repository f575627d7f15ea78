"""Lets a template skip a costly macro whose inputs are as they were last time.

Only for what is public: the last drawing at each place is kept, whoever it was for.
"""

from collections.abc import Iterable

from jinja2.runtime import Macro
from markupsafe import Markup


class Reuse:
    def __init__(self) -> None:
        self._last: dict[tuple[str, object], tuple[tuple[object, ...], Markup]] = {}

    def one(self, macro: Macro, *inputs: object, place: object = None) -> Markup:
        """A macro that is used more than once on a page needs a place for each use."""
        key, call = (macro.name, place), (macro, *inputs)
        last = self._last.get(key)
        if last is None or last[0] != call:
            last = self._last[key] = call, Markup(macro(*inputs).strip())
        return last[1]

    def each(
        self, macro: Macro, items: Iterable[object], *inputs: object, place: object = None
    ) -> list[Markup]:
        """For a list that grows at its end."""
        return [self.one(macro, item, *inputs, place=(place, at)) for at, item in enumerate(items)]

    def forget(self) -> None:
        """Or each place would hold on to a piece of the last game that reached it."""
        self._last.clear()
