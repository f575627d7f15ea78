"""The bench, with pads, the voice and the small display alone."""

from hardware.display.slides import slides
from tests.support.pads import HOST, NEXT, YES
from tests.support.tables import reject_five_teams


def six_on_five_pads(fingers):
    fingers.start()
    fingers.menu("Seats and pads", "Bench", "Add to the bench", "A guest")
    assert fingers.said[-1] == "Guest 11 is on the bench."
    reject_five_teams(fingers.table)
    fingers.wait(5)


def test_a_guest_with_no_device_takes_over_a_chair_and_its_pad(table, fingers):
    six_on_five_pads(fingers)
    shown = slides(table.snapshot)[1].subject
    assert (shown.title, shown.text) == ("Next game", "Guest 11 for Pad\u2060 5, pad 5")
    fingers.host(NEXT)
    assert fingers.said[-2:] == [
        "Pad 5 is now called Guest 5.",
        "Guest 11, take Guest 5’s chair, and pad 5.",
    ]
    pads = {each.name: each.pad for each in table.snapshot.evening.everyone}
    assert (pads["Guest 11"], pads["Guest 5"]) == (5, None)


def test_the_menu_keeps_someone_in(table, fingers):
    six_on_five_pads(fingers)
    fingers.menu("Bench", "Keep in", "Pad 5")
    assert fingers.said[-1] == "Guest 11 for Pad 4, pad 4."
    fingers.menu("Bench", "Back to their turn", "Pad 5")
    assert fingers.said[-1] == "Guest 11 for Pad 5, pad 5."


def test_holding_yes_sits_one_out_and_a_tap_comes_back(table, fingers):
    for pad in range(1, 7):
        fingers.tap(pad, YES)
    for pad in (2, 3):
        fingers.hold(pad, YES)
    assert fingers.said[-1] == "Pad 3 sits this one out. Press yes to come back."
    fingers.tap(2, YES)
    fingers.host(NEXT)
    assert [each.pad for each in table.snapshot.players] == [1, 2, 4, 5, 6]


def test_calling_the_menu_from_a_seat_does_not_sit_it_out(table, fingers):
    fingers.tap(1, YES)
    fingers.call_menu(1)
    assert str(table.snapshot.overlay.title).startswith("Menu")
    assert table.snapshot.evening.player(1).wish is None


def test_three_are_told_what_they_can_play(fingers):
    for pad in range(1, 4):
        fingers.tap(pad, YES)
    fingers.tap(HOST, NEXT)
    assert fingers.said[-1].endswith("can play Exploit!, Specter Ops, or add stand-ins.")
