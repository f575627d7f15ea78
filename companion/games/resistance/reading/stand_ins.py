"""What the rulebook offers of this package. The model is imported when it is first needed."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from companion.games.resistance.module import in_play
from companion.games.resistance.options import Options, Roles, Votes
from companion.games.resistance.reading.temperaments import TEMPERAMENTS
from companion.messages import Message, listed, msg
from companion.script import Decision, StandInRules

LEARNT = "commander", "body_guard", "false_commander", "deep_cover", "blind_spy"


def objections(options: Options) -> Iterator[Message]:
    if options.roles is not Roles.DEALT:
        yield msg("A stand-in cannot hold a card, so it needs roles on screens.")
    if options.votes is Votes.TOKENS:
        yield msg("A stand-in has no hand to vote with tokens.")
    chosen = [role for role in options["characters"] if role not in LEARNT]
    switches = (o for m in in_play(options) for o in m.options if o.name == m.name)
    unknown = [o.title for o in switches if options[o.name]]
    if unknown := unknown + [options.terms[role].title for role in chosen]:
        yield msg("Stand-ins have not learnt to play with: {options}.", options=listed(unknown))


def suspicion(*asked: Any) -> list[float]:
    from companion.games.resistance.reading.suspicion import suspicion_in_play

    return suspicion_in_play(*asked)


def decide(*asked: Any) -> Decision:
    from companion.games.resistance.reading import mind

    return mind.decide(*asked)


def stand_in_rules(read: Callable[[Mapping[str, Any]], Options]) -> StandInRules:
    titles = {name: each.title for name, each in TEMPERAMENTS.items()}
    return StandInRules(lambda players, values: objections(read(values)), titles, decide)
