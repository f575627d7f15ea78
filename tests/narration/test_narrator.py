import threading

import pytest

from companion.games.resistance.events import CardsTurned
from companion.messages import msg, who
from companion.narration.audio.mixer import Mixer
from companion.narration.narrator import Narrator
from companion.narration.playback import speech_queue
from companion.narration.playback.line_player import NATURAL_PATIENCE
from companion.script import WrongMoment
from companion.table.cues import Aside, Notice, Tick
from companion.table.machine.state import Audio
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.support.room import STEP
from tests.support.server import eventually
from tests.support.tables import NAMES, answer_all, board, play_until, propose, seat

BRIEFING = "Five players: three Resistance, two spies."


def test_later_lines_are_on_order_before_the_first_has_ended(room):
    room.start().plans[BRIEFING] = room.narrator.close
    assert room.listen() == [BRIEFING]
    assert "Votes are anonymous." in room.ordered


def test_quick_pace_is_quicker_and_turns_the_cards_all_at_once(open_room):
    def mission(pace, turns):
        room = open_room(pace)
        room.table.hosting.new_evening(HOST_PAD)
        play_until(room.start().table, "card")
        room.listen()
        turned, table = [], room.table
        table.listen(lambda cue: turned.extend(e for e in cue.events if isinstance(e, CardsTurned)))
        answer_all(table, "fail")
        room.listen()
        assert [len(each.cards) for each in turned] == turns
        return room.took

    assert mission(Pace.DRAMATIC, [0, 1, 2]) > mission(Pace.QUICK, [2]) + 3


def test_routine_lines_vary(room):
    play_until(room.start().table, "team")
    calls = []
    for _ in range(2):
        propose(room.table)
        calls.append(room.listen()[-1])
        answer_all(room.table, "reject")
        room.listen()
    assert calls[0] != calls[1]


def test_it_warns_before_a_fifth_team(room):
    play_until(room.start().table, "team")
    warned = []
    for _ in range(4):
        play_until(room.table, "vote")
        answer_all(room.table, "reject")
        warned.append(any("spies win" in line for line in room.listen()))
    assert warned == [False, False, False, True]


def test_it_warns_before_a_mission_that_takes_two_fails(room):
    play_until(room.start(7).table, "team")
    warned = []
    for card in ("success", "fail", "success"):
        play_until(room.table, "card")
        answer_all(room.table, card)
        warned.append(any("takes two" in line for line in room.listen()))
    assert warned == [False, False, True]


def test_stale_lines_are_dropped_but_never_a_notice(room):
    play_until(room.start().table, "team")
    room.table.presenter.say(Notice(msg("{a} is the host, and {b} is not.", a=who(2), b=who(9))))
    propose(room.table)
    notice, team, _ = room.listen()
    assert notice == "Ben is the host, and Seat 9 is not."
    assert "Ann and Ben" in team


def test_a_long_backlog_at_instant_pace_loses_its_oldest_lines(open_room, monkeypatch):
    monkeypatch.setattr(speech_queue, "LONGEST_QUEUE", 5)
    room = open_room(Pace.INSTANT)
    room.table.presenter.say(Notice(msg("Kept.")))
    play_until(room.start().table)
    said = room.listen()
    assert said[0] == "Kept."
    assert "Resistance wins" in said[-3]
    assert said[-1] == "Turn your cards over, and the host will mark the spies."
    assert BRIEFING not in said


def test_an_aside_is_cut_short_by_the_next(room):
    room.table.presenter.say(Aside(msg("One.")))
    room.plans["One."] = lambda: [
        room.table.presenter.say(Aside(msg(text))) for text in ("Two.", "Three.")
    ]
    assert room.listen() == ["One.", "Three."]
    assert room.took == pytest.approx(STEP + 1.2)


def test_repeat_says_the_last_thing_once_however_often_it_is_pressed(room):
    briefing = room.start().listen()
    room.table.presenter.repeat()
    room.table.presenter.repeat()
    assert room.listen() == briefing


def test_skip_cuts_the_lesson_short(room):
    (host,) = seat(room.table, 1)
    room.table.narration.teach(host)
    lesson = room.listen()
    room.table.narration.teach(host)
    room.plans[lesson[1]] = lambda: room.table.narration.skip(host)
    assert room.listen() == lesson[:2]
    assert room.table.snapshot.pause is None


