"""All that a debrief says, checked against notes taken while random games were played."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

import pytest

from companion.games.resistance import RESISTANCE
from companion.games.resistance.entered_roles import shown_roles
from companion.games.resistance.modules import MODULES
from companion.games.resistance.options import Options
from companion.games.resistance.record import proposals_in
from companion.narration.speech.prerender import record_of
from companion.script import Refused, to_facts
from tests.games.resistance.rounds import DEFECTORS, HUNTERS, R, S, is_spy, rounds, start
from tests.support.deduction import possible_spies
from tests.support.matches import asked, board
from tests.support.records import any_answer

pytestmark = pytest.mark.slow

DEBRIEF = RESISTANCE.debrief
REVERSERS = ["resistance_reverser", "spy_reverser"]
ROGUES = ["resistance_rogue", "spy_rogue"]
EXTRAS = ["dummy_agent", "coordinator", "deep_agent", "pretender"]
TABLES = {
    "trapper": ([R, R, R, S, S], {"trapper": True}),
    "sergeant": ([R, R, R, S, S], {"sergeant": True, "trapper": True}),
    "defector": ([*DEFECTORS, "commander", R, S], {}),
    "reverser": ([*REVERSERS, *DEFECTORS, R, R, S], {"trapper": True}),
    "rogue": ([*ROGUES, R, R, S], {"targeting": True}),
    "rogue and defector": ([*ROGUES, *DEFECTORS, R], {"trapper": True}),
    "hunter": ([*HUNTERS, R], {"sergeant": True}),
    "hunter and rogue": ([*HUNTERS, ROGUES[0]], {}),
    "hunter and reverser": ([*HUNTERS, REVERSERS[0]], {}),
    "hunter and defector": ([*HUNTERS, *DEFECTORS, R], {"trapper": True}),
    "hunter in full": ([*HUNTERS, *EXTRAS, HUNTERS[0]], {}),
    "court": (
        ["cleric", "troublemaker", R, R, "trickster", "lunatic", "revealer"],
        {"plots": True},
    ),
    "lovers": (["lover", "lover", "commander", R, "brute", "lunatic", S], {"sergeant": True}),
    "plots": ([*DEFECTORS, R, R, R, S, S], {"plots": True, "sergeant": True, "inquisitor": True}),
}
WAYS = {"dealt": {}, "box": {"roles": "box"}, "check-in": {"roles": "box", "check_in": True}}
SEEDS = range(3)
FAILS = ("fail", "chief_fail")


@dataclass
class Team:
    leader: int
    mission: int
    seats: list
    spies: set
    """At the time."""
    backers: set = field(default_factory=set)
    cards: dict = field(default_factory=dict)
    switched: int | None = None
    trapped: int | None = None
    result: str | None = None


class Game:
    """Played at random by honest players, who hold `roles`."""

    def __init__(self, table, way, seed):
        deal, options = TABLES[table]
        self.dice = random.Random(f"{table} {way} {seed}")
        self.roles = dict(enumerate(self.dice.sample(deal, len(deal)), 1))
        self.teams, self.accused = [], {}
        match = start(list(self.roles.values()), seed=seed, votes="open", **options | WAYS[way])
        self.match = match
        while not match.outcome:
            self.board = board(match)
            for seat in asked(match)[1]:
                if prompt := match.prompt(seat):
                    match.answer(seat, self.noted(seat, prompt.name, self.choice(seat, prompt)))
        self.board, self.winner = board(match), match.outcome.winner
        self.missions = [team for team in self.teams if team.cards]
        for team in self.missions:
            team.result = self.board["results"][team.mission - 1]
        self.record = record_of(match._referee)
        self.options = Options(self.record.options, MODULES)

    def holders(self, *roles):
        return {seat for seat, role in self.roles.items() if role in roles}

    @property
    def dealt_spies(self):
        return {seat for seat, role in self.roles.items() if is_spy(role)}

    @property
    def spies(self):
        crossed = sum(self.board["defections"]) == 1
        return self.dealt_spies ^ (self.holders(*DEFECTORS) if crossed else set())

    def legal_cards(self, seat, offered):
        role, watched = self.roles[seat], self.board["duties"].get("watch") == seat
        if role in REVERSERS:
            return ["reverse"]
        if role == ROGUES[0] and not watched:
            return ["rogue_success"]
        if role == "spy_chief" and "chief_fail" in offered:
            return ["chief_fail"]
        if role == "brute" and self.board["mission"] > 3:
            return []
        return ["fail"] if seat in self.spies else []

    def choice(self, seat, prompt):
        role, dice = self.roles[seat], self.dice
        match prompt.name:
            case "vote":
                return "approve" if dice.random() < 0.75 else "reject"
            case "card" if role == "lunatic":
                return "fail"
            case "was_lover":
                return "yes" if role == "lover" else "no"
            case "card":
                return dice.choice(["success", *self.legal_cards(seat, prompt.options) * 4])
            case "accuse_early":
                return dice.choice(prompt.options) if role == "spy_hunter" else "pass"
            case "name_rogue":
                return min(self.holders(self.match._referee.scene.play.latest.rogue))
            case "was_chief":
                return "yes" if self.is_sought(seat) else "no"
            case "was_commander":
                return "yes" if role == "commander" else "no"
        return any_answer(prompt, dice)

    def is_sought(self, seat):
        sought = {R: ["spy_chief"], S: ["resistance_chief", "coordinator"]}
        return self.roles[seat] in sought[self.match._referee.scene.play.latest.side]

    def noted(self, seat, prompt, given):
        match prompt:
            case "team":
                self.teams.append(Team(seat, self.board["mission"], sorted(given), self.spies))
            case "vote" if given == "approve":
                self.teams[-1].backers.add(seat)
            case "card":
                self.teams[-1].cards[seat] = given
            case "switch" if given != "pass":
                self.teams[-1].switched = given
            case "trap":
                self.teams[-1].trapped = given
            case "accuse":
                self.accused.setdefault(self.is_sought(given), set()).add(given)
        return given

    def lone_winner(self):
        """Whether the cards that reached the piles bear out the Rogue's win."""
        card = "rogue_success" if self.winner == ROGUES[0] else "fail"
        (rogue,) = self.holders(self.winner)
        *earlier, last = (m.cards.get(rogue) == card and m.trapped != rogue for m in self.missions)
        return last and any(earlier)

    @cached_property
    def entered(self):
        """Its record, once the host has truthfully marked whatever is wanted."""
        marking = DEBRIEF.marking(self.record)
        if not (marking and marking.wanted):
            return self.record
        needed = {c.role: min(self.holders(c.role)) for c in marking.characters if c.needed}
        record = mark(self.record, *self.dealt_spies, **needed)
        assert not DEBRIEF.marking(record).wanted
        return record

    @cached_property
    def unmasking(self):
        return DEBRIEF.unmasking(self.entered, 1)

    def told(self, name):
        return [to_facts(step) for step in self.unmasking if step.__struct_config__.tag == name]


