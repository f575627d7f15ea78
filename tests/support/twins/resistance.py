"""The secrets of The Resistance: roles, votes, mission cards, the Assassin and the plot deck."""

from dataclasses import dataclass, replace

from tests.support.records import Asked
from tests.support.twins import Twin

TRIES = 100


@dataclass(frozen=True)
class Deal:
    spies: frozenset[int]
    """The seats whose Fail counts: all of them, where the companion knows no sides."""
    characters: dict[str, int]

    def holders(self, *characters):
        return {seat for character, seat in self.characters.items() if character in characters}

    def counted(self, seat, card):
        return card if seat in self.spies else "success"

    def known_to(self, seat, blind_spies):
        """What the rulebook lets a seat know at the start."""
        character = next((name for name, at in self.characters.items() if at == seat), None)
        shown = set()
        if character == "commander":
            shown = self.spies - self.holders("deep_cover")
        elif character == "body_guard":
            shown = self.holders("commander", "false_commander")
        elif seat in self.spies and character != "blind_spy" and not blind_spies:
            shown = self.spies - self.holders("blind_spy")
        return seat in self.spies, character, shown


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
    deal = deal_in(record)
    return with_fails_from(record, deal, deal, dice)


def another_deal(record, dice):
    return redealt(record, dice, lambda old, new: old.spies != new.spies)


def other_characters(record, dice):
    """The same sides, so that most seats must notice nothing."""
    if not record.setup.options["characters"]:
        return None
    return redealt(record, dice, lambda old, new: old.spies == new.spies and old != new, keep=True)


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
    old, seats = deal_in(record), list(range(1, record.setup.players + 1))
    wrong = [count for count in range(len(seats) + 1) if count != len(old.spies)]
    for _ in range(TRIES):
        counts = [*(dice.choice(wrong) for _ in check_ins[1:]), len(old.spies)]
        claims = [frozenset(dice.sample(seats, count)) for count in counts]
        new = Deal(claims[-1], {})
        if new != old and (twin := with_fails_from(record, old, new, dice)):
            sides = [
                Asked("side", {s: "spies" if s in spies else "resistance" for s in asked.answers})
                for asked, spies in zip(check_ins, claims, strict=True)
            ]
            prompts = (*sides, *twin.record.prompts[len(sides) :])
            return Twin(replace(record, prompts=prompts), twin.owed)
    return None


def another_undrawn_deck(record, dice):
    key = next((key for key in record.chance if key.startswith("plots ")), None)
    if key is None:
        return None
    drawn, order = len(public(record, "plot_drawn")), record.chance[key]
    if len(rest := order[drawn:]) < 2:
        return None
    return Twin(replace(record, chance=record.chance | {key: order[:drawn] + rest[::-1]}))


TWINS = [
    other_voters,
    other_saboteurs,
    another_deal,
    other_characters,
    another_assassin,
    other_sides_checked_in,
    another_undrawn_deck,
]


def name_at(record, at):
    return record.prompts[at].name if at < len(record.prompts) else None


def public(record, name):
    return [event for event in record.finish().scene.events() if event["event"] == name]


def deal_in(record):
    for referee in record.play():
        for told in referee.steps[-1].told:
            if told.event["event"] == "spies_chosen":
                return Deal(frozenset(told.event["spies"]), told.event["characters"])
        if referee.scene.board["asking"] not in ("ready", "side"):
            break
    return Deal(frozenset(range(1, record.setup.players + 1)), {})


def redealt(record, dice, wanted, keep=False):
    """Another deal with the same results. With `keep`, cards move only within a side."""
    options, players = record.setup.options, record.setup.players
    if options["roles"] != "dealt":
        return None
    old, key, seats = deal_in(record), f"roles #1 of {players}", range(1, players + 1)
    groups = [sorted(old.spies), sorted(set(seats) - old.spies)] if keep else [seats]
    named = {event["seat"] for event in public(record, "suspect_named")}
    looks = [event["looking"] for event in public(record, "look_taken")]
    for _ in range(TRIES):
        moved = {a: b for g in groups for a, b in zip(g, dice.sample(g, len(g)), strict=True)}
        order = [record.chance[key][moved[seat] - 1] for seat in seats]
        other = replace(record, chance=record.chance | {key: order})
        new = deal_in(other)
        same_shot = named & old.holders("commander") == named & new.holders("commander")
        if wanted(old, new) and same_shot and (twin := with_fails_from(other, old, new, dice)):
            blind, turned = options["blind_spies"], old.spies ^ new.spies
            owed = {s for s in seats if old.known_to(s, blind) != new.known_to(s, blind)}
            owed |= {e["looker"] for e in looks if e["what"] == "side" and e["target"] in turned}
            return with_its_assassin(Twin(twin.record, twin.owed | owed))
    return None


def with_its_assassin(twin):
    """The same guess, from whoever now has that duty."""
    *before, last = twin.record.prompts
    if last.name != "assassinate":
        return twin
    scene = replace(twin.record, prompts=tuple(before)).finish().scene
    [(old, named)] = last.answers.items()
    [new] = [seat for seat in range(1, twin.record.setup.players + 1) if scene.prompt(seat)]
    record = replace(twin.record, prompts=(*before, Asked(last.name, {new: named})))
    return Twin(record, twin.owed | ({old, new} if old != new else set()))


def with_fails_from(record, old, new, dice):
    """Each card prompt gets as many Fails as before, or None if the new spies cannot play them.

    Loyal seats press whatever they like. Whoever looks at a card that has changed is owed that.
    """
    prompts, owed, changed = [], set(), set()
    for asked in record.prompts:
        answers = asked.answers
        if asked.name == "card":
            failed = {seat for seat, card in answers.items() if old.counted(seat, card) == "fail"}
            if len(able := sorted(new.spies & set(answers))) < len(failed):
                return None
            failing = set(dice.sample(able, len(failed)))
            changed = failed ^ failing
            failing |= {seat for seat in answers if seat not in new.spies and dice.random() < 0.5}
            answers = {seat: "fail" if seat in failing else "success" for seat in answers}
        elif asked.name == "inspect":
            owed |= {looker for looker, target in answers.items() if target in changed}
        prompts.append(Asked(asked.name, answers))
    return Twin(replace(record, prompts=tuple(prompts)), frozenset(owed))
