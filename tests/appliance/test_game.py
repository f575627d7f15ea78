"""One game, from pairing to its end. Each check goes on from where the last left off."""

import re

import pytest

from tests.appliance import clips, radios
from tests.appliance.machine import SERVICE
from tests.appliance.table import Table

pytestmark = pytest.mark.xdist_group("hotspot")

USB, BLUETOOTH = 3, 5
YES, NO = 1, 2
PADS = {"host": USB, "1": USB, "2": USB, "3": USB, "4": BLUETOOTH}
SEATS = {2: "1", 3: "2", 4: "3", 5: "4"}
"""Ann, on the phone, is in seat 1."""
TAP, HOLD = 0.15, 2
SETTLE = 4
"""Seconds in which a press that was going to count would have."""
QUIET = 12
"""Seconds in which the lines after an answer are said."""


class Evening(Table):
    def __init__(self, table):
        vars(self).update(vars(table))

    def press(self, pad, button, done, seconds=TAP):
        """A press in a prompt's first moments is dropped, so press until it has counted."""
        for _ in range(6):
            self.machine.ask("tap", pad, button, seconds)
            for _ in range(16):
                if done():
                    return
                self.machine.sleep(0.5)
        pytest.fail(f"Pad {pad} does nothing.")

    def pads_answer(self, seats, button):
        """Ann answers last, so the prompt stays open."""
        for seat in seats:
            self.press(SEATS[seat], button, self.more_than(self.board()["answers_in"]))

    def more_than(self, count):
        return lambda: self.board()["answers_in"] > count

    def ann_answers(self, value):
        """As the page's script does, with the prompt that is written in the page."""
        page = self.until(
            lambda: re.search(r'data-prompt="(.+?)"', self.own_page()), "Ann's question"
        )
        self.as_host("/api/answer", prompt=page[1], value=value)

    def ann_answers_and_listens(self, value):
        """Asking the emulated guest anything while it speaks leaves gaps in the recording."""
        self.machine.wait_until_idle()
        self.ann_answers(value)
        self.machine.sleep(QUIET)

    def own_page(self):
        return self.page("/", self.tokens[0])

    def propose(self, team):
        self.wait_for("team")
        if self.board()["leader"] == 1:
            self.ann_answers(team)
            return
        # The leader's first Yes takes the leader; No then names the next player, clockwise.
        leader = SEATS[self.board()["leader"]]
        self.machine.sleep(1)
        for button in team:
            self.machine.ask("tap", leader, button)
            self.machine.sleep(1.5)
        self.press(leader, YES, lambda: self.board()["asking"] != "team", HOLD)

    def play_mission(self, card):
        self.wait_for("card")
        team = self.board()["team"]
        for seat in set(team) - {1}:
            count = self.board()["answers_in"]
            self.press(SEATS[seat], card, lambda count=count: self.card_is_in(count))
        if 1 in team:
            self.ann_answers("success")

    def card_is_in(self, count):
        board = self.board()
        return board["asking"] != "card" or board["answers_in"] > count

    def approve(self):
        self.wait_for("vote")
        self.pads_answer(SEATS, YES)
        self.ann_answers("approve")

    def spoken(self, words):
        """The line is spoken afresh, by the installed voice, to have something to look for."""
        self.machine.shell(
            f"/opt/resistance-companion/current/bin/companion say '{words}'"
            " --data-dir /tmp/voice --wav /tmp/line.wav"
        )
        return self.machine.read("/tmp/line.wav")


@pytest.fixture(scope="module")
def evening(on_hotspot):
    return Evening(on_hotspot)


def test_with_no_known_network_the_hotspot_rises_and_says_so(evening):
    assert radios.hotspot_is_up(evening.machine)
    evening.hear("my hotspot is on")


def test_a_second_radio_fetches_the_page_over_the_hotspot(evening):
    page = evening.own_page()
    assert "Ann" in page
    for asset in re.findall(r'(?:src|href)="(/static/[^"]+\.(?:js|css)[^"]*)"', page) or [None]:
        assert evening.page(asset, evening.tokens[0])
    evening.until(
        lambda: radios.HOTSPOT_ADDRESS in evening.page("/table", evening.tokens[0]), "the address"
    )
    since_boot = f'find /var/lib/{SERVICE}/templates -type f -newermt "$(uptime -s)"'
    assert not evening.machine.shell(since_boot), "The installer should have compiled these."


def test_a_usb_speaker_that_is_not_card_0_takes_over(evening):
    machine = evening.machine
    machine.plug_speaker()
    evening.until(lambda: is_playing_on_usb(evening), "the speaker to be opened")
    cards = machine.shell("cat /proc/asound/cards")
    assert re.search(r"0 \[Dummy", cards)
    assert re.search(r"1 \[.*USB", cards)


