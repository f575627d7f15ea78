"""Every frame, and all that the pads say, in a language with no plain letters and longer words."""

import re
from contextlib import closing
from dataclasses import replace
from functools import cache
from math import inf

import pytest
from PIL import Image

from companion.games import GAMES
from companion.games.resistance.claims import Judged
from companion.games.resistance.feats import LINES, Feat, Honour
from companion.games.resistance.lesson import lesson
from companion.games.resistance.modules import MODULES
from companion.games.resistance.modules.characters.assassination import ShotFired, ShotRecalled
from companion.games.resistance.modules.hunter.steps import AccusationJudged
from companion.games.resistance.pieces import Side
from companion.games.resistance.unmasking import (
    ClaimsJudged,
    OnlySpiesLeft,
    SeatTurned,
    SecretTold,
    TurningPoint,
    UnmaskingBegan,
)
from companion.languages import LANGUAGES, language
from companion.match.referee import Setup
from companion.messages import Message, verbatim
from companion.moments.parts import Note
from companion.script import Outcome
from companion.table.cues import ActivePause, Overlay
from companion.table.machine.controls import Machine
from companion.table.machine.state import Hotspot
from companion.table.play.looking_back import PastTeam
from companion.table.play.pad_hints import spoken
from companion.table.play.playing import Draft, Playing, Presentation, Subject
from companion.table.preferences import Pace, Preferences
from companion.table.seating.evening import HOST_PAD, Evening, Pad, Player
from companion.table.snapshot import Snapshot
from hardware.display import font, names
from hardware.display.colour import pen
from hardware.display.colour.parts import Parts
from hardware.display.colour.pen import Pen
from hardware.display.frame import in_play
from hardware.display.lettering import Lettering
from hardware.display.mono import lobby, parts, text_screen
from hardware.display.slides import slides
from hardware.pads import past_teams
from hardware.pads.controller import Controller
from hardware.pads.menu import Page
from hardware.speaker import LOST
from tests.support.display import slide_drawn
from tests.support.pads import (
    BACK,
    COURT,
    EXPANSIONS,
    HOST,
    NEXT,
    NO,
    YES,
    Fingers,
    Hub,
    UsbFingers,
)
from tests.support.pseudo import bare_english, pseudo_language
from tests.support.records import play_at_random
from tests.support.snapshots import changed
from tests.support.tables import play_until, seat

pytestmark = pytest.mark.slow

CODE = "BCDFG"
NAMES = [str(digit) * 9 for digit in range(10)]
"""With no letters, so that however they are shortened they are not taken for English."""
FOREIGN_NAMES = ["Дмитрий", "美咲", "Zoë", "Νίκος", "José", "Ann", "李明", "Søren", "Юля", "João"]
QUOTATION_MARKS = "\u2018\u2019\u201a\u201c\u201d\u201e\u2013"
"""And a dash. Each is drawn as its plain kind."""
COLOUR = 240, 240
SMALLEST_LETTERING = 9
EVERY_MODULE = {"targeting": True, "plots": True, "inquisitor": True, "characters": ["commander"]}
HOUSE_RULES = {"going_round": True, "fifth_team": "goes"}
SECRETS = (
    *("caught", "defected", "reversed", "framed", "foiled"),
    *("won_alone", "wrongly_accused", "hunted_down"),
)
GAMES_TO_PLAY = [
    *[("resistance", 10, EVERY_MODULE | {"votes": "open", "roles": "dealt"})] * 3,
    *[("resistance", 7, EVERY_MODULE | {"check_in": True})] * 3,
    *[("resistance", 5, {"characters": ["commander"], "roles": "dealt"})] * 6,
    ("resistance", 5, {"votes": "tokens", "blind_spies": True, **HOUSE_RULES}),
    *[("resistance", *each) for each in EXPANSIONS] * 3,
    *[("resistance", *each) for each in COURT] * 6,
    *[("exploit", 8, {})] * 6,
    *[("exploit", 3, {})] * 12,
    ("specter_ops", 5, {"table_dice": True}),
]


def renamed(now, called):
    players = tuple(
        replace(each, name=name) for each, name in zip(now.evening.players, called, strict=False)
    )
    evening = replace(now.evening, players=players)
    playing = now.playing and replace(now.playing, names=evening.names)
    return replace(now, evening=evening, playing=playing)


