import pytest

from companion.match.scene import Scene
from companion.messages import msg
from companion.script import Decision, Refused
from companion.table.cues import Aside, Notice
from companion.table.faults import NotAllowed, UnknownDevice
from companion.table.play.reminders import next_reminder
from companion.table.play.setups import offered
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD, Pad
from companion.table.seating.next_game import setup_for
from tests.support.stand_ins import asking, begin, plainly, play_on, stand_in_leads, tick
from tests.support.tables import NAMES, answer, board, end_pauses, seat

RADAR, TANGO, DOMINO = "⚙Radar", "⚙Tango", "⚙Domino"


@pytest.fixture
def quick(open_table):
    return open_table(Pace.QUICK, seed=1)


def spoken(table):
    lines = []

    def hear(cue):
        texts = (event.text for event in cue.events if isinstance(event, Aside | Notice))
        lines.extend(str(text.naming(lambda at: cue.players[at - 1].name)) for text in texts)

    table.listen(hear)
    return lines


def decide_with(monkeypatch, change):
    suggest = Scene.suggest
    monkeypatch.setattr(Scene, "suggest", lambda *asked: change(suggest(*asked)))


def seconds_until_it_moves_on(table):
    began, step = table.clock(), table.snapshot.playing.step
    while table.snapshot.playing.step == step:
        assert tick(table)
    return table.clock() - began


@pytest.mark.parametrize(
    ("people", "seats"),
    [
        (4, ("Ann", "Ben", "Cleo", "Dev", RADAR)),
        (3, ("Ann", "Ben", RADAR, "Cleo", TANGO)),
        (2, ("Ann", RADAR, TANGO, "Ben", DOMINO)),
    ],
)
def test_two_to_four_people_play_a_whole_game(table, people, seats):
    begin(table, people, 5 - people, characters=["commander"])
    assert table.snapshot.names == seats
    play_on(table)
    assert table.snapshot.view()["outcome"]


def test_adding_them_deals_roles_with_no_night_and_introduces_each_once(table):
    host, lines = seat(table, 4)[0], spoken(table)
    table.stand_ins.choose(host, 1)
    table.play.start_next(host)
    options = table.snapshot.playing.setup.options
    assert (options["roles"], options["night"]) == ("dealt", False)
    assert [line for line in lines if "stand-in" in line] == [
        f"{RADAR} is a stand-in. Its temperament: Steady."
    ]


def test_a_night_that_is_asked_for_is_not_narrated(quick):
    begin(quick, night=True)
    play_on(quick, lambda now: now.night or asking("team")(now))
    assert not quick.snapshot.night


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"roles": "box"}, "hold a card"), ({"votes": "tokens"}, "tokens"), ({"plots": True}, "Plot")],
)
def test_what_they_cannot_play_is_refused_with_the_reason(table, options, reason):
    with pytest.raises(Refused, match=reason):
        begin(table, **options)
    assert not table.snapshot.playing


def test_only_set_ups_that_they_can_play_are_offered(table):
    host = seat(table, 4)[0]
    table.play.prepare(host, options={"plots": True})
    table.setups.save(host, "Plots")
    table.stand_ins.choose(host, 1)
    assert [each.name for each in offered(table.snapshot)] == ["first_game", "classic", "commander"]
    for setup in offered(table.snapshot):
        table.setups.choose(host, setup.name)
        assert setup_for(table.snapshot.evening, table.snapshot.next_game).players == 5
        assert "box" not in str(setup.line)


def test_only_the_host_adds_them_and_at_most_three(table):
    host, guest = seat(table, 2)
    with pytest.raises(NotAllowed):
        table.stand_ins.choose(guest, 3)
    for count in (-1, 4):
        with pytest.raises(Refused, match="0 to 3"):
            table.stand_ins.choose(host, count)


def test_a_table_of_pads_is_told_that_it_needs_screens(table):
    table.lobby.sit(Pad(1))
    with pytest.raises(Refused, match="screens, and Pad 1 has only a pad"):
        table.stand_ins.choose(HOST_PAD, 3)


def test_they_give_way_to_people_and_go_with_the_evening(table):
    table.stand_ins.choose(seat(table, 7)[0], 3)
    for name, left in zip(NAMES[7:], (2, 1, 0), strict=True):
        table.lobby.join(name)
        evening = table.snapshot.evening
        assert (len(evening.players), len(evening.people)) == (10, 10 - left)
    table.hosting.new_evening(HOST_PAD)
    assert (seat(table, 2) and table.snapshot.names) == ("Ann", "Ben")


def test_they_stay_out_of_the_other_games(table):
    host = seat(table, 3)[0]
    table.stand_ins.choose(host, 2)
    table.play.prepare(host, "exploit")
    assert table.snapshot.names == ("Ann", "Ben", "Cleo")
    table.play.start(host, "exploit", {})
    assert table.snapshot.names == ("Ann", "Ben", "Cleo")