def mark(record, *spies, **characters):
    return replace(record, entered=DEBRIEF.read_marks(record, list(spies), characters))


@cache
def games_at(table):
    return [Game(table, way, seed) for way in WAYS for seed in SEEDS]


@pytest.fixture(params=TABLES)
def games(request):
    return games_at(request.param)


def test_the_dealt_spies_are_always_possible(games):
    for game in games:
        proposals = proposals_in(game.record.events, game.options)
        possible = list(possible_spies(len(game.roles), game.options, proposals))
        assert len(possible) == len(game.missions)
        assert all(tuple(sorted(game.dealt_spies)) in sets for sets in possible)


def test_every_character_that_was_shown_is_true(games):
    for game in games:
        assert all(
            game.roles[seat] == role for seat, role in shown_roles(game.record, game.options)
        )


def test_honest_players_make_no_slips_whether_or_not_their_characters_are_marked(games):
    for game in games:
        records = [game.entered]
        if marking := DEBRIEF.marking(game.record):
            everyone = {c.role: sorted(game.holders(c.role)) for c in marking.characters}
            records.append(mark(game.record, *game.dealt_spies, **everyone))
        for record in records:
            assert not any(slips(record))


def test_the_winners_are_a_side_as_it_ended_or_a_rogue_alone(games):
    for game in games:
        sides = {S: game.spies, R: set(game.roles) - game.spies}
        assert DEBRIEF.winners(game.entered) == sides.get(game.winner, game.holders(game.winner))
        assert game.winner in sides or game.lone_winner()


def test_each_seat_is_turned_on_the_side_that_it_ended_on(games):
    for game in games:
        turned = game.told("seat_turned")
        assert sorted(step["seat"] for step in turned) == list(game.roles)
        assert {step["seat"] for step in turned if step["side"] == S} == game.spies
        assert all(step["character"] in (None, game.roles[step["seat"]]) for step in turned)