def in_pseudo(now):
    return replace(renamed(now, NAMES), language=pseudo_language())


def english_said(now, messages):
    texts = [pseudo_language().render(each, lambda at: NAMES[at - 1]) for each in messages if each]
    # A language is called by its own name, and the made-up one by its tag.
    languages = [pseudo_language().tag, *(each.name for each in LANGUAGES.values())]
    allowed = [*now.evening.names, *CODE, *languages]
    return {word for text in texts for word in bare_english(text, allowed)}


def drawing(snapshots):
    """Draws every slide on both kinds of panel. Gives the English words in them, and the misfits:
    whatever is put over the edge of something else, or lettered too small to read.
    """
    written, misfits, paste, pen_write = set(), [], Image.Image.paste, Pen.write

    def watched_paste(ground, figure, box=None, mask=None):
        if isinstance(figure, Image.Image):
            x, y = (box or (0, 0))[:2]
            if min(x, y, ground.width - x - figure.width, ground.height - y - figure.height) < 0:
                misfits.append(f"{figure.size} on {ground.size}")
        paste(ground, figure, box, mask)

    def watched_write(pen, text, size, *rest):
        written.add(text)
        if size < SMALLEST_LETTERING:
            misfits.append(f"{text} at size {size:.1f}")
        return pen_write(pen, text, size, *rest)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Image.Image, "paste", watched_paste)
        patch.setattr(Pen, "write", watched_write)
        patch.setattr(pen, "typed", cache(pen.typed))  # The same words recur in most frames.
        for module in (parts, lobby, text_screen):
            patch.setattr(
                module, "write", lambda text, *rest: written.add(text) or font.write(text, *rest)
            )
        for slide in (slide for now in snapshots for slide in slides(now)):
            small, large = slide_drawn(slide), slide_drawn(slide, COLOUR)
            if (small.size, large.size) != ((128, 64), COLOUR):
                misfits.append(f"panels of {small.size} and {large.size}")
    assert written
    allowed = [CODE, pseudo_language().tag]
    return {word for text in written for word in bare_english(text, allowed)}, misfits


def english_shown(snapshots):
    return drawing(map(in_pseudo, snapshots))[0]


def misfits(snapshots):
    return drawing(snapshots)[1]


def check(snapshots):
    assert drawing(map(in_pseudo, snapshots)) == (set(), [])


def wording_of(frame):
    """The same for frames that differ only in seats, figures and spaces on the map."""
    words = [re.sub(r"[A-W]?\d+", "", str(getattr(part, "text", ""))) for part in frame.parts]
    return *zip(map(type, frame.parts), words, strict=True), frame.buttons, frame.prelude


def snapshots_of(record):
    """Made without a table, whose saving would take most of the time."""
    players = tuple(
        Player(name, pad=at) for at, name in enumerate(NAMES[: record.setup.players], 1)
    )
    lobby_now = Snapshot(Evening(CODE, players=players), Preferences())
    for referee in record.play():
        for scene in referee.scenes:
            draft = Draft.opening(scene)
            playing = Playing(record.setup, scene, (), "", None, lobby_now.names, draft)
            yield replace(lobby_now, playing=playing)


@pytest.fixture(scope="module")
def played():
    """A snapshot for each differently worded frame, and the words for every open choice."""
    frames, options = {}, {}
    for seed, (game, players, given) in enumerate(GAMES_TO_PLAY):
        for now in snapshots_of(play_at_random(Setup.read(GAMES[game], players, given), seed)):
            board = now.playing.scene.view()["board"]
            moment = (board["showing"] or {}).get("event") or board["asking"]
            frames[moment, wording_of(in_play(now))] = now
            if now.draft and not now.draft.prompt.of_seats:
                for option in now.draft.prompt.options:
                    options[game, re.sub(r"[A-W]\d+", "A1", str(option))] = now
    return list(frames.values()), [
        spoken(now, option, False) for (_, option), now in options.items()
    ]


def test_every_frame_of_every_game(played):
    snapshots, _ = played
    assert {now.game.name for now in snapshots} == set(GAMES)
    shown = {type(now.playing.scene.play.latest).__module__ for now in snapshots}
    for module in (each for each in MODULES if each.prompts):
        assert any(module.name in each.split(".") for each in shown), module.name
    check(snapshots)