def test_nobody_can_take_one_for_a_person(table):
    host = seat(table, 4)[0]
    table.stand_ins.choose(host, 1)
    for attempt in (
        lambda: table.requests.claim(table.devices.admit(), RADAR),
        lambda: table.hosting.hand_over(host, RADAR),
        lambda: table.lobby.rename(host, RADAR, "Eva"),
        lambda: table.lobby.rename(host, "Ben", TANGO),
        lambda: table.lobby.join("⚙\ufe0fdomino"),
    ):
        with pytest.raises(Refused, match="is a stand-in"):
            attempt()


def test_a_roll_call_does_not_wait_for_them(table):
    host = seat(table, 3)[0]
    table.stand_ins.choose(host, 2)
    table.lobby.call_roll(host)
    for name in ("Cleo", "Ann", "Ben"):
        table.lobby.answer_roll(host, name)
    assert table.snapshot.seating.roll_call is None
    assert table.snapshot.names == ("Cleo", "Ann", RADAR, "Ben", TANGO)


def test_records_name_it_and_score_only_people_even_one_of_the_same_name(table):
    host = begin(table)["Ann"]
    table.lobby.rename(host, "Dev", "Radar")
    play_on(table)
    table.unmasking.unmask(host)
    people = {"Ann", "Ben", "Cleo", "Radar"}
    assert {(p.name, p.played) for p in table.history.scores(False).players} == {
        (name, 1) for name in people
    }
    assert set(table.history.standings().players) == set(table.snapshot.past.known_names) == people
    assert next(table.history.export())["names"] == ["Ann", "Ben", "Cleo", "Radar", RADAR]


def test_one_takes_over_a_leavers_role_and_open_prompt(table):
    tokens = begin(table, 5, 0)
    play_on(table, asking("team"))
    secrets = table.snapshot.view(1)["secrets"]
    table.stand_ins.take_over(tokens["Ann"], "Ann")
    now = table.snapshot
    assert (now.names[0], now.view(1)["secrets"]) == (RADAR, secrets)
    assert now.evening.host == tokens["Ben"]
    with pytest.raises(UnknownDevice):
        table.play.answer(tokens["Ann"], now.prompt(1).id, [1, 2])
    play_on(table)
    game = next(table.history.export())
    assert (game["names"][0], game["handovers"]) == (RADAR, [{"seat": 1, "from": ["Ann"]}])
    table.play.start_next(tokens["Ben"])
    assert table.snapshot.names[0] == RADAR


def test_a_seat_is_not_handed_to_one_that_could_not_play_it(table):
    host = begin(table, 5, 0, roles="box")["Ann"]
    with pytest.raises(Refused, match="hold a card"):
        table.stand_ins.take_over(host, "Ben")


def test_a_fourth_takes_no_seat(table):
    host = begin(table, 2, 3)["Ann"]
    with pytest.raises(Refused, match="0 to 3"):
        table.stand_ins.take_over(host, "Ben")


def test_it_leads_within_seconds_and_is_never_reminded(quick):
    begin(quick, first_leader=5)
    play_on(quick, stand_in_leads)
    assert next_reminder(quick.snapshot) is None
    assert 2 <= seconds_until_it_moves_on(quick) <= 4.01


@pytest.mark.parametrize(("speech", "least", "most"), [(9, 9, 9.3), (999, 22, 24.3)])
def test_it_lets_the_narrator_finish_but_not_for_ever(quick, speech, least, most):
    begin(quick, first_leader=5)
    play_on(quick, stand_in_leads)
    ends = quick.clock() + speech
    quick.stand_in_turns.narrator_is_speaking = lambda: quick.clock() < ends
    assert least <= seconds_until_it_moves_on(quick) <= most


def test_the_time_that_deciding_takes_does_not_show(quick, monkeypatch):
    begin(quick, first_leader=5)
    play_on(quick, stand_in_leads)
    decide_with(monkeypatch, lambda decision: quick.clock.advance(0.5) or decision)
    began = quick.clock()
    slow = quick.tick() + quick.clock() - began
    quick.hosting.set_paused(HOST_PAD, True)
    quick.tick()
    quick.hosting.set_paused(HOST_PAD, False)
    monkeypatch.undo()
    assert quick.tick() == pytest.approx(slow)


def test_it_waits_out_a_pause_and_a_lesson_and_presses_again(quick):
    host = begin(quick)["Ann"]
    quick.hosting.set_paused(host, True)
    assert not tick(quick)
    quick.hosting.set_paused(host, False)
    quick.narration.teach(host)
    quick.clock.advance(10)
    quick.tick()
    assert board(quick)["answers_in"] == 0
    end_pauses(quick)
    for _ in range(2):
        tick(quick)
        assert board(quick)["waiting_for"] == [1, 2, 3, 4]
        quick.play.ask_again(host)


