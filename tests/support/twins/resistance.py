"""The secrets of The Resistance: roles, votes, mission cards, hidden presses and undrawn cards.

A twin is built from the rulebook, and is never dropped for looking different: that would be a leak.
"""

import itertools
from contextlib import suppress
from dataclasses import replace

from companion.script import Refused
from tests.support.records import Asked
from tests.support.twins import Twin
from tests.support.twins.resistance_secrets import QUARRY, Deal, Handling, learnt

TRIES = 100
SHOTS = ("quarry", "assassinate", "name_lovers")


def other_voters(record, dice):
    if record.setup.options["votes"] != "anonymous":
        return None
    prompts = list(record.prompts)
    for at, asked in enumerate(prompts):
        by_opinion_makers = name_at(record, at + 1) == "vote"
        if asked.name == "vote" and not by_opinion_makers:
            votes = dice.sample(list(asked.answers.values()), len(asked.answers))
            prompts[at] = Asked("vote", dict(zip(asked.answers, votes, strict=True)))
    return Twin(replace(record, prompts=tuple(prompts)))


def other_saboteurs(record, dice):
    game = Original(record)
    twins = (game.twin(record, game.deal, dice) for _ in range(TRIES))
    return next(filter(None, twins), None)


def another_deal(record, dice):
    return redealt(record, dice, lambda old, new: old.spies != new.spies)


def other_characters(record, dice):
    """The same sides, so that most seats must notice nothing."""
    return redealt(record, dice, lambda old, new: old != new, keep=True)


def another_assassin(record, dice):
    key = next((key for key in record.chance if key.startswith("assassin ")), None)
    if key is None or (candidates := int(key.split()[-1])) == 1:
        return None
    rolled = {key: record.chance[key] % candidates + 1}
    return with_its_assassin(Twin(replace(record, chance=record.chance | rolled)))


def other_sides_checked_in(record, dice):
    """Each misdeal has some other wrong number of spies, and the good deal other spies."""
    check_ins = [asked for asked in record.prompts if asked.name == "side"]
    if not check_ins:
        return None
    game, seats = Original(record), list(range(1, record.setup.players + 1))
    wrong = [count for count in range(len(seats) + 1) if count != len(game.deal.spies)]
    for _ in range(TRIES):
        counts = [*(dice.choice(wrong) for _ in check_ins[1:]), len(game.deal.spies)]
        claims = [dice.sample(seats, count) for count in counts]
        sides = [
            Asked("side", {s: "spies" if s in spies else "resistance" for s in asked.answers})
            for asked, spies in zip(check_ins, claims, strict=True)
        ]
        other = replace(record, prompts=(*sides, *record.prompts[len(sides) :]))
        new = replace(game.deal, roles=sides[-1].answers)
        if new != game.deal and (twin := game.twin(other, new, dice)):
            return twin
    return None


def another_undrawn_deck(record, dice):
    return with_the_rest_moved(record, "plots", "plot_drawn")


def other_unturned_defector_cards(record, dice):
    return with_the_rest_moved(record, "defections", "defector_card_turned")


def other_early_presses(record, dice):
    """Those with no right to accuse all pass, or all press if they had all passed."""
    if not any(asked.name == "accuse_early" for asked in record.prompts):
        return None
    game, prompts = Original(record), list(record.prompts)
    for at, entitled in game.rights(game.deal, prompts).items():
        answers = prompts[at].answers
        pressed = any(answers[seat] == "accuse" for seat in answers if seat not in entitled)
        other = dict.fromkeys(answers, "pass" if pressed else "accuse")
        prompts[at] = Asked("accuse_early", other | {seat: answers[seat] for seat in entitled})
    return Twin(replace(record, prompts=tuple(prompts)))