def ended(scene, outcome, *events):
    told = (*scene.play.events, *events)
    return replace(scene, _still=scene._still.having(outcome=outcome, events=told))


def test_the_endings_that_random_play_does_not_reach():
    endings = [
        ("resistance", {}, Outcome("resistance", "missions"), ()),
        ("resistance", EVERY_MODULE, Outcome("spies", "assassination"), [ShotFired(1, True)]),
        *(
            (
                "resistance",
                {"hunter": True},
                Outcome(side, "accusation"),
                [AccusationJudged(side, 1, True)],
            )
            for side in Side
        ),
        *(
            ("resistance", {}, Outcome(rogue, "rogue"), ())
            for rogue in ("resistance_rogue", "spy_rogue")
        ),
        ("specter_ops", {}, Outcome("agent", "escape"), ()),
        ("specter_ops", {}, Outcome("hunters", "time"), ()),
    ]
    for name, options, outcome, events in endings:
        players = GAMES[name].players[-1] if options else GAMES[name].players[0]
        *_, now = snapshots_of(play_at_random(Setup.read(GAMES[name], players, options), 0))
        scene = ended(now.playing.scene, outcome, *events)
        check([replace(now, playing=replace(now.playing, scene=scene))])


def presented(now, subject, steps):
    told = (Presentation(subject, tuple(steps), at) for at in range(len(steps)))
    return [
        replace(now, pause=ActivePause(1, now.effective_setup, (), False, inf, (), each))
        for each in told
    ]


def test_every_step_of_the_lesson_and_the_unmasking():
    *_, now = snapshots_of(play_at_random(Setup.read(GAMES["resistance"], 10, EVERY_MODULE), 0))
    steps = [
        UnmaskingBegan(),
        SeatTurned(1, Side.RESISTANCE, None, Feat("unasked")),
        SeatTurned(2, Side.RESISTANCE, "commander", Feat("unasked")),
        OnlySpiesLeft(4),
        *(SeatTurned(at, Side.SPIES, None, Feat("unasked")) for at in range(7, 11)),
        ShotRecalled(2, True, 7, 2),
        ShotRecalled(1, False, None, 2),
        *(
            TurningPoint(4, 1, (1, 7, 8), (7,), 8, spy, rose)
            for spy in (True, False)
            for rose in (True, False)
        ),
        SeatTurned(3, Side.SPIES, "resistance_defector", Feat("unasked")),
        SeatTurned(4, Side.RESISTANCE, "resistance_rogue", Feat("unasked")),
        *(SecretTold(topic, (1, 2, 3)) for topic in SECRETS),
        SecretTold("wrongly_accused", tuple(range(1, 10))),
        *(SeatTurned(1, Side.SPIES, None, Feat(name, 3, n)) for name in LINES for n in (0, 1)),
        *(SeatTurned(1, Side.SPIES, None, Feat("fooled", 3, 0, each)) for each in Honour),
        *(ClaimsJudged((Judged(1, verbatim("1"), true),)) for true in (True, False, None)),
    ]
    over = replace(now.playing, unmasking=Presentation(Subject.UNMASKING, tuple(steps)))
    check(presented(now, Subject.LESSON, lesson(10)))
    check([*presented(now, Subject.UNMASKING, steps), replace(now, playing=over)])
    alone = ended(over.scene, Outcome("resistance_rogue", "rogue"))
    check([replace(now, playing=replace(over, scene=alone))])


def test_every_kind_of_past_team(played):
    kinds = {}
    for now in played[0]:
        if now.game.name != "resistance":
            continue
        for team, told in zip(now.stage.pieces.proposals[::-1], now.stage.past(), strict=False):
            kind = team.approved, team.result, team.vetoed, team.approved_by is None
            overlay = PastTeam(past_teams.TITLE, hint=past_teams.BUTTONS, team=told)
            extras = frozenset([*team.marks, *team.twists])
            kinds[extras or (*kind, len(team.team) > 4)] = replace(now, overlay=overlay)
    assert len(kinds) > 8
    check(list(kinds.values()))
    for now in kinds.values():
        team = now.overlay.team
        assert english_said(in_pseudo(now), [past_teams.title(team), team.lines[0].text]) == set()


