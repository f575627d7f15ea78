"""Games that differ only in a secret look and sound the same to the hunters."""

from functools import partial

import pytest

from companion.games.specter_ops import SPECTER_OPS
from companion.script import Refused
from tests.support.hunts import Chase
from tests.support.recorded_tables import table_for
from tests.support.tables import NAMES, answer, count_answers
from web.app import create_app
from web.layouts.phone import phone_page
from web.layouts.table import table_page
from web.routes.api import view_follower
from web.streams import message


def two_rounds(to=(), character="blue_jay", cards=(), traitor="gun", **answers):
    game = Chase("N1", character, cards, traitor=traitor)
    game.move(to, **answers)
    game.order("beast:walk:L18")
    game.rest()
    game.move()
    return game


STEALTH = {"before_move": "stealth_field"}
TWINS = {
    "length": [{}, {"to": "O2"}, {"to": ["O1", "P2", "Q3", "R4"]}],
    "hidden card": [
        STEALTH,
        {"to": "P3", "after_move": "stealth_field"},
        {"to": "T7", "before_move": "adrenal_surge"},
    ],
    "character": [{}, {"character": "orangutan", "cards": ["power_fists", "power_fists_2"]}],
    "traitor": [{}, {"traitor": "beast", "be_seen": "be_seen"}, {"traitor": "prophet"}],
}


def assert_alike(first, *others, owed=()):
    for other in others:
        for viewer in first.witnessed.keys() - owed:
            assert other.witnessed[viewer] == first.witnessed[viewer]


@pytest.mark.parametrize("secret", TWINS)
def test_the_hunters_get_the_same_views_and_news(secret):
    """Seat 2, Puppet, is loyal in every one."""
    games = [two_rounds(**twin) for twin in TWINS[secret]]
    assert_alike(*games, owed=(3, 4, 5) if secret == "traitor" else ())


def pushes(record, folder, shared):
    """What is said and sounded, and all that is pushed to the table page, a guest and seat 2."""
    with table_for(record, folder) as table:
        host = table.snapshot.evening.host
        if shared:
            table.devices.share(host, NAMES[2], NAMES[1])
        painter = create_app(table).extensions["site"].regions
        followers = [painter.follower(table_page)]
        for token in (None, table.snapshot.evening.player(2).token):
            followers += [painter.follower(partial(phone_page, token=token)), view_follower(token)]
        sent, scene = [], None

        def push():
            nonlocal scene
            now = table.snapshot
            if scene is not (scene := now.playing.scene):
                sent.extend(line for event in scene.news for line in SPECTER_OPS.lines(event, {}))
            for at, follower in enumerate(followers):
                if (news := follower(now)) is not None:
                    sent.append((at, message("push", news)))

        table.play.start(host, "specter_ops", record.setup.options)
        for seat, value in record.moves():
            if shared and seat == 2:
                table.devices.uncover(table.snapshot.evening.player(2).token, NAMES[1])
                push()
            answer(table, seat, value)
            push()
            count_answers(table)
            push()
            while pause := table.snapshot.pause:
                table.presenter.end_pause(pause.id)
                push()
        return sent


@pytest.mark.parametrize("shared", [False, True], ids=["phones", "shared"])
@pytest.mark.parametrize("secret", ["length", "hidden card", "traitor"])
@pytest.mark.slow
def test_a_table_sends_the_same_lines_sounds_and_pushes(secret, shared, tmp_path):
    records = [two_rounds(**twin).record for twin in (TWINS[secret][0], TWINS[secret][-1])]
    one, other = (pushes(each, tmp_path / str(at), shared) for at, each in enumerate(records))
    assert len(one) > len(records[0].prompts)
    assert one == other


def test_a_decoy_looks_like_a_real_crossing():
    real, false = (Chase("P5", cards=["holo_decoy"], gun="T7") for _ in range(2))
    real.move(["P6", "P7", "P8"], [2], before_move="adrenal_surge")
    false.move("P4", [2], after_move="holo_decoy", throw="P7")
    assert_alike(real, false)


