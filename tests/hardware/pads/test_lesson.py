from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.support.display import drawn, shows
from tests.support.frames import check_frame
from tests.support.pads import BACK, HOST, NEXT, YES, Fingers
from tests.support.snapshots import steps_shown
from tests.support.tables import play_until


def test_back_gives_the_lesson_until_the_table_has_finished_a_game(open_table):
    table = open_table(Pace.QUICK, seed=1)
    fingers = Fingers(table)
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    assert shows(drawn(table.snapshot), "Back: rules")
    assert fingers.said[-1].endswith("To learn the game first, press back.")
    fingers.tap(HOST, BACK)
    pictures = set()
    while lesson := table.snapshot.lesson:
        check_frame(table.snapshot, f"lesson {steps_shown(lesson)[-1]['topic']}")
        pictures.add(drawn(table.snapshot).tobytes())
        table.presenter.end_pause(table.snapshot.pause.id)
    assert len(pictures) == 11
    fingers.host(NEXT)
    play_until(table)
    table.hosting.end_game(HOST_PAD)
    fingers.wait(3)
    fingers.tap(HOST, BACK)
    assert table.snapshot.lesson is None
    assert not shows(drawn(table.snapshot), "Back: rules")


def test_a_lesson_with_no_steps_of_its_own_has_a_frame(open_table):
    table = open_table(Pace.QUICK)
    table.play.prepare(HOST_PAD, "exploit")
    Fingers(table).tap(HOST, BACK)
    assert shows(drawn(table.snapshot), "Lesson")