def secrets_of(game):
    cards = [(team, seat, card) for team in game.missions for seat, card in team.cards.items()]
    return {
        "caught": {s for m, s, card in cards if card in FAILS and m.switched != s == m.trapped},
        "framed": {s for m, s, card in cards if card == "success" and s == m.switched},
        "foiled": {s for m, s, card in cards if card == "fail" and s == m.switched},
        "reversed": {s for m, s, card in cards if card == "reverse"},
        "defected": game.spies ^ game.dealt_spies,
        "won_alone": game.holders(game.winner) if game.winner in ROGUES else set(),
        "wrongly_accused": game.accused.get(False),
        "hunted_down": game.accused.get(True),
    }


def test_every_secret_is_told_and_true(games):
    for game in games:
        told = {step["topic"]: set(step["seats"]) for step in game.told("secret_told")}
        assert told == {topic: seats for topic, seats in secrets_of(game).items() if seats}


def test_the_turning_point_is_a_mission_as_it_was_played_and_never_the_last(games):
    for game in games:
        for turn in game.told("turning_point"):
            (team,) = (each for each in game.missions[:-1] if each.mission == turn["mission"])
            failing = {seat for seat, card in team.cards.items() if card in FAILS}
            assert (turn["leader"], turn["team"]) == (team.leader, team.seats)
            assert turn["failed_by"] == sorted(failing - {team.switched, team.trapped})
            assert turn["spy"] == (turn["seat"] in team.spies)
            assert (turn["spy"] == turn["rose"]) == (game.winner == R)


def test_a_line_about_a_side_is_said_only_of_one_who_stayed_on_it(games):
    of_a_spy = {"wrecker", "sank", "sleeper", "patient", "asked_back", "shut_out"}
    of_the_loyal = {"betrayed", "good_judge", "recruiter", "wasted", "surrounded", "bad_company"}
    for game in games:
        for step in game.told("seat_turned"):
            sides = {step["seat"] in team.spies for team in game.teams}
            assert step["feat"]["name"] not in of_a_spy or sides == {True}
            assert step["feat"]["name"] not in of_the_loyal or sides == {False}


def test_these_games_have_every_secret_and_every_winner():
    games = [game for table in TABLES for game in games_at(table)]
    topics = Counter(step["topic"] for game in games for step in game.told("secret_told"))
    assert set(topics) == set(secrets_of(games[0]))
    assert {game.winner for game in games} == {R, S, *ROGUES}


def box_game(deal, *missions, **options):
    return record_of(rounds(start(deal, "box", **options), *missions, name_rogue=3)._referee)


CROSSING = [*DEFECTORS, R, R, S]
BOTH = {DEFECTORS[0]: 1, DEFECTORS[1]: 2}


def slips(record):
    return [each.slips for each in DEBRIEF.tell(record).missions]


def possible(record):
    """The sets of spies that the cards allow, after each mission."""
    options = Options(record.options, MODULES)
    return list(possible_spies(record.players, options, DEBRIEF.tell(record).missions))


def looked(record, seat):
    return DEBRIEF.tell(record).cast[seat].looked


def steps_told(record, name, number=1):
    return [
        to_facts(step)
        for step in DEBRIEF.unmasking(record, number)
        if step.__struct_config__.tag == name
    ]


@pytest.mark.parametrize("check_in", [False, True])
def test_after_a_switch_the_scores_wait_for_the_defectors(check_in):
    record = box_game(CROSSING, {}, {}, {}, defections=["switch"], check_in=check_in)
    for known in (record, mark(record, 2, 5)):
        assert (DEBRIEF.winners(known), DEBRIEF.unmasking(known, 1)) == (None, [])
        assert DEBRIEF.marking(known).wanted
    assert [each.role for each in DEBRIEF.marking(record).characters if each.needed] == DEFECTORS[
        ::-1
    ]
    record = mark(record, 2, 5, **BOTH)
    assert (DEBRIEF.marking(record).wanted, DEBRIEF.winners(record)) == (False, {2, 3, 4})


def test_with_no_switch_the_spies_are_enough():
    record = mark(box_game(CROSSING, {}, {}, {}, defections=["stay"]), 2, 5)
    assert (DEBRIEF.marking(record).wanted, DEBRIEF.winners(record)) == (False, {1, 3, 4})


def test_defectors_who_switched_back_are_not_needed_for_the_scores():
    record = box_game(CROSSING, {5: "fail"}, {}, {}, {}, defections=["switch"] * 2, check_in=True)
    assert DEBRIEF.winners(record) == {1, 3, 4}