def test_orangutan_is_not_known_by_his_wounds_until_he_outlasts_them():
    games = [Chase("P6", character, gun="T7") for character in ("orangutan", "spider")]
    for game in games:
        for row in (8, 6, 8):
            game.move(["P7", f"P{row}"], [5])
            game.rest()
    assert_alike(*games)
    games[0].move(["P7", "P6"], [5])
    assert (games[0].agent["character"], games[0].agent["hit_points"]) == ("orangutan", 2)


def test_cobra_is_asked_about_a_blade_that_he_does_not_hold():
    games = [Chase("P5", "cobra", cards, puppet="P8") for cards in ([], ["velocity_blade"])]
    for game in games:
        game.move()
        game.order("puppet:walk:P8", [2], parry="pass")
    assert_alike(*games)


@pytest.mark.parametrize(("to", "dice"), [("S5", []), ("Q5", [4]), ("P5", [])])
@pytest.mark.parametrize("character", ["cobra", "spider"])
def test_a_traitor_treats_a_figure_on_the_board_as_a_loyal_hunter_does(character, to, dice):
    games = [Chase("P5", character, traitor=t, puppet="P9", beast="S8") for t in ("beast", "gun")]
    if character == "spider":
        dice = [5] if to == "P5" else []
    for game in games:
        game.move()
        game.order(f"beast:walk:{to}", dice)
        game.order("puppet:walk:O10")
    assert_alike(*games, owed=(3, 4))


def test_a_traitor_prophet_can_be_warned_like_a_loyal_one():
    games = [Chase("R27", traitor=traitor) for traitor in ("prophet", "gun")]
    for game in games:
        game.move("U29", warn="warn")
        game.rest()
    assert_alike(*games, owed=(3, 5))


def test_a_loyal_hunters_reveal_looks_like_a_pass():
    games = [Chase(traitor="gun") for _ in range(2)]
    for game, reveal in zip(games, ["reveal", "pass"], strict=True):
        game.move()
        game.order("puppet:wait", reveal=reveal)
    assert_alike(*games)


def test_the_second_agents_route_is_as_secret_as_the_firsts():
    games = [Chase(traitor="beast", beast="E12") for _ in range(2)]
    for game, to in zip(games, ["E12", "H9"], strict=True):
        game.move()
        game.order("beast:walk:E12", reveal="reveal")
        game.answer(["stealth_field", "adrenal_surge"])
        game.rest()
        game.move()
        game.move(to, **{"after_move" if to == "H9" else "before_move": "stealth_field"})
    assert_alike(*games, owed=(2,))


@pytest.mark.parametrize(
    ("order", "answers"),
    [
        ("prophet:walk:A13", {}),
        ("prophet:foresee", {}),
        ("puppet:sense", {}),
        ("puppet:drive:K20", {}),
        ("prophet:walk:A17", {"act": "accuse:puppet"}),
    ],
)
def test_undo_cannot_be_used_to_search(order, answers):
    game = Chase(traitor="gun", prophet="A14")
    game.move("Q4")
    game.order(order, **answers)
    with pytest.raises(Refused, match="cannot be undone"):
        game.referee.undo()


def test_undo_does_not_show_how_far_the_agents_turn_has_got():
    game = Chase(gun="A12")
    game.move()
    game.order("puppet:wait")
    game.order("gun:walk:A12", watch="north")
    assert (game.asking, game.referee.undoable) == ("before_move", None)


def test_a_mistyped_die_can_be_undone():
    game = Chase("P5", puppet="P8", table_dice=True)
    game.move()
    game.order("puppet:walk:P8")
    game.answer(5)
    game.referee.undo()
    assert (game.asking, game.agent["hit_points"]) == ("die", 4)
