"""A table that does just what the narrator says at night sees just what the rules show it."""

import itertools
import os
import re
from functools import cache

import pytest

from companion import Match
from companion.games import GAMES
from companion.messages import ENGLISH
from tests.support.nights import (
    SPY_ROLES,
    role_cards,
    shown_to,
    side_checked,
    side_of,
    spies_who_meet,
)
from tests.support.records import fitting, label

GAME = GAMES["resistance"]
[CHARACTERS] = [tuple(option.values) for option in GAME.options if option.name == "characters"]
COURT = "cleric", "troublemaker", "trickster", "lunatic", "brute", "revealer", "lovers"
IN_EVERY_MIX = [c for c in CHARACTERS if c not in COURT or os.environ.get("EVERY_MIX")]
SWITCHES = [name for name in GAME.night_options if name not in ("characters", "avalon_names")]
ORDER = re.compile(r"(?:Everyone|If you are (.+?)|All spies apart from (.+?)), ([a-z]+ your .+)\.")
DEEDS = {
    "open your eyes": "open",
    "open your eyes, and look": "open",
    "open your eyes, and find the others": "open",
    "open your eyes, and find each other": "open",
    "close your eyes": "close",
    "raise your thumb": "raise",
}
FOR_EVERYONE = {"Hold out a fist.": "fist", "Put your thumbs down.": "lower"}
WHO_LEADS = "Make sure that you all know who leads first."
LEADER = re.compile(r"First leader, raise your thumb if you are (.+)\.")
MAY_LIE = re.compile(r"If you are (.+), you may keep it down\.")
ONE_IN = 25


@cache
def nights(players):
    """Every legal mix of the night's options. Those with Avalon's court need EVERY_MIX=1."""
    return [
        setup
        for values in itertools.product([False, True], repeat=len(SWITCHES))
        for setup in with_characters(players, dict(zip(SWITCHES, values, strict=True)))
    ]


def with_characters(players, switches, chosen=(), start=0):
    """No further character makes a refused mix legal."""
    if setup := fitting(GAME, players, switches | {"characters": chosen}):
        yield setup
        for at in range(start, len(IN_EVERY_MIX)):
            yield from with_characters(players, switches, (*chosen, IN_EVERY_MIX[at]), at + 1)


@cache
def court_nights():
    """Every mix of Avalon's court: alone, and with each other character or switch in turn."""
    others = [((role,), {}) for role in CHARACTERS if role not in COURT]
    others += [((), {name: True}) for name in SWITCHES]
    others += [((), {}), (("commander", "body_guard"), {}), (("deep_agent",), {"hunter": True})]
    mixes = (mix for n in range(len(COURT)) for mix in itertools.combinations(COURT, n + 1))
    setups = (
        fitting(GAME, players, switches | {"characters": (*mix, *roles)})
        for mix in mixes
        for roles, switches in others
        for players in [6 if switches.get("hunter") else 10]
    )
    return list(filter(None, setups))


def some_nights(players):
    court = [setup for setup in court_nights() if setup.players == players]
    return [*nights(players)[::ONE_IN], *court[::ONE_IN]]


@cache
def spoken(message):
    return ENGLISH.render(message)


def scripts(setup):
    """The full one and the brief one. Each line comes with whether time is left for a look."""
    lines = list(GAME.lines(GAME.night(setup.players, setup.options), setup.options))
    assert not any(line.also or line.silent or line.fades or line.flourish for line in lines)
    return {
        tuple((spoken(line.text), line.look) for line in lines),
        tuple((spoken(line.brief or line.text), line.look) for line in lines),
    }


def roles_named(phrases):
    """To a listener, "a spy" is anyone on that side."""
    names = {
        re.sub("^(the|a) ", "", phrase).lower().replace(" ", "_")
        for phrase in re.split(",? or |,? and |, ", phrases)
    }
    return names - {"spy"} | SPY_ROLES if "spy" in names else names


@cache
def understood(text):
    """The roles that a line is for, or None for all, and what they do."""
    if text in FOR_EVERYONE:
        return None, FOR_EVERYONE[text]
    for pattern, deed in ((LEADER, "raise if leading"), (MAY_LIE, "may lower")):
        if order := pattern.fullmatch(text):
            return roles_named(order[1]), deed
    order = ORDER.fullmatch(text)
    assert order, f"Nobody would know what to do on hearing: {text}"
    named, left_out, deed = order.groups()
    if left_out:
        return SPY_ROLES - roles_named(left_out), DEEDS[deed]
    return named and roles_named(named), DEEDS[deed]