def test_a_long_note_is_folded_rather_than_lettered_too_small():
    note = Note(verbatim("Chief Fail, Reverse, Rogue Success. " * 3))
    drawn_note = Parts(Pen(1), COLOUR[0], Lettering()).draw(note)
    assert drawn_note.width <= COLOUR[0]
    assert drawn_note.height > 2 * SMALLEST_LETTERING


def test_every_option_that_a_pad_reads_out(played):
    (now, *_), options = played
    assert len(options) > 30
    assert english_said(now, options) == set()


def test_the_frames_between_games_and_of_a_night_read_aloud(table):
    seat(table, 10)
    table.status.set_address("http://10.42.0.1:8080")
    lobby_now = table.snapshot
    table.play.start(HOST_PAD)
    play_until(table, "vote")
    script = ((LOST, 5), (LOST, 0))
    changes = [
        {},
        {"address": ""},
        {"has_pads": True},
        {"has_pads": True, "address": ""},
        {"has_pads": True, "hotspot": Hotspot("1234567 " * 4, "12345678")},
        {"address": "", "troubles": {"speaker": LOST}},
        {"address": "http://" + "10." * 20},
        {"hotspot": Hotspot("1234567 " * 4, "12345678")},
        {"restored": True},
        {"roll_call": ()},
        {"roll_call": (3, 1)},
        {"paused_by_host": True},
        {"pause": ActivePause(1, lobby_now.night_setup, (), True, inf)},
        {"pause": ActivePause(1, lobby_now.night_setup, (), True, inf, script)},
    ]
    in_game = [
        changed(table.snapshot, restored=True),
        replace(table.snapshot, notice=LOST),
    ]
    check([*(changed(lobby_now, **each) for each in changes), *in_game])


class Session:
    """Pads at a table in the made-up language, and each overlay that they have put up."""

    def __init__(self, fingers):
        self.fingers, self.table, self.shown = fingers, fingers.table, {}
        catch_up = fingers.pads.catch_up

        def watching():
            catch_up()
            now = self.table.snapshot
            if now.overlay:
                self.shown[re.sub(r"\d+", "", str(now.overlay.text))] = now

        fingers.pads.catch_up = watching

    def check(self):
        now, heard = self.table.snapshot, self.fingers.messages
        assert heard
        assert english_said(now, [*heard, *now.machine.troubles.values()]) == set()
        check(list(self.shown.values()))


@pytest.fixture
def pseudo_table(open_table):
    return open_table(Pace.QUICK, seed=1, code=CODE, language=pseudo_language())


def every_item(page):
    for item in page.items():
        yield item
        if isinstance(item, Page):
            yield from every_item(item)


def test_the_whole_menu_in_the_lobby_in_a_game_and_after_it(pseudo_table):
    table, words = pseudo_table, []
    table.machine.fitted = Machine(shut_down=lambda: None)
    menu = Controller(table, None, {}, lambda: None).host_menu

    def read():
        for item in every_item(menu.page):
            values = (getattr(item, name) for name in type(item).__match_args__)
            words.extend(value for value in values if isinstance(value, Message | str))

    for number, name in enumerate(NAMES[:5], 1):
        table.lobby.sit(Pad(number), name)
    for game in ("exploit", "specter_ops", "resistance"):
        table.play.prepare(HOST_PAD, game)
        read()
    table.play.start(HOST_PAD)
    for prompt in ("team", "vote", None):
        play_until(table, prompt)
        read()
    assert len(set(words)) > 80
    assert english_said(table.snapshot, words) == set()


