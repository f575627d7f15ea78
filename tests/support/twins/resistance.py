"""The secrets of The Resistance: the deal, who voted which way, and who played a Fail."""

from dataclasses import replace

from tests.support.records import Asked
from tests.support.twins import Twin


def other_voters(record, dice):
    if record.setup.options["votes"] == "open":
        return None

    def swapped(answers):
        return dict(zip(answers, dice.sample(list(answers.values()), len(answers)), strict=True))

    return Twin(reanswered(record, "vote", swapped))


def other_saboteurs(record, dice):
    spies = spies_in(record)
    return Twin(with_fails_from(record, spies, spies, dice))


def another_deal(record, dice):
    if record.setup.options["roles"] != "dealt":
        return None
    players, spies = record.setup.players, spies_in(record)
    for _ in range(100):
        deal = {f"roles #1 of {players}": dice.sample(range(players), players)}
        redealt = replace(record, chance=record.chance | deal)
        others = spies_in(redealt)
        missions = (asked.answers for asked in record.prompts if asked.name == "card")
        if others != spies and all(fails(m, spies) <= len(others & set(m)) for m in missions):
            return Twin(with_fails_from(redealt, spies, others, dice), spies | others)
    return None


TWINS = [other_voters, other_saboteurs, another_deal]


def spies_in(record):
    """The seats whose Fail counts: with box roles, all of them."""
    for told in record.begin().steps[0].told:
        if told.event["event"] == "spies_chosen":
            return frozenset(told.event["spies"])
    return frozenset(range(1, record.setup.players + 1))


def fails(cards, spies):
    return sum(card == "fail" for seat, card in cards.items() if seat in spies)


def with_fails_from(record, spies, new_spies, dice):
    """Each mission gets as many Fails as before. Loyal seats press whatever they like."""

    def replayed(cards):
        failing = dice.sample(sorted(new_spies & set(cards)), fails(cards, spies))
        failing += [seat for seat in cards if seat not in new_spies and dice.random() < 0.5]
        return {seat: "fail" if seat in failing else "success" for seat in cards}

    return reanswered(record, "card", replayed)


def reanswered(record, name, change):
    prompts = (Asked(name, change(a.answers)) if a.name == name else a for a in record.prompts)
    return replace(record, prompts=tuple(prompts))