def with_opposite_answers(record, name, one, other):
    if not any(asked.name == name for asked in record.prompts):
        return None
    opposite = {one: other, other: one}
    prompts = tuple(
        Asked(name, {seat: opposite[answer] for seat, answer in asked.answers.items()})
        if asked.name == name
        else asked
        for asked in record.prompts
    )
    game = Original(record)
    return Twin(replace(record, prompts=prompts), game.owed(game.deal, prompts))


def other_poses(record, dice):
    """It shows only where the Dummy Agent gives the answer, and only to whoever asked."""
    return with_opposite_answers(record, "pose", "truth", "chief")


def other_appearances(record, dice):
    """It shows only where the Trickster gives the answer, and only to whoever looked."""
    return with_opposite_answers(record, "appear", "resistance", "spies")


TWINS = [
    other_voters,
    other_saboteurs,
    another_deal,
    other_characters,
    another_assassin,
    other_sides_checked_in,
    another_undrawn_deck,
    other_unturned_defector_cards,
    other_early_presses,
    other_poses,
    other_appearances,
]


class Original:
    """A record's deal, its public events, and its public board at each prompt."""

    def __init__(self, record):
        self.prompts = record.prompts
        self.boards, self.events = record.course.boards, record.course.events
        self.deal = deal_in(record)

    def public(self, name):
        return [event for event in self.events if event["event"] == name]

    def twin(self, record, deal, dice):
        """This deal with other presses and the same results, or None if it cannot have them."""
        prompts = list(record.prompts)
        for at, asked in enumerate(prompts):
            if asked.name == "card":
                if not (cards := self.cards_for_the_same_pile(at, deal, dice)):
                    return None
                prompts[at] = Asked("card", cards)
        before = self.rights(self.deal, self.prompts)
        for at, entitled in self.rights(deal, prompts).items():
            answers = prompts[at].answers
            accused = any(answers[seat] == "accuse" for seat in before[at])
            if accused and not entitled:
                return None
            presses = answers | dict.fromkeys(entitled, "pass")
            presses |= {dice.choice(entitled): "accuse"} if accused else {}
            prompts[at] = Asked("accuse_early", presses)
        record = replace(record, prompts=tuple(prompts))
        if has_rogues(record) and lone_wins(events_so_far(record)) != lone_wins(self.events):
            return None
        return Twin(record, self.owed(deal, prompts))

    def cards_for_the_same_pile(self, at, deal, dice):
        """Any presses that come to it, such as a Fail from a loyal seat or one that is trapped."""
        played, board = self.prompts[at].answers, self.boards[at]
        handling = Handling.of(self.prompts[at + 1 :])
        pile = handling.pile({s: self.deal.counted(s, card, board) for s, card in played.items()})
        presses = {seat: {} for seat in played}
        offered = board["mission_cards"]
        for seat in played:
            for card in dice.sample(offered, len(offered)):
                presses[seat][deal.counted(seat, card, board)] = card
        hands = (dict(zip(played, h, strict=True)) for h in itertools.product(*presses.values()))
        if not (fitting := [hand for hand in hands if handling.pile(hand) == pile]):
            return None
        return {seat: presses[seat][card] for seat, card in dice.choice(fitting).items()}

    def rights(self, deal, prompts):
        """At the place of each chance to accuse early, the seats whose press would count."""
        rights, cards = {}, {}
        for at, (asked, board) in enumerate(zip(prompts, self.boards, strict=True)):
            if asked.name == "team":
                cards = {}
            elif asked.name == "card":
                counted = {s: deal.counted(s, card, board) for s, card in asked.answers.items()}
                cards |= Handling.of(prompts[at + 1 :]).kept(counted)
            elif asked.name == "accuse_early":
                rights[at] = [s for s in asked.answers if deal.may_accuse_early(s, cards, board)]
        return rights

    def owed(self, deal, prompts):
        old, new = learnt(self.deal, self.prompts, self.boards), learnt(deal, prompts, self.boards)
        return frozenset(seat for seat in old if old[seat] != new[seat])

    def shown_up(self):
        """The seats whose very card the game has shown to all."""
        wins = [event for event in self.public("rogue_shown") if event["wins"]]
        hits = [event for event in self.public("shot_fired") if event["hit"]]
        shown = *wins, *hits, *self.public("hunter_revealed"), *self.public("revealer_shown")
        lovers = [seat for e in self.public("pair_shot") if e["hit"] for seat in e["seats"]]
        return {*lovers, *(event["seat"] for event in shown)}

    def verdicts(self, deal):
        shots = [deal.roles[e["seat"]] == "commander" for e in self.public("suspect_named")]
        for named in self.public("pair_named"):
            shots.append(all(deal.roles[seat] == "lover" for seat in named["seats"]))
        return shots + [deal.roles[e["seat"]] in QUARRY[e["side"]] for e in self.public("accused")]