def test_the_lesson_fits_the_table(room):
    host, *_ = seat(room.table, 10)
    room.table.play.prepare(host, options={"votes": "tokens"})
    room.table.narration.teach(host)
    lesson = " ".join(room.listen())
    assert all(words in lesson for words in ("four of you", "token", "fourth mission"))


def test_a_muted_narrator_captions_until_it_is_unmuted(room):
    (host,) = seat(room.table, 1)
    room.table.status.set_audio(Audio.SPEAKER)
    for muted, how in [(True, "Caption"), (False, "Narrator")]:
        room.table.narration.mute(host, muted)
        room.table.narration.check_sound(host)
        assert room.listen() == room.said([how]) != []
        assert any(room.heard) is not muted


@pytest.mark.parametrize(
    ("audio", "why"), [(Audio.OFF, "The sound is turned off."), (Audio.WANTED, "No speaker.")]
)
def test_a_sound_check_that_nobody_could_hear_says_why(room, audio, why):
    (host,) = seat(room.table, 1)
    room.table.status.set_audio(audio)
    with pytest.raises(WrongMoment, match=why):
        room.table.narration.check_sound(host)


def test_a_tick_sounds_over_the_line_under_way(room):
    def hello(plan):
        room.table.presenter.say(Notice(msg("Hello.")))
        room.plans["Hello."] = plan
        room.listen()
        return room.heard

    ticked, plain = hello(lambda: room.table.presenter.say(Tick())), hello(lambda: None)
    assert len(ticked) == len(plain)
    assert ticked != plain


def test_a_line_that_is_not_ready_in_time_takes_the_quick_voice(room):
    room.voice = "slow"
    room.table.presenter.say(Notice(msg("Hello.")))
    room.listen()
    assert room.said(["Narrator"]) == ["Hello."]
    assert room.took == pytest.approx(NATURAL_PATIENCE + 1.2, abs=STEP)


@pytest.mark.parametrize(
    ("device", "part", "broken", "mended"),
    [
        ("voice", "voice", "broken", "ready"),
        ("voice", "voice", "hung", "ready"),
        ("output", "playing", False, True),
    ],
)
def test_a_dead_device_is_reported_once_and_used_when_back(room, device, part, broken, mended):
    setattr(room.start(), part, broken)
    assert room.listen() == room.said(["Caption"]) != []
    assert [record.levelname for record in room.caplog.records].count("WARNING") == 1
    assert list(room.table.snapshot.machine.troubles) == [device]

    setattr(room, part, mended)
    room.table.presenter.repeat()
    assert room.listen() == room.said(["Narrator"])
    assert room.table.snapshot.machine.troubles == {}


def test_a_fault_in_the_wording_does_not_stall_its_pause_or_log_its_text(room, monkeypatch):
    def fail(*_, **__):
        raise ValueError("a secret")

    play_until(room.start().table, "team")
    room.listen()
    propose(room.table)
    monkeypatch.setattr("companion.script.game.Game.lines", fail)
    assert room.listen() == []
    assert board(room.table)["asking"] == "vote"
    assert "ValueError" in room.caplog.text
    assert "a secret" not in room.caplog.text


def test_closing_ends_the_thread_in_mid_night(open_table):
    table = open_table(Pace.DRAMATIC)
    table.play.start(seat(table)[0])
    answer_all(table, "ready")
    narrator = Narrator(table, Mixer(), None)
    thread = threading.Thread(target=narrator.run, daemon=True)
    thread.start()
    eventually(lambda: table.snapshot.pause.script)
    narrator.close()
    thread.join(30)
    assert not thread.is_alive()
    assert table.snapshot.night


def test_a_muted_narrator_still_announces_a_moved_seat(room):
    room.start().listen()
    room.table.narration.mute(room.host, True)
    room.table.requests.claim(room.host, "Ben")
    room.listen()
    assert room.said(["Narrator"]) == ["Ben now shares a screen with Ann."]
    assert any(room.heard)


def test_a_muted_narrator_still_says_who_has_a_shared_screen(room):
    device = room.table.lobby.join_several(NAMES[:5])
    room.table.play.start(device, options={"roles": "dealt"})
    room.table.narration.mute(device, True)
    room.listen()
    room.table.devices.uncover(device, "Ben")
    room.table.narration.skip(device)
    room.listen()
    assert room.said(["Narrator"]) == ["Ben has the screen."]
    assert any(room.heard)
