"""Every prompt of every game says whom it waits for, and tells a seat on a pad what to press."""

import re
from dataclasses import replace

import pytest

from companion.games import GAMES
from companion.match.referee import Setup
from companion.messages import ENGLISH
from companion.table.machine.state import MachineState
from companion.table.play.pad_hints import opening_hint
from companion.table.play.playing import Draft, Playing
from companion.table.preferences import Pace, Preferences
from companion.table.seating.evening import HOST_PAD, Evening, Pad, Player
from companion.table.snapshot import Snapshot
from hardware.display import font
from hardware.display.colour.pen import Pen
from hardware.display.mono import parts, text_screen
from hardware.display.slides import slides
from tests.support.display import drawn, shows
from tests.support.frames import check_frame
from tests.support.pads import COURT, EXPANSIONS, HOST, NEXT, NO, YES, Fingers
from tests.support.records import play_at_random
from tests.support.tables import NAMES, answer, board, count_answers, end_pauses, play_until, seat

EVERY_MODULE = {"targeting": True, "plots": True, "inquisitor": True, "characters": ["commander"]}
SETUPS = [
    *[("resistance", 9, EVERY_MODULE | {"votes": "open", "roles": "dealt"})] * 16,
    *[("resistance", 7, EVERY_MODULE | {"check_in": True})] * 8,
    *[("resistance", 5, {"characters": ["commander"]})] * 8,
    ("resistance", 5, {"votes": "tokens", "going_round": True}),
    *[("resistance", *each) for each in EXPANSIONS] * 6,
    *[("exploit", 8, {})] * 8,
    ("specter_ops", 5, {"table_dice": True}),
    ("specter_ops", 3, {}),
    *[("resistance", *each) for each in COURT] * 12,
]
A_BUTTON = r"(?i)\b(yes|next|screen)\b"
A_COUNT_OR_A_SIDE = r"\d+/\d+|THE SPIES|HUNTERS"


@pytest.fixture(scope="module")
def prompts():
    """Each kind of prompt as it opens, at a table where every seat has a pad."""
    found = {}
    for seed, (game, count, options) in enumerate(SETUPS):
        setup = Setup.read(GAMES[game], count, options)
        token = "phone {}".format if setup.game.needs_screens(setup.options) else lambda at: None
        players = (Player(name, token(at), pad=at) for at, name in enumerate(NAMES[:count], 1))
        lobby = Snapshot(
            Evening("BCDFG", players=tuple(players)),
            Preferences(),
            machine=MachineState(has_pads=True),
        )
        for referee in play_at_random(setup, seed).play():
            scene, draft = referee.scene, Draft.opening(referee.scene)
            if scene.view()["board"]["asking"] and not scene.view()["board"]["answers_in"]:
                playing = Playing(setup, scene, (), "", None, names=lobby.names, draft=draft)
                kind = (
                    game,
                    scene.view()["board"]["asking"],
                    bool(draft),
                    len(scene.view()["board"]["waiting_for"]),
                )
                cards = scene.view()["board"]["mission_cards"][-1] if kind[1] == "card" else None
                found[*kind[:3], min(kind[3], 2), cards] = replace(lobby, playing=playing)
    return found


def lettering(now, size=None):
    """All that is written on the panel."""
    written, pen_write = [], Pen.write
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pen, "write", lambda *a: written.append(a[1]) or pen_write(*a))
        for module in (parts, text_screen):
            patch.setattr(module, "write", lambda *a: written.append(a[0]) or font.write(*a))
        drawn(now, size=size)
    return " | ".join(written).upper().replace(font.JOINER, "")


def asks_a_pad(now):
    """The Assassin is asked on every screen alike, and so on no pad."""
    shown = now.view()["board"]
    return bool(shown["waiting_for"]) or shown["asking"] in ("card", "accuse_early")


@pytest.mark.slow
def test_the_games_played_here_reach_every_prompt_of_the_resistance_and_exploit(prompts):
    for game in ("resistance", "exploit"):
        assert {name for of, name, *_ in prompts if of == game} == set(GAMES[game].prompts)


@pytest.mark.slow
def test_the_display_says_whom_each_prompt_waits_for_or_how_many(prompts):
    silent = []
    for kind, now in prompts.items():
        text, waiting = lettering(now), now.view()["board"]["waiting_for"]
        named = waiting and all(NAMES[at - 1][:3].upper() in text for at in waiting)
        if not named and not re.search(A_COUNT_OR_A_SIDE, text):
            silent.append((kind, text))
    assert silent == []


@pytest.mark.parametrize("size", [None, (240, 240)])
def test_the_display_names_the_buttons_in_whole_words(prompts, size):
    texts = {kind: lettering(now, size) for kind, now in prompts.items() if asks_a_pad(now)}
    whole = A_BUTTON + r"[^|.]*(\||$)"
    assert [(kind, text) for kind, text in texts.items() if not re.search(whole, text)] == []


def test_the_voice_names_the_buttons_the_first_time(prompts):
    def said(now):
        options, hint = now.playing.setup.options, opening_hint(now)
        lines = [
            line.text for event in now.playing.scene.news for line in now.game.lines(event, options)
        ]
        return " ".join(ENGLISH.render(text, str) for text in [*lines, *(hint or ())[1:]])

    asked = {kind: now for kind, now in prompts.items() if asks_a_pad(now) and not now.glimpsing}
    assert [kind for kind, now in asked.items() if not re.search(A_BUTTON, said(now))] == []


def test_a_table_with_no_pads_hears_and_sees_nothing_of_them(prompts):
    for now in prompts.values():
        phones = tuple(Player(name, f"phone {name}") for name in now.evening.names)
        now = replace(now, evening=replace(now.evening, players=phones), machine=MachineState())
        assert opening_hint(now) is None
        assert not re.search(r"\bYES\b", lettering(now))


