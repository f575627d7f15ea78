import re

import pytest

from tests.support.tables import seat


@pytest.fixture
def start():
    """Seats five phones and starts a game that seat 1 leads. Returns the host's token."""

    def start(table, **options):
        host, *_ = seat(table)
        table.play.start(host, options={"first_leader": 1} | options)
        return host

    return start


def name_of(event):
    return re.sub(r"(?<=.)([A-Z])", r"_\1", type(event).__name__).lower()


@pytest.fixture
def listen():
    """Returns a list that grows by the name of each event that the table cues."""

    def listen(table):
        heard = []
        table.listen(lambda cue: heard.extend(name_of(event) for event in cue.events))
        return heard

    return listen
