"""A step's scenes, as the game would have them shown at the table's pace."""

from collections.abc import Iterator, Sequence

from companion.match.referee import Setup
from companion.match.scene import Scene
from companion.script import Staging
from companion.table.preferences import Pace


def at_pace(scenes: Sequence[Scene], setup: Setup, pace: Pace) -> Iterator[Scene]:
    staging = Staging(pace is Pace.DRAMATIC, setup.number)
    for scene in scenes:
        news = tuple(filter(None, (setup.game.staged(event, staging) for event in scene.news)))
        if news or not scene.pause:
            yield scene if news == scene.news else scene.with_news(news)