def is_playing_on_usb(evening):
    return "state:" in evening.machine.attempt("cat /proc/asound/card1/pcm0p/sub0/status")[1]


def test_usb_and_bluetooth_hid_pads_are_paired_and_take_seats(evening):
    machine = evening.machine
    for pad, bus in PADS.items():
        machine.ask("plug", pad, bus)
    evening.machine.sleep(2 * SETTLE)
    evening.press("host", YES, lambda: "Host, press Next" in evening.told())
    for pad in PADS:
        for button in (YES, NO):
            machine.ask("tap", pad, button)
            evening.machine.sleep(0.5)
    evening.hear("Pad 5, press Yes")
    evening.press("host", NO, lambda: "Pairing is over" in evening.told())
    for seat, pad in SEATS.items():
        evening.press(pad, YES, lambda seat=seat: len(evening.view()["players"]) == seat)
    names = [player["name"] for player in evening.view()["players"]]
    assert names == ["Ann", "Pad 1", "Pad 2", "Pad 3", "Pad 4"]


def test_pads_and_the_phone_play_to_the_first_vote(evening):
    evening.machine.ask("wait_for_file", clips.in_the_guest(clips.LEFT_TO_THE_GUEST), 300)
    evening.machine.wait_until_idle()
    evening.start()
    evening.wait_for("ready")
    evening.pads_answer(SEATS, YES)
    evening.ann_answers_and_listens("ready")
    evening.propose([1, 2])
    evening.wait_for("vote")


def test_the_narrator_is_in_the_usb_speakers_recording(evening):
    tape = evening.machine.tapes[0]
    assert tape.has(evening.spoken(clips.LEFT_TO_THE_GUEST))
    assert not tape.has(evening.spoken("The kettle has boiled over again."))


def test_a_usb_pad_is_unplugged_and_returns_in_mid_vote(evening):
    evening.machine.ask("unplug", "1")
    evening.until(
        lambda: "Plug in the USB cable of pad 1" in evening.own_page(), "the host to be told"
    )
    evening.machine.ask("plug", "1", USB)
    evening.until(lambda: "Plug in the USB cable" not in evening.own_page(), "the pad to be found")
    evening.pads_answer([2], NO)
    assert evening.board()["waiting_for"] == [1, 3, 4, 5]


def test_a_bluetooth_pad_keeps_its_seat_and_its_waking_press_answers_nothing(evening):
    machine = evening.machine
    machine.ask("unplug", "4")
    evening.until(lambda: "out of range: pad 4" in evening.own_page(), "the host to be told")
    machine.ask("wake", "4", BLUETOOTH, NO, machine.service("MainPID"))
    evening.hear("Awake again: pad 4")
    evening.machine.sleep(SETTLE)
    assert evening.board()["waiting_for"] == [1, 3, 4, 5]
    evening.pads_answer([5], YES)
    assert evening.board()["waiting_for"] == [1, 3, 4]


def test_the_watchdog_brings_back_a_hung_service_with_its_vote(evening):
    machine = evening.machine
    hung = machine.service("MainPID")
    machine.shell(f"kill -STOP {hung}")
    evening.until(lambda: machine.service("MainPID") not in (hung, "0"), "a new process", 180)
    machine.wait_for_service()
    assert "Watchdog timeout" in machine.log()
    evening.wait_for("vote")
    assert evening.board()["waiting_for"] == [1, 3, 4]
    evening.pads_answer([3, 4], YES)
    evening.ann_answers("approve")
    evening.wait_for("card")
    assert evening.board()["last_vote"]["approved_by"] == [1, 3, 4, 5]


def test_the_speaker_is_unplugged_and_returns_in_mid_game(evening):
    evening.machine.unplug_speaker()
    evening.play_mission(YES)
    evening.wait_for("team")
    assert "USB" not in evening.machine.shell("cat /proc/asound/cards")
    evening.machine.plug_speaker()
    evening.until(lambda: is_playing_on_usb(evening), "the speaker to be opened again")
    evening.propose([YES, NO, YES, NO, YES])
    evening.wait_for("vote")
    evening.pads_answer(SEATS, YES)
    evening.ann_answers_and_listens("approve")
    evening.wait_for("card")
    line = clips.path_of("Approved.").read_bytes()
    evening.until(lambda: evening.machine.tapes[1].has(line), "the line on the tape", 30, every=5)


def test_the_game_is_played_to_its_end(evening):
    evening.play_mission(YES)
    evening.propose([YES, NO, YES])
    evening.approve()
    evening.play_mission(YES)
    assert evening.until(lambda: evening.view()["outcome"], "the end")["winner"] == "resistance"
    evening.until(lambda: "Resistance wins" in evening.own_page(), "the result on the phone")
    evening.hear("Resistance wins")
    assert not re.search("Traceback|Error at", evening.machine.log())