@pytest.mark.parametrize(
    ("spies", "characters", "why"),
    [
        ([5], None, "had 2 spies"),
        ([2, 4, 5], None, "had 2 spies"),
        ([5, 5], None, "marked twice"),
        ([5, 6], None, "from 1 to 5"),
        ([True, 5], None, "from 1 to 5"),
        ("25", None, "from 1 to 5"),
        (None, None, "from 1 to 5"),
        ([2, 5], ["commander"], "characters in this game"),
        ([2, 5], {"body_guard": 1}, "characters in this game"),
        ([2, 5], {"commander": 2}, "wrong side"),
        ([2, 5], {"commander": "1"}, "from 1 to 5"),
        ([2, 5], {"commander": [1, 3]}, "Too many"),
        ([2, 5], {"commander": 1, DEFECTORS[0]: 1}, "two characters"),
    ],
)
def test_marks_that_the_box_does_not_allow_are_refused(spies, characters, why):
    record = box_game([*DEFECTORS, "commander", R, S], *[{5: "fail"}] * 3, defections=["stay"])
    with pytest.raises(Refused, match=why):
        DEBRIEF.read_marks(record, spies, characters)


def test_a_loyal_players_fails_are_slips_and_nothing_calls_them_a_spy():
    """By the cards alone, seat 3 is provably a spy."""
    record = box_game([R, R, R, S, S], {3: "fail", 4: "fail"}, {3: "fail"}, {3: "fail"})
    assert all(3 in spies for spies in possible(record)[-1])
    record = mark(record, 4, 5)
    assert DEBRIEF.winners(record) == {4, 5}
    assert slips(record) == [[3]] * 3
    assert all((4, 5) in sets for sets in possible(record))
    assert looked(record, 3)[-1] < looked(record, 4)[-1]
    assert [each["seat"] for each in steps_told(record, "seat_turned") if each["side"] == S] == [
        4,
        5,
    ]
    assert steps_told(record, "secret_told") == [
        {"event": "secret_told", "topic": "slip", "seats": [3]}
    ]
    lines = {step["seat"]: step["feat"]["name"] for step in steps_told(record, "seat_turned")}
    assert lines[3] not in ("wrecker", "sank")


def test_the_table_overrules_its_check_in():
    record = mark(box_game([R, R, R, S, S], *[{4: "fail"}] * 3, check_in=True), 1, 5)
    assert DEBRIEF.winners(record) == {1, 5}
    assert slips(record) == [[4]] * 3


def test_a_reverse_is_a_slip_once_its_player_cannot_have_been_a_reverser():
    record = box_game([R, R, REVERSERS[0], S, S], {1: "reverse"}, {4: "reverse"}, {4: "fail"})
    assert slips(mark(record, 4, 5)) == [[], [4], []]
    assert [each["character"] for each in steps_told(mark(record, 4, 5), "seat_turned")] == [
        None
    ] * 5
    marked = mark(record, 4, 5, resistance_reverser=3)
    assert slips(marked) == [[1], [4], []]


def test_a_slip_that_cannot_be_placed_proves_nobody_a_spy():
    """Two loyal players reverse, and only one was a Reverser."""
    deal = [R, R, REVERSERS[0], REVERSERS[1], S]
    record = box_game(deal, {1: "reverse", 3: "reverse"}, {}, {})
    assert all(looked(mark(record, 4, 5), seat)[-1] < 100 for seat in (1, 2, 3))


def test_someone_elses_slip_of_a_rogue_success_does_not_share_the_rogues_win():
    rogue = {3: "rogue_success"}
    record = box_game([R, R, ROGUES[0], S, S], rogue, {1: "rogue_success"}, rogue)
    record = mark(record, 4, 5)
    assert (DEBRIEF.winners(record), DEBRIEF.tell(record).cast[3].role) == ({3}, ROGUES[0])
    assert slips(record) == [[], [1], []]


def test_one_chief_must_have_played_both_chief_fails():
    match = start([HUNTERS[0], HUNTERS[2], HUNTERS[0], HUNTERS[1], HUNTERS[3], R, R, S])
    rounds(match, {})
    for others in ((3, 4, 6), (1, 3, 6)):
        rounds(match, {2: "chief_fail"} | dict.fromkeys(others, "success"))
    last = possible(record_of(match._referee))[-1]
    assert len(last) == 46
    assert all({2, 3, 6} & set(spies) for spies in last)