def name_at(record, at):
    return record.prompts[at].name if at < len(record.prompts) else None


def deal_in(record):
    roles = {}
    for asked in record.prompts:
        roles = asked.answers if asked.name == "side" else roles
    for told in record.course.steps[0].told:
        if told.event["event"] == "spies_chosen":
            roles = dict(enumerate(told.event["roles"], 1))
    return Deal(record.setup.players, record.setup.options, roles)


def has_rogues(record):
    return bool({"resistance_rogue", "spy_rogue"} & set(record.setup.options["characters"]))


def events_so_far(record):
    """A Rogue who wins sooner, or no longer, leaves answers that do not replay."""
    events = []
    with suppress(Refused):
        for referee in record.play():
            events += [told.event for told in referee.steps[-1].told if told.to == "everyone"]
    return events


def lone_wins(events):
    """Each with the number of missions that had been played."""
    missions, wins = 0, []
    for event in events:
        missions += event["event"] == "mission_ended"
        if event["event"] == "rogue_shown" and event["wins"]:
            wins.append((missions, event["rogue"]))
    return wins


def with_the_rest_moved(record, deck, drawing):
    key = next((key for key in record.chance if key.startswith(f"{deck} ")), None)
    if key is None:
        return None
    drawn, order = len(Original(record).public(drawing)), record.chance[key]
    if len(rest := order[drawn:]) < 2:
        return None
    moved = [*order[:drawn], rest[-1], *rest[:-1]]
    return Twin(replace(record, chance=record.chance | {key: moved}))


def redealt(record, dice, wanted, keep=False):
    """Another deal with the same results. With `keep`, cards move only within a side."""
    if record.setup.options["roles"] != "dealt":
        return None
    game, key = Original(record), f"roles #1 of {record.setup.players}"
    old, loose = game.deal, game.deal.roles.keys() - game.shown_up()
    groups = [sorted(loose & old.spies), sorted(loose - old.spies)] if keep else [sorted(loose)]
    for _ in range(TRIES):
        moved = {seat: seat for seat in old.roles}
        moved |= {a: b for g in groups for a, b in zip(g, dice.sample(g, len(g)), strict=True)}
        new = replace(old, roles={seat: old.roles[moved[seat]] for seat in moved})
        if not wanted(old, new) or game.verdicts(new) != game.verdicts(old):
            continue
        order = [record.chance[key][moved[seat] - 1] for seat in moved]
        if twin := game.twin(replace(record, chance=record.chance | {key: order}), new, dice):
            return with_its_assassin(twin)
    return None


def with_its_assassin(twin):
    """The same guess, from whoever now has that duty."""
    before = [asked for asked in twin.record.prompts if asked.name not in SHOTS]
    if not (shots := twin.record.prompts[len(before) :]):
        return twin
    scene = replace(twin.record, prompts=tuple(before)).finish().scene
    [old] = shots[0].answers
    [new] = [seat for seat in range(1, twin.record.setup.players + 1) if scene.prompt(seat)]
    again = (Asked(shot.name, {new: shot.answers[old]}) for shot in shots)
    record = replace(twin.record, prompts=(*before, *again))
    return Twin(record, twin.owed | ({old, new} if old != new else set()))
