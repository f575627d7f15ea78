"""What the accusations leave behind: in the evidence, as proofs, and in the unmasking."""

from collections.abc import Iterator, Mapping

from companion.games.resistance.evidence import Proof, was
from companion.games.resistance.modules.hunter import events
from companion.games.resistance.modules.hunter.cards import HUNTERS, targets
from companion.games.resistance.modules.hunter.lines import target_of
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Role
from companion.games.resistance.record import Proposal
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.script import Facts, Record, Seat, msg, who

TURNED_OVER = "turned_over"


def records(proposal: Proposal, event: Facts) -> None:
    if event["event"] == events.MissionTurnedOver.event:
        proposal.result = event["result"]
        if TURNED_OVER in proposal.twists:
            proposal.twists.remove(TURNED_OVER)
        else:
            proposal.twists.append(TURNED_OVER)


def proofs(event: Facts, options: Options) -> Iterator[Proof]:
    match event:
        case {"event": events.HunterRevealed.event, "side": side, "seat": int(seat)}:
            yield was(seat, HUNTERS[side], options)
        case {"event": events.AccusationJudged.event, "side": side, "seat": seat, "right": right}:
            sought, title = targets(side, options), target_of(side, options)
            if right:
                yield Proof(seat, sought, msg("{name} was {title}.", name=who(seat), title=title))
            else:
                others = tuple(role for role in options.every_role if role not in sought)
                yield Proof(
                    seat, others, msg("{name} was not {title}.", name=who(seat), title=title)
                )


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    judged = [each for each in record.events if each["event"] == events.AccusationJudged.event]
    return [
        *secret_told("wrongly_accused", (each["seat"] for each in judged if not each["right"])),
        *secret_told("hunted_down", (each["seat"] for each in judged if each["right"])),
    ]