def test_what_the_pads_say_and_show(pseudo_table):
    table = pseudo_table
    table.status.set_address("http://10.42.0.1:8080")
    table.machine.fitted = Machine(shut_down=lambda: None)
    fingers = Fingers(table, names=dict(enumerate(NAMES, 1)))
    session = Session(fingers)
    fingers.tap(HOST, NEXT)
    fingers.hold(HOST, BACK)
    for pad in range(1, 7):
        fingers.tap(pad, YES)
    fingers.tap(6, NO)
    fingers.menu("Settings", "Volume", "40", "Go back", "Options", "Targeting")
    fingers.hold(HOST, BACK)
    fingers.menu("Show the join code")
    fingers.menu("Seats and pads", "Move a seat", NAMES[0])
    fingers.tap(HOST, BACK)
    fingers.menu("Options", "Targeting")
    fingers.hold(HOST, BACK)
    table.play.start(HOST_PAD, options={"first_leader": 1})
    play_until(table, "team")
    fingers.wait(1)
    for key in (YES, YES, NO):
        fingers.tap(1, key)
    play_until(table, "vote")
    fingers.hold(HOST, BACK)
    fingers.tap(HOST, NEXT)
    fingers.menu("Seats and pads", "Lend the host pad", NAMES[0])
    fingers.call_menu(2)
    fingers.choose("Seats and pads", "Take the host pad back", pad=2)
    fingers.menu("Shut down", "Yes")
    session.check()


def test_marking_roles(pseudo_table):
    session = Session(fingers := Fingers(pseudo_table, names=dict(enumerate(NAMES, 1))))
    pseudo_table.play.prepare(HOST_PAD, options={"check_in": False, "characters": ["commander"]})
    fingers.start()
    play_until(pseudo_table, card="fail")
    fingers.wait(3)
    unmarked = pseudo_table.snapshot
    fingers.tap(HOST, BACK)
    fingers.choose(NAMES[3], NAMES[4], "Commander", NAMES[0], "Save the roles")
    fingers.menu("Correct the roles", NAMES[0], NAMES[1], "Save the roles")
    check([unmarked, pseudo_table.snapshot])
    session.check()


def test_pairing(pseudo_table, tmp_path, monkeypatch):
    with closing(Hub(tmp_path, monkeypatch)) as hub:
        session = Session(fingers := UsbFingers(pseudo_table, tmp_path, [hub.plug(1)]))
        fingers.tap(HOST, YES)
        fingers.pair([HOST, 1])
        fingers.tap(1, YES)
        fingers.tap(HOST, BACK)
        fingers.menu("Seats and pads", "Pair USB pads", "Pair them all", "Yes")
        fingers.pair([HOST])
        hub.unplug(fingers.sets[0])
        fingers.wait(2)
        assert "pads" in pseudo_table.snapshot.machine.troubles
        session.check()


def sample(snapshots, table):
    """A frame for each moment of each game, the lobby and a menu, with names in many scripts."""
    moments = {}
    for now in snapshots:
        board = now.playing.scene.view()["board"]
        moments[now.game.name, (board["showing"] or {}).get("event") or board["asking"]] = now
    fingers = Fingers(table)
    for pad in range(1, 6):
        fingers.tap(pad, YES)
    offline = replace(table.snapshot, overlay=None)
    online = changed(offline, address="http://10.42.0.1:8080")
    fingers.menu("Options")
    assert table.snapshot.overlay
    wifi = changed(online, hotspot=Hotspot("Table", "12345678"))
    for now in (offline, online, wifi, table.snapshot, *moments.values()):
        yield changed(renamed(now, FOREIGN_NAMES), has_pads=True)


@pytest.mark.parametrize("tag", ["de", "ru", "zh"])
def test_real_languages_fit_and_lack_no_glyph(played, table, tag, monkeypatch):
    written, glyphs = set(), font.glyphs
    monkeypatch.setattr(font, "glyphs", lambda text: written.update(text) or glyphs(text))
    monkeypatch.setattr(names, "anyascii", lambda text: written.update(text) or "")
    assert misfits(replace(now, language=language(tag)) for now in sample(played[0], table)) == []
    assert {"Д", "美"} <= written
    assert {each for each in written if not font.can_write(each)} <= set(QUOTATION_MARKS)


def test_the_checks_notice_bare_english_and_what_runs_off(table, monkeypatch):
    forgotten = replace(table.snapshot, overlay=Overlay(verbatim("Forgotten")))
    assert english_shown([forgotten]) == {"Forgotten", "FORGOTTEN"}
    assert english_said(forgotten, [forgotten.overlay.title, LOST]) == {"Forgotten"}
    wordy = replace(table.snapshot, overlay=Overlay(verbatim("1234567 " * 4)))
    assert misfits([wordy]) == []
    monkeypatch.setattr(text_screen, "shortened", lambda text, width, room: text)
    assert misfits([wordy])
