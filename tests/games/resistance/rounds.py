"""Whole rounds of a `Match` with expansion modules."""

from unittest.mock import patch

from companion.games.resistance import RESISTANCE
from companion.match import Match
from companion.messages import ENGLISH
from tests.support.matches import asked, board, loaded, order_for, secrets
from tests.support.nights import SPY_ROLES

R, S = "resistance", "spies"
DEFECTORS = ["resistance_defector", "spy_defector"]
HUNTERS = ["resistance_chief", "resistance_hunter", "spy_chief", "spy_hunter"]
DEFECTOR_DECK = ["switch"] * 2 + ["stay"] * 3
BEFORE_A_TEAM = {"mission", "next_plot", "give_plot"}
LEFT_TO_THE_TEST = ("accuse", "assassinate", "name_rogue", "quarry", "name_lovers")


def is_spy(role):
    return role in SPY_ROLES


def options_for(deal):
    chosen = [role for role in deal if role not in (R, S, "lover", *DEFECTORS, *HUNTERS)]
    return {
        "characters": chosen + ["lovers"] * ("lover" in deal),
        "defector": DEFECTORS[0] in deal,
        "hunter": HUNTERS[0] in deal,
    }


def start(deal, roles="dealt", defections=(), deck=None, seed=1, **options):
    """Past the night, with seat 1 to lead. With box roles, the deal is only on the table."""
    chance, options = loaded(len(deal), deck=deck, seed=seed, **options)
    chance.results[f"roles #1 of {len(deal)}"] = order_for(deal, deal)
    if defections:
        chance.results["defections #1 of 5"] = order_for(defections, DEFECTOR_DECK)
    options = options_for(deal) | {"roles": roles, "first_leader": 1} | options
    with patch("companion.match.Chance", lambda seed: chance):
        match = Match("resistance", len(deal), **options)
    for seat, role in enumerate(deal, 1):
        side = S if is_spy(role) else R
        match.answer(seat, side if match.prompt(seat).name == "side" else "ready")
    return match


def play(match, cards=None, until=None, **answers):
    """Answers up to the next call for a team, or the prompt `until`. Returns the prompts' names.

    The seats in `cards` go and play those cards, with the lowest others to fill the team. An
    answer is given under its prompt's name: for everyone, or as a dict by seat.
    """
    answers, names = {"card": cards or {}} | answers, []
    while not match.outcome:
        name, seats = asked(match)
        left = name in LEFT_TO_THE_TEST and name not in answers
        if name == until or left or (name == "team" and set(names) - BEFORE_A_TEAM):
            break
        names.append(name)
        for seat in seats:
            if prompt := match.prompt(seat):
                given = answers.get(name)
                given = given.get(seat) if isinstance(given, dict) else given
                match.answer(seat, given or usual(prompt, answers["card"]))
    return names


def usual(prompt, cards):
    if prompt.name == "team":
        return [*cards, *(seat for seat in prompt.options if seat not in cards)][: prompt.count]
    quiet = [each for each in ("approve", "success", "pass", "truth") if each in prompt.options]
    bystanders = [each for each in prompt.options if each not in cards]
    return (quiet or bystanders or prompt.options)[0]


def rounds(match, *each_rounds_cards, **answers):
    for cards in each_rounds_cards:
        play(match, cards, **answers)
    return match


def results(match):
    return [result for result in board(match)["results"] if result]


def pile(match):
    return [event for event in match.events() if event["event"] == "mission_ended"][-1]["cards"]


def looks(match, seat):
    return [(look["seat"], look["saw"]) for look in secrets(match, seat).get("looks", [])]


def shown(match, key="spies"):
    """What the night showed, for each seat that it showed anything."""
    seats = range(1, board(match)["players"] + 1)
    return {seat: seen for seat in seats if (seen := secrets(match, seat)[key])}


def night(players, **options):
    options = RESISTANCE.read_options(options, players)
    words = ENGLISH.themed(RESISTANCE.theme(options))
    lines = RESISTANCE.lines(RESISTANCE.night(players, options), options)
    return [words.render(line.text) for line in lines]
