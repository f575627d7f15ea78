from companion.table.seating.evening import HOST_PAD
from hardware.display.names import label
from hardware.display.slides import slides
from tests.hardware.test_pseudo_language import english_said
from tests.support.display import drawn
from tests.support.pads import Fingers
from tests.support.stand_ins import asking, begin, play_on
from tests.support.tables import seat


def test_the_host_pad_makes_up_the_table_and_changes_the_number(table):
    seat(table, 3)
    fingers = Fingers(table)
    fingers.menu("Play with two stand-ins")
    assert len(table.snapshot.names) == 5
    fingers.menu("Seats and pads", "Stand-ins", "No stand-ins")
    assert table.snapshot.names == ("Ann", "Ben", "Cleo")


def test_the_host_pad_hands_a_seat_to_a_stand_in(table):
    begin(table, 5, 0)
    play_on(table, asking("team"))
    Fingers(table).menu("Seats and pads", "Hand a seat to a stand-in", "Cleo", "Yes")
    assert table.snapshot.names[2] == "⚙Radar"


def test_the_display_marks_a_stand_in_and_shows_its_reason(table):
    begin(table, first_leader=5)
    play_on(table, asking("vote"))
    now = table.snapshot
    assert label(5, now.names, 100) == "⚙RADAR"
    assert label(5, now.names, 26).startswith("⚙R")
    assert any("⚙Radar says" in repr(slide).replace("\\u2060", "") for slide in slides(now))
    assert all(drawn(now, turn).getbbox() for turn in range(len(slides(now))))


def test_all_that_the_pads_say_of_them_is_translatable(table):
    seat(table, 4)
    fingers = Fingers(table)
    fingers.menu("Play with one stand-in")
    fingers.menu("Seats and pads", "Stand-ins", "Play with two")
    table.play.start_next(HOST_PAD)
    fingers.menu("Seats and pads", "Hand a seat to a stand-in", "Cleo", "Yes")
    assert english_said(table.snapshot, fingers.messages) <= {"Cleo"}  # She has left.
