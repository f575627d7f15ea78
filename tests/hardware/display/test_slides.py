from dataclasses import replace
from math import inf

import pytest
import zxingcpp

from companion.messages import msg
from companion.table.cues import ActivePause, Overlay
from companion.table.machine.state import Hotspot
from companion.table.seating.evening import HOST_PAD
from hardware.display.display import Display
from hardware.display.names import legible
from hardware.display.simulated_panel import SimulatedPanel
from hardware.display.slides import TURN_SECONDS, showing, slides
from tests.support.display import (
    COLOUR_SIZES,
    alike,
    drawn,
    qr_text,
    shows,
)
from tests.support.frames import check_frame, colour_strip
from tests.support.snapshots import changed
from tests.support.tables import play_until, seat

HOTSPOT = Hotspot("Resistance", "quiet-Otter-42")
SCRIPT = (
    (msg("Everyone, close your eyes."), 2),
    (msg("Spies, open your eyes and find each other."), 5),
)
TROUBLE = {"speaker": msg("The speaker is not working. Check its lead.")}


@pytest.fixture
def lobby(table):
    seat(table)
    table.status.set_address("http://10.42.0.1:8080")
    return table.snapshot


@pytest.fixture
def voting(table, lobby):
    table.play.start(HOST_PAD, options={"first_leader": 1})
    play_until(table, "vote")
    return table.snapshot


def night(now, script=(), pause_id=1):
    return replace(now, pause=ActivePause(pause_id, now.night_setup, (), True, inf, script))


@pytest.mark.parametrize(
    ("name", "changes", "turn", "words"),
    [
        (
            "menu",
            {"overlay": Overlay(msg("Menu"), msg("Volume"), msg("Next: choose. Back: skip"))},
            0,
            "Volume",
        ),
        ("roll call", {"roll_call": (3, 1)}, 0, "2/5 in"),
        ("welcome back", {"restored": True}, 1, "Welcome back"),
        ("wifi", {"hotspot": HOTSPOT}, 0, "Wi-Fi"),
        ("lobby trouble", {"troubles": TROUBLE, "address": ""}, 0, "speaker"),
    ],
)
def test_the_frames_between_games(lobby, name, changes, turn, words):
    now = changed(lobby, **changes)
    check_frame(now, name, turn)
    assert shows(drawn(now, turn), words)


@pytest.mark.parametrize(
    ("name", "changes", "words"),
    [
        ("paused", {"paused_by_host": True}, ["Paused"]),
        ("restored", {"restored": True}, ["Game restored", "0/5 voted"]),
        ("notice", {"notice": msg("Ann took back the team.")}, ["took back", "0/5 voted"]),
        ("trouble", {"troubles": TROUBLE}, ["speaker", "0/5 voted"]),
    ],
)
def test_the_frames_during_a_game(voting, name, changes, words):
    now = changed(voting, **changes)
    check_frame(now, name)
    assert all(shows(drawn(now), each) for each in words)


def test_a_long_notice_hides_no_play(voting):
    assert drawn(replace(voting, notice=msg("Much to say. " * 20))) == drawn(voting)


def test_the_join_code_can_be_put_up_during_a_game(voting):
    assert (
        qr_text(drawn(replace(voting, overlay=Overlay(msg("Join"), invitation=True))))
        == voting.join_link
    )


def test_a_night_with_no_game_and_one_with_no_sound(lobby):
    check_frame(night(lobby), "night alone")
    now = night(lobby, SCRIPT)
    check_frame(now, "read aloud", 2)
    check_frame(now, "press next", 3)
    assert [slide.subject.text for slide in slides(now)[1:3]] == [str(line) for line, _ in SCRIPT]
    assert showing(slides(now), 10_000)[0].subject.title == "Press Next"


def test_a_night_begun_again_is_read_from_its_first_line(table, lobby):
    panel, times = SimulatedPanel(), [0]
    display = Display(table, panel.connect, clock=lambda: times[-1])
    for time, pause_id, words in [(0, 1, "no sound"), (60, 1, "Press Next"), (61, 2, "no sound")]:
        times.append(time)
        display.refresh(night(lobby, SCRIPT, pause_id))
        assert shows(panel.png(), words)


def test_the_wifi_code_takes_turns_with_the_join_code(table, lobby):
    panel, times, read = SimulatedPanel(), [0], []
    display = Display(table, panel.connect, clock=lambda: times[-1])
    for turn in range(4):
        times.append(turn * TURN_SECONDS)
        display.refresh(changed(lobby, hotspot=HOTSPOT))
        read.append(qr_text(panel.png()))
    advice = None
    assert read == [HOTSPOT.link, lobby.join_link, advice, HOTSPOT.link]


@pytest.mark.parametrize("size", [*COLOUR_SIZES, (240, 320), (160, 128), (1920, 1080)])
def test_a_reader_decodes_both_codes_at_any_size(lobby, size):
    now = changed(lobby, hotspot=HOTSPOT, troubles=TROUBLE)
    pictures = [drawn(now, turn, size) for turn in (0, 1)]
    assert {each.size for each in pictures} == {size}
    read = [zxingcpp.read_barcodes(each)[0].text for each in pictures]
    assert read == [HOTSPOT.link, now.join_link]


def test_a_name_in_a_sentence_is_written_as_it_is_or_becomes_its_seat():
    written = legible("🙂, 李明 and Zoë left.", ["Zoë", "🙂", "李明"])
    assert written == "Seat\N{WORD JOINER} 2, 李\N{WORD JOINER}明 and Zoë left."


def test_the_colour_tolerance_still_notices_one_wrong_figure(lobby):
    one, other = (
        colour_strip(replace(lobby, overlay=Overlay(msg("{n}/5 voted", n=n))), 0) for n in (3, 5)
    )
    assert not alike(one, other)


def test_a_long_hint_makes_more_pages_and_loses_no_word(lobby):
    text = "Wonderfully knowledgeable troublemakers overshadowed everybody"
    overlay = Overlay(msg("Menu"), msg(text), msg("A hint that takes two lines of the panel"))
    now = replace(lobby, overlay=overlay)
    pictures = [drawn(now, turn) for turn in range(len(slides(now)))]
    assert all(any(shows(each, word) for each in pictures) for word in text.split())
