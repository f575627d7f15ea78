"""Which modules go together, and how they share a round."""

from itertools import combinations

import pytest

from companion.games.resistance import RESISTANCE
from companion.match import Match
from companion.script import Refused
from tests.games.resistance.rounds import DEFECTORS, HUNTERS, R, S, play, rounds, start
from tests.support.matches import answer, asked, board, secrets

MODULES = {
    "Trapper": {"trapper": True},
    "Defector": {"defector": True},
    "Reverser": {"characters": ["resistance_reverser"]},
    "Sergeant": {"sergeant": True},
    "Rogue": {"characters": ["resistance_rogue"]},
    "Hunter": {"hunter": True},
    "Commander": {"characters": ["commander"]},
    "Inquisitor": {"inquisitor": True},
    "Plots": {"plots": True},
}


def together(one, other):
    characters = [*one.get("characters", []), *other.get("characters", [])]
    return one | other | {"characters": characters}


def texts(say, players, **options):
    return [str(each) for each in say(players, RESISTANCE.read_options(options, players))]


@pytest.mark.parametrize("players", [6, 7])
@pytest.mark.parametrize("pair", list(combinations(MODULES, 2)), ids="-".join)
def test_a_pair_of_modules_is_refused_only_as_the_rules_say_and_with_the_reason(players, pair):
    with_cards = {"Reverser", "Rogue", "Sergeant", *["Hunter"] * (players >= 7)}
    if set(pair) <= with_cards or pair == ("Hunter", "Commander"):
        reasons = ["does not mix", *pair]
    elif pair == ("Defector", "Hunter") and players < 7:
        reasons = ["only two spies"]
    else:
        reasons = []
    options = together(*(MODULES[name] for name in pair))
    if not reasons:
        assert asked(Match("resistance", players, **options))[0] == "ready"
    for reason in reasons:
        with pytest.raises(Refused, match=reason):
            Match("resistance", players, **options)


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [
        *(
            (7, {"characters": [each]}, "needs the Hunter module")
            for each in ("dummy_agent", "coordinator", "deep_agent", "pretender")
        ),
        (7, {"characters": ["spy_rogue", "spy_reverser"]}, "does not mix"),
        (6, {"hunter": True, "characters": ["deep_agent"]}, "only two spies"),
        (10, {"hunter": True, "defector": True, "characters": ["deep_agent"]}, "only four spies"),
        (5, {"hunter": True, "characters": ["dummy_agent", "pretender"]}, "only three are loyal"),
    ],
)
def test_other_mixes_that_cannot_be_played(players, options, reason):
    with pytest.raises(Refused, match=reason):
        Match("resistance", players, **options)


@pytest.mark.parametrize(
    ("players", "options", "advice"),
    [
        (7, {"trapper": True}, None),
        (7, {"trapper": True, "plots": True}, None),
        (7, {"characters": ["resistance_reverser", "spy_reverser"]}, None),
        (7, {"trapper": True, "sergeant": True}, "one module at a time"),
        (7, {"defectors_meet": True}, "Defectors meet does nothing"),
        (7, {"blind_reverser": True}, "Blind Reverser does nothing"),
        (6, {"defector": True}, "With two spies"),
        (6, {"characters": ["spy_rogue"]}, "With two spies"),
        (7, {"characters": ["resistance_reverser"]}, "With no Spy Reverser"),
        (7, {"hunter": True, "characters": ["pretender"]}, "With no Deep Agent"),
        (7, {"characters": ["commander"], "assassin": "deep_cover"}, "The chosen Assassin"),
    ],
)
def test_advice(players, options, advice):
    given = texts(RESISTANCE.advice, players, **options)
    assert [advice in each for each in given] == ([True] if advice else [])


def test_the_order_of_a_round_with_a_sergeant_and_hunters():
    deck = ["no_confidence", "close_eye"]
    match = start([*HUNTERS, R], deck=deck, sergeant=True, trapper=True, inquisitor=True)
    play(match, give_plot=5, until="vote")
    play(match, until="give_plot")
    answer(match, "give_plot", {2: 5})
    names = play(
        match, {3: "fail"}, until="give_plot", close_eye="play", accuse_early={4: "accuse"}
    )
    names += play(match, until="give_plot", accuse=5)
    assert [name for name in names if name != "look"] == [
        *("team", "sergeant", "investigator", "vote", "no_confidence", "card", "switch"),
        *("close_eye", "inspect", "trap", "accuse_early", "accuse", "investigate", "inquire"),
    ]


def test_the_watch_comes_between_no_confidence_and_the_spotlight():
    deal = ["resistance_rogue", R, R, R, S, S, S]
    match = start(deal, deck=["no_confidence", "spotlight"], targeting=True)
    assert play(match, until="card") == [
        *("next_plot", "give_plot", "give_plot", "mission", "team", "vote"),
        *("no_confidence", "watch", "spotlight"),
    ]


def test_the_defector_card_is_turned_before_the_plots_are_drawn():
    match = start([*DEFECTORS, R, R, S], deck=["close_eye", "close_eye", "no_confidence"])
    for _ in range(2):
        play(match, until="team")
        play(match, until="give_plot")
    assert [event["event"] for event in match.events()[-2:]] == [
        "defector_card_turned",
        "plot_drawn",
    ]


@pytest.mark.parametrize(
    "chosen", ["false_commander", "deep_cover", "blind_spy", "spy_reverser", "spy_rogue"]
)
def test_the_chosen_character_is_the_assassin_and_otherwise_a_plain_spy(chosen):
    deal = ["commander", R, R, chosen, S]
    assert asked(rounds(start(deal, assassin=chosen), {}, {}, {})) == ("assassinate", [4])
    assert asked(rounds(start(deal), {}, {}, {})) == ("assassinate", [5])
    absent = start(["commander", R, R, S, S], assassin=chosen)
    assert asked(rounds(absent, {}, {}, {})) in [("assassinate", [4]), ("assassinate", [5])]


@pytest.mark.parametrize(
    ("players", "options", "cards"),
    [
        (5, {"trapper": True, "sergeant": True}, "Resistance (3), Spy (2)"),
        (5, {"defector": True}, "Resistance (2), Resistance Defector, Spy (1), Spy Defector"),
        (7, {"characters": ["spy_rogue"]}, "Resistance (4), Spy (2), Spy Rogue"),
        *(
            (
                players,
                {"hunter": True},
                f"{cards}, Spy Hunter, the loyalty cards for investigations",
            )
            for players, cards in {
                5: "Resistance (1), Resistance Chief, Resistance Hunter, Spy Chief",
                7: "Resistance (2), Resistance Chief, Resistance Hunter, Spy (1), Spy Chief",
                8: "Resistance (2), Resistance Chief (2), Resistance Hunter, Spy (1), Spy Chief",
                9: "Resistance (3), Resistance Chief (2), Resistance Hunter, Spy (1), Spy Chief",
                10: "Resistance (3), Resistance Chief (2), Resistance Hunter,"
                " Spy (1), Spy Chief (2)",
            }.items()
        ),
    ],
)
def test_the_cards_to_take_from_the_box(players, options, cards):
    assert ", ".join(texts(RESISTANCE.role_cards, players, **options)) == cards


@pytest.mark.parametrize(("players", "spies"), [(7, 3), (8, 3), (9, 3), (10, 4)])
def test_a_modules_characters_never_change_the_number_of_spies(players, spies):
    match = Match("resistance", players, seed=1, roles="dealt", hunter=True, defector=True)
    sides = [secrets(match, seat)["side"] for seat in range(1, players + 1)]
    assert sides.count(S) == board(match)["spy_count"] == spies
