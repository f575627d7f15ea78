"""A game with plots and characters, to its unmasking, with no message left in English."""

import random
from dataclasses import replace
from functools import partial
from gettext import NullTranslations

import pytest

from companion.languages import LANGUAGES, language
from companion.narration.playback.wording import Rotation
from companion.table.preferences import Pace
from hardware.display.slides import slides
from tests.support.display import drawn
from tests.support.moves import moves_due, next_move
from tests.support.snapshots import steps_shown
from tests.support.tables import count_answers, seat
from web.app import create_app
from web.layouts.phone import phone_page
from web.layouts.table import table_page

OPTIONS = {"roles": "dealt", "plots": True, "characters": ["commander", "body_guard"]}


class Watched(NullTranslations):
    """Notes each text that its catalogue has, and each that falls back to English."""

    def __init__(self, catalogue):
        super().__init__()
        self._catalogue, self.found, self.missing = catalogue, set(), set()

    def _note(self, key):
        (self.found if key in self._catalogue._catalog else self.missing).add(key)

    def gettext(self, text):
        self._note(text)
        return self._catalogue.gettext(text)

    def pgettext(self, context, text):
        self._note(f"{context}\x04{text}")
        return self._catalogue.pgettext(context, text)

    def ngettext(self, one, many, count):
        self._note((one, 0))
        return self._catalogue.ngettext(one, many, count)


@pytest.mark.parametrize("tag", [tag for tag in LANGUAGES if tag != "en"])
@pytest.mark.slow
def test_every_page_frame_and_line_comes_from_the_catalogue(open_table, tag):
    """That nothing is shown which is not a message is for the made-up language's tests."""
    watched, wording, dice = Watched(language(tag).catalogue), Rotation(), random.Random(1)
    table = open_table(Pace.QUICK, seed=1, language=replace(language(tag), catalogue=watched))
    regions, cues, met = create_app(table).extensions["site"].regions, [], set()
    table.listen(cues.append)
    host, *_ = seat(table)
    table.play.start(host, options=OPTIONS)
    while (now := table.snapshot).pause or not now.unmasking:
        board = now.view()["board"]
        step = now.unmasking and steps_shown(now.unmasking)[-1]["event"]
        if (moment := (board["asking"], (board["showing"] or {}).get("event"), step)) not in met:
            met.add(moment)
            asked = [device for device, _ in moves_due(table)[:1]]
            for layout in (table_page, *(partial(phone_page, token=at) for at in (host, *asked))):
                regions.page(layout, now)
            for turn in range(len(slides(now))):
                drawn(now, turn)
        if now.pause:
            table.presenter.end_pause(now.pause.id)
        elif now.in_game:
            table.play.answer(*next_move(table, dice))
            count_answers(table)
        else:
            table.unmasking.unmask(host)
    for cue in cues:
        wording.passage_for(cue, table.snapshot)
    assert watched.missing == set()
    assert len(watched.found) > 300