@pytest.mark.parametrize(
    "resume", [lambda t: t.hosting.carry_on(), lambda t: t.stand_in_turns.note_program()]
)
def test_after_a_restart_it_waits_for_the_table_to_come_back(quick, open_table, resume):
    begin(quick, first_leader=5)
    play_on(quick, stand_in_leads)
    table = open_table(Pace.QUICK)
    assert not tick(table)
    resume(table)
    play_on(table)
    assert table.snapshot.view()["outcome"]


def test_the_host_can_undo_past_its_team_to_a_persons_vote(quick):
    host = begin(quick, first_leader=4)["Ann"]
    play_on(quick, stand_in_leads, lambda p: "reject" if p.name == "vote" else plainly(p))
    play_on(quick, asking("vote"))
    team = board(quick)["team"]
    quick.play.undo(host)
    assert seconds_until_it_moves_on(quick) > 20
    assert board(quick)["team"] == team
    quick.play.undo(host)
    quick.play.undo(host)
    assert (board(quick)["asking"], board(quick)["leader"]) == ("vote", 4)
    play_on(quick)


@pytest.mark.parametrize("fault", [lambda _: 1 / 0, lambda _: Decision("nonsense")])
def test_a_fault_in_deciding_does_not_stall_the_game(table, monkeypatch, caplog, fault):
    decide_with(monkeypatch, fault)
    begin(table, 2, 3)
    play_on(table)
    assert table.snapshot.view()["outcome"]
    assert "for a stand-in" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("votes", ["open", "anonymous"])
def test_a_reason_is_given_only_once_its_answer_is_public(quick, monkeypatch, votes):
    begin(quick, first_leader=5, votes=votes)
    play_on(quick, stand_in_leads)
    decide_with(monkeypatch, lambda made: Decision(made.answer, msg("Approved.")))
    lines, said = spoken(quick), f"{RADAR} says: Approved."
    play_on(quick, asking("vote"))
    assert (lines.count(said), str(quick.snapshot.reason)) == (1, said)
    play_on(quick, lambda now: now.playing.closing)
    assert lines[-1] == said
    lines.clear()
    play_on(quick, asking("card"))
    after_the_vote = [f"{RADAR} explains its vote: Approved."] * (votes == "open")
    assert lines == after_the_vote
    play_on(quick, asking("team"))
    assert (lines, quick.snapshot.reason) == (after_the_vote, None)


def test_a_vote_that_is_cleared_takes_its_reason_with_it(quick, monkeypatch):
    host = begin(quick, votes="open")["Ann"]
    play_on(quick, asking("vote"))
    decide_with(monkeypatch, lambda made: Decision(made.answer, msg("Approved.")))
    tick(quick)
    assert quick.snapshot.playing.unsaid
    quick.play.ask_again(host)
    assert (quick.snapshot.playing.unsaid, quick.snapshot.reason) == (None, None)


@pytest.fixture
def last_chance(open_table, monkeypatch):
    """A table at which the stand-in is, or is not, the Assassin."""
    decide_with(monkeypatch, lambda made: Decision("success") if made.answer == "fail" else made)

    def last_chance(stand_in):
        for seed in range(40):
            table = open_table(Pace.QUICK, seed=seed)
            table.hosting.new_evening(HOST_PAD)
            begin(table, characters=["commander"])
            if table.snapshot.view(5)["secrets"]["side"] == "spies":
                play_on(table, asking("assassinate"))
                if (table.snapshot.playing.scene.disguised_seat == 5) == stand_in:
                    return table
        raise AssertionError

    return last_chance


def enter_name(table, seat, named):
    token = table.snapshot.evening.player(seat).token
    table.play.answer(token, table.snapshot.screen_prompt(token).id, named)
    table.tick()


@pytest.mark.parametrize("stand_in", [True, False])
def test_the_human_spy_names_the_commander_whoever_is_the_assassin(last_chance, stand_in):
    table = last_chance(stand_in)
    assert "do not confer" in str(table.snapshot.reason)
    (spy,) = table.snapshot.view(5)["secrets"]["spies"]
    loyal, named, _ = (each for each in range(1, 5) if each != spy)
    enter_name(table, loyal, spy)
    assert board(table)["asking"] == "assassinate"
    enter_name(table, spy, named)
    assert {"event": "suspect_named", "seat": named} in table.snapshot.events()


def test_with_no_advice_a_stand_in_assassin_chooses_for_itself(last_chance):
    assert seconds_until_it_moves_on(last_chance(True)) == pytest.approx(49)


def test_people_alone_answer_for_their_seats(table):
    tokens = begin(table)
    with pytest.raises(Refused, match="no longer open"):
        table.play.answer(tokens["Ann"], table.snapshot.prompt(5).id, "ready")
    answer(table, 1, "ready")
    assert board(table)["waiting_for"] == [2, 3, 4, 5]