def test_each_thing_is_explained_once_in_an_evening(table):
    fingers = Fingers(table)
    explanations = [
        *("press yes to sit", "press next on the host pad.", "yes for the Resistance"),
        *("When you have them all", "yes to approve", "yes for success", "For another game"),
    ]

    def evening():
        fingers.heard.clear()
        fingers.start()
        play_until(table)
        return [each for each in explanations if each in " ".join(fingers.said)]

    assert evening() == explanations
    assert evening() == []
    table.hosting.new_evening(HOST_PAD)
    assert evening() == explanations


def test_the_buttons_follow_a_game_from_the_lobby_to_the_rematch(open_table):
    table = open_table(Pace.QUICK, seed=1, code="BCDFG")
    fingers = Fingers(table)
    table.status.set_address("http://192.168.100.200:8080")

    def told(words, reference=None):
        fingers.wait(2)
        end_pauses(table)
        fingers.wait(1)
        if reference:
            check_frame(table.snapshot, f"pads {reference}")
        return shows(drawn(table.snapshot), words)

    assert told("Yes: sit")
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    assert told("Next: start", "lobby")
    fingers.tap(HOST, NEXT)
    assert told("Yes: Resistance", "check in")
    play_until(table, "team")
    leader = board(table)["leader"]
    assert told("Yes: pick  No: move on")
    fingers.tap(leader, YES)
    assert told("Yes: drop  No: move on")
    fingers.tap(leader, NO)
    fingers.tap(leader, YES)
    assert told("Hold Yes to confirm", "full team")
    fingers.hold(leader, YES)
    assert told("Yes: approve  No: reject")
    play_until(table, "card")
    assert told("Yes: success  No: fail", "cards")
    play_until(table)
    assert told("Back: unmask", "result")
    assert told("Next: rematch")
    assert "press back to unmask" in fingers.said[-1]


def test_a_window_is_counted_down(prompts):
    windows = [now for now in prompts.values() if now.view()["board"]["window"]]
    assert "accuse_early" in {now.view()["board"]["asking"] for now in windows}
    for now in windows:
        seconds = 30 if now.view()["board"]["asking"] == "has_floor" else 10
        assert shows(drawn(now, time=0), f"{seconds} seconds left")
        assert shows(drawn(now, time=seconds - 0.5), "1 second left")


@pytest.mark.parametrize("card", ["reverse", "rogue_success", "chief_fail"])
def test_each_third_card_is_named_with_its_presses(prompts, card):
    title = card.replace("_", " ").title()
    now = next(now for kind, now in prompts.items() if kind[-1] == card)
    for size in (None, (240, 240)):
        for label in ("Yes Yes: success", "No No: fail", f"Yes No: {title}"):
            assert label.upper() in lettering(now, size)
    plain = {"On a pad, press yes for success, or no for fail."}
    hint = opening_hint(replace(now, hints_given=plain))
    assert str(hint.text).endswith(f"each for {title}.")
    assert opening_hint(replace(now, hints_given={hint.key})) is None


def test_a_lone_option_is_named(prompts):
    lone = [now for now in prompts.values() if now.playing.only_option is not None]
    assert {now.game.name for now in lone} >= {"resistance", "exploit"}
    for now in lone:
        of_seats = now.prompt(now.view()["board"]["waiting_for"][0]).of_seats
        name = (
            NAMES[now.playing.only_option - 1].upper()
            if of_seats
            else f"{now.playing.only_option}?"
        )
        assert name in lettering(now)


def test_targeting_marks_no_mission_until_one_is_chosen(table):
    seat(table)
    table.play.start(HOST_PAD, options={"targeting": True, "first_leader": 1})
    play_until(table, "mission")
    assert drawn(table.snapshot).crop((0, 14, 75, 15)).getbbox() is None
    answer(table, 1, 3)
    assert drawn(table.snapshot).crop((0, 14, 75, 15)).getbbox()


def test_an_open_vote_calls_pads_by_their_own_numbers(open_table):
    table, pads = open_table(Pace.QUICK, seed=1), (2, 4, 5, 7, 8, 9, 10)
    for pad in pads:
        table.lobby.sit(Pad(pad))
    table.play.start(HOST_PAD, options={"votes": "open"})
    play_until(table, "vote")
    for voter in range(1, 8):
        answer(table, voter, "approve")
    count_answers(table)
    table.presenter.end_pause(table.snapshot.pause.id)
    check_frame(table.snapshot, "pads open vote")
    numbers = re.findall(r"P(?:AD ?)?(\d+)", lettering(table.snapshot))
    assert set(map(int, numbers)) == set(pads)


def test_the_display_tells_a_stranger_what_the_host_pad_does(open_table):
    def labels():
        turns = (slide.subject for slide in slides(table.snapshot))
        return [str(getattr(each, "hint", None) or each.buttons) for each in turns][1:]

    table = open_table(Pace.QUICK, seed=1)
    fingers = Fingers(table)
    fingers.tap(1, YES)
    assert labels() == ["Hold Next: menu"]
    fingers.start()
    play_until(table, "vote")
    assert labels() == ["Next: menu", "Back: repeat", "Hold Back: undo"]
    assert shows(drawn(table.snapshot, 3), "Hold Back: undo")
    play_until(table, "card")
    play_until(table, "team")
    assert labels() == ["Next: menu", "Back: past teams", "Hold Back: undo"]
    play_until(table)
    assert labels() == ["Hold Next: suspects", "Hold Back: undo"]
