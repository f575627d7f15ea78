"""Twin tables: the deal differs, and a stand-in's choices, words and timing do not."""

from contextlib import closing
from functools import partial

import pytest

from companion.match.chance import Chance
from companion.narration.playback.wording import Rotation
from companion.table import Table
from companion.table.preferences import Pace
from hardware.display.slides import slides
from tests.support.server import CODE
from tests.support.stand_ins import begin, plainly, play_on
from tests.support.tables import Clock
from web.app import create_app
from web.layouts.phone import phone_page
from web.layouts.table import table_page


@pytest.fixture
def watch(tmp_path_factory, monkeypatch):
    """All that a game puts out, and when. Each seat gets the card at that place in the pack.

    The pack has any Commander first, and the spies last.
    """
    draw = Chance.draw

    def watch(pack, until=lambda now: False, choose=plainly, seed=1, **options):
        def stacked(chance, request, turn):
            drawn = draw(chance, request, turn)
            if request.name == "roles":
                drawn[:] = pack
            return drawn

        monkeypatch.setattr(Chance, "draw", stacked)
        folder = tmp_path_factory.mktemp("twin")
        with closing(Table(folder, code=CODE, pace=Pace.QUICK, clock=Clock(), seed=seed)) as table:
            regions, voice, seen = create_app(table).extensions["site"].regions, Rotation(), []

            def look(now):
                layouts = table_page, partial(phone_page, token=None)
                pages = [regions.page(layout, now) for layout in layouts]
                seen.append((table.clock(), now.view(), pages, slides(now)))

            def hear(cue):
                seen.append((table.clock(), voice.passage_for(cue, table.snapshot).lines))

            begin(table, votes="open", **options)
            table.watch(look)
            table.listen(hear)
            play_on(table, until, choose)
            return seen, table.snapshot

    return watch


def sides(now):
    return [now.view(seat)["secrets"]["side"] == "spies" for seat in range(1, 6)]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_loyal_stand_in_plays_alike_whoever_the_spies_are(watch, seed):
    one, now = watch([3, 4, 0, 1, 2], seed=seed, first_leader=4)
    two, twin = watch([0, 1, 3, 4, 2], seed=seed, first_leader=4)
    assert (sides(now), sides(twin)) == ([1, 1, 0, 0, 0], [0, 0, 1, 1, 0])
    assert "says:" in repr(one)
    assert len(one) > 50
    assert one == two


def test_a_spy_stand_in_plays_alike_whoever_the_commander_is(watch):
    def at_the_shot(now):
        return now.playing.scene.disguised_seat

    rules = {"until": at_the_shot, "characters": ["commander"], "first_leader": 4}
    one, now = watch([0, 1, 2, 3, 4], **rules)
    two, twin = watch([1, 2, 0, 3, 4], **rules)
    assert sides(now) == sides(twin) == [0, 0, 0, 1, 1]
    assert (
        now.view(1)["secrets"]["character"] == twin.view(3)["secrets"]["character"] == "commander"
    )
    assert one == two


def test_its_timing_is_the_same_on_either_side(watch):
    """Four people carry every vote, so the games keep step until a mission's cards are turned."""

    def cards_are_in(now):
        return now.playing.scene.play.asking == "card" and now.playing.closing

    def with_it(prompt):
        return [1, 5] if prompt.name == "team" else plainly(prompt)

    loyal, now = watch([3, 4, 0, 1, 2], cards_are_in, with_it)
    spy, twin = watch([3, 2, 0, 1, 4], cards_are_in, with_it)
    assert (sides(now)[4], sides(twin)[4]) == (False, True)
    assert len({time for time, *_ in loyal}) > 4
    assert [time for time, *_ in loyal] == [time for time, *_ in spy]
