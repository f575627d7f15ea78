import pytest

from companion.games.resistance import RESISTANCE
from companion.script import Refused, WrongMoment
from companion.table.play.night_only import Numbers
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.support.tables import board

DEFAULTS = RESISTANCE.read_options({}, 5)
NIGHT = [str(line.text) for line in RESISTANCE.lines(RESISTANCE.night(5, DEFAULTS), DEFAULTS)]


def test_the_night_is_spoken_whole_and_then_the_game_goes_on(room):
    assert room.nightfall().listen()[:4] == NIGHT
    assert (NIGHT[0], NIGHT[-1]) == ("Everyone, close your eyes.", "Everyone, open your eyes.")
    assert room.said(["Caption"]) == []
    assert board(room.table)["asking"] == "team"


def test_the_room_is_never_silent_while_eyes_are_closed(room):
    room.nightfall().plans[NIGHT[-1]] = room.narrator.close
    room.listen()
    assert len(room.heard) > 400_000
    assert bytes(200) not in room.heard


def test_the_look_lasts_as_long_as_the_host_has_set(room):
    def night_takes(seconds):
        room.table.narration.tune(host, "night_seconds", seconds)
        room.table.night.begin(HOST_PAD)
        room.listen()
        return room.took

    _, host = room.table.lobby.join("Ann")
    assert night_takes(10) - night_takes(3) == pytest.approx(7, abs=0.3)


def test_a_night_cut_short_by_shutdown_starts_again_after_it(room, open_room):
    room.nightfall().plans[NIGHT[1]] = room.narrator.close
    room.listen()
    assert open_room().listen()[:4] == NIGHT


@pytest.mark.parametrize("control", ["repeat", "skip"])
def test_repeat_and_skip_only_start_it_again(room, control):
    room.nightfall().plans[NIGHT[1]] = lambda: getattr(room.table.narration, control)(room.host)
    assert room.listen()[:6] == NIGHT[:2] + NIGHT


def test_a_speaker_that_drops_out_for_a_moment_starts_it_again(room):
    room.nightfall().plans[NIGHT[1]] = lambda: (room.mixer.detach(), room.mixer.attach())
    assert room.listen()[:6] == NIGHT[:2] + NIGHT


@pytest.mark.parametrize("silence", ["unplugged", "muted", "stalled"])
def test_when_the_sound_goes_the_host_gets_the_whole_script(room, silence):
    scripts = []

    def wake():
        scripts.append([str(text) for text, _ in room.table.snapshot.pause.script])
        room.table.narration.end_reading(room.host)

    room.nightfall().plans = {
        NIGHT[1]: {
            "unplugged": room.mixer.detach,
            "muted": lambda: room.table.narration.mute(room.host, True),
            "stalled": lambda: setattr(room, "playing", False),
        }[silence],
        NIGHT[-1]: wake,
    }
    room.listen()
    assert scripts == [NIGHT]
    assert board(room.table)["asking"] == "team"


def test_a_spoken_night_cannot_be_ended_by_hand(room):
    room.nightfall()
    with pytest.raises(WrongMoment):
        room.table.narration.end_reading(room.host)


def test_a_script_gives_way_to_a_speaker_that_turns_up(open_room):
    room = open_room(speaker=False).nightfall()
    room.plans[NIGHT[-1]] = lambda: (room.mixer.attach(), setattr(room, "playing", True))
    room.listen()
    assert room.said(["Narrator"])[:4] == NIGHT


def test_a_script_that_nobody_ends_does_not_stall_the_game(open_room):
    room = open_room(Pace.QUICK, speaker=False).nightfall()
    room.listen()
    assert board(room.table)["asking"] == "team"
    assert (room.ordered, room.table.snapshot.machine.troubles) == ([], {})


def test_a_pause_closes_the_spies_eyes_before_anyone_else_opens_theirs(room):
    room.nightfall().plans[NIGHT[1]] = lambda: room.table.hosting.set_paused(room.host, True)
    assert room.listen()[2:] == [NIGHT[0], f"The host has paused the game. {NIGHT[-1]}"]


def test_nobody_takes_over_while_eyes_are_closed(room):
    table = room.nightfall().table
    with pytest.raises(WrongMoment, match="Eyes are closed"):
        table.requests.take_over(table.devices.admit())


@pytest.mark.slow
def test_a_night_with_no_game_waits_at_its_line_and_goes_on_from_there(room):
    night, clock = room.table.night, room.table.clock
    night.begin(HOST_PAD)
    room.plans[NIGHT[1]] = lambda: night.hold(HOST_PAD, True)
    until = clock() + 400

    def go_on_later():
        room.table.tick()
        if clock() > until and room.table.snapshot.pause.held:
            night.hold(HOST_PAD, False)

    room.meanwhile = go_on_later
    assert room.listen() == [NIGHT[0], NIGHT[1], *NIGHT[1:]]
    assert room.took > 400


def test_the_last_night_is_remembered_and_one_that_does_not_fit_is_refused(table, open_table):
    spies = ["false_commander", "deep_cover", "blind_spy"]
    table.night.begin(HOST_PAD, {"characters": spies}, Numbers(players=7, looks=8))
    now = (table := open_table()).snapshot
    assert (now.night_setup.players, now.preferences.night_seconds) == (7, 8)
    assert list(now.night_setup.options["characters"]) == spies
    assert now.next_setup.options["characters"] == ()
    with pytest.raises(Refused, match="only two spies"):
        table.night.begin(HOST_PAD, night=Numbers(players=5))