def follow(script, roles, leader, wish):
    """For each seat, the groups of others that it saw with open eyes or with a thumb up."""
    if script[0][0] == WHO_LEADS:
        script = script[1:]
    else:
        leader = None
    (dusk, _), *night, (dawn, _) = script
    assert (understood(dusk), understood(dawn)) == ((None, "close"), (None, "open"))
    seen, eyes, thumbs = {seat: set() for seat in roles}, set(), set()
    fists = looked = False
    for text, look in night:
        called, deed = understood(text)
        seats = {seat for seat, role in roles.items() if called is None or role in called}
        if deed == "raise if leading":
            assert leader, "nobody knows who leads"
            seats, deed = seats & {leader}, "raise"
        assert look == (deed == "open"), "eyes open with no time to look"
        if deed in ("open", "raise"):
            assert not eyes, "eyes are still open"
            assert not (looked and thumbs), "thumbs are still up"
            looked = deed == "open"
        match deed:
            case "fist":
                fists = True
            case "raise":
                assert fists, "no fists are out"
                thumbs |= seats
            case "may lower" if wish == "resistance":
                thumbs -= seats
            case "lower":
                assert not eyes, "eyes are still open"
                thumbs = set()
            case "close":
                eyes -= seats
            case "open":
                eyes = seats
                for seat in eyes:
                    seen[seat] |= {frozenset(group - {seat}) for group in (eyes, thumbs)}
    assert not eyes, "eyes are still open"
    assert not thumbs, "thumbs are still up"
    return {seat: groups - {frozenset()} for seat, groups in seen.items()}


def check(script, setup):
    roles = dict(enumerate(role_cards(setup.players, setup.options), 1))
    shown = {seat: set(shown_to(seat, roles, setup.options).values()) for seat in roles}
    leaders = {role: seat for seat, role in roles.items()}.values()
    for leader in leaders if "cleric" in roles.values() else [1]:
        for wish in ("spies", "resistance")[: 1 + (roles[leader] == "trickster")]:
            dark = side_checked(roles[leader], wish) == "spies"
            for seat, groups in follow(script, roles, leader, wish).items():
                owed = {frozenset([leader])} if dark and roles[seat] == "cleric" else shown[seat]
                assert groups == owed, f"{roles[seat]} sees the wrong people in {label(setup)}"


def test_each_character_sees_what_the_rules_say_with_avalons_court():
    assert {role for setup in court_nights() for role in setup.options["characters"]} > set(COURT)
    for setup in court_nights():
        for script in scripts(setup):
            check(script, setup)


@pytest.mark.parametrize("players", GAME.players)
@pytest.mark.slow
def test_each_character_sees_what_the_rules_say(players):
    chosen = {role for setup in nights(players) for role in setup.options["characters"]}
    assert chosen >= set(IN_EVERY_MIX) - ({"deep_agent"} if players < 7 else set())
    for setup in nights(players):
        for script in scripts(setup):
            check(script, setup)


@pytest.mark.parametrize("players", GAME.players)
@pytest.mark.slow
def test_dealt_screens_show_the_same(players):
    for seed, setup in enumerate(some_nights(players)):
        match = Match(GAME.name, players, seed, **setup.options | {"roles": "dealt"})
        screens = {seat: match.view(seat)["secrets"] for seat in range(1, players + 1)}
        roles = {seat: each["character"] or each["side"] for seat, each in screens.items()}
        assert sorted(roles.values()) == sorted(role_cards(players, setup.options))
        for seat, secrets in screens.items():
            owed = shown_to(seat, roles, setup.options)
            if roles[seat] in spies_who_meet(setup.options):
                thumbs = owed.get("defectors", set()) | owed.get("deep_agents", set())
                owed |= {"spies": thumbs | owed.get("spies", set())} if thumbs else {}
            secrets.pop("looks", None)
            listed = {key: set(seats) for key, seats in secrets.items() if isinstance(seats, list)}
            assert {key: seats for key, seats in listed.items() if seats} == owed, label(setup)
            assert secrets["side"] == side_of(roles[seat])


def test_the_avalon_names_change_only_what_people_are_called():
    """So the night that is checked above is the same night."""
    for setup in some_nights(10):
        options = setup.options | {"avalon_names": True}
        avalon, terms = ENGLISH.themed(GAME.theme(options)), GAME.glossary(options)
        phrases = [terms[role].phrase for role in {"spies", *role_cards(10, options)}]
        plain = {avalon.render(phrase): spoken(phrase) for phrase in phrases}
        assert len(plain) == len(phrases)
        plain["All evil players"] = "All spies"
        names = re.compile("|".join(map(re.escape, sorted(plain, key=len, reverse=True))))
        lines = list(GAME.lines(GAME.night(10, options), options))
        for wording in ([line.text for line in lines], [line.brief or line.text for line in lines]):
            heard = [names.sub(lambda it, to=plain: to[it[0]], avalon.render(w)) for w in wording]
            assert heard in [[text for text, _ in script] for script in scripts(setup)]


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("All spies apart from Deep Cover, raise", "If you are a spy, raise", "commander sees"),
        ("All spies apart from the Spy Defector, open", "If you are a spy, open", "sees the wrong"),
        ("If you are the Spy Defector, raise", "If you are Deep Cover, raise", "sees the wrong"),
        ("If you are the Commander, close", "If you are a spy, close", "eyes are still open"),
        ("Put your thumbs down.", "Hold out a fist.", "thumbs are still up"),
        ("Hold out a fist.", "Put your thumbs down.", "no fists"),
        ("Hold out a fist.", "Wave.", "Nobody would know"),
    ],
)
def test_a_wrong_line_is_caught(right, wrong, complaint):
    setup = fitting(GAME, 7, {"characters": ["commander", "deep_cover"], "defector": True})
    for script in scripts(setup):
        check(script, setup)
        with pytest.raises(AssertionError, match=complaint):
            check([(text.replace(right, wrong), look) for text, look in script], setup)
