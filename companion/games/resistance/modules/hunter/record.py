"""What the accusations leave behind: in the evidence and in the unmasking."""

from collections.abc import Iterator, Mapping

from companion.games.resistance.modules.hunter import events
from companion.games.resistance.modules.hunter.cards import targets
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Role
from companion.games.resistance.record import Proposal
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.script import Facts, Record, Seat

TURNED_OVER = "turned_over"


def records(proposal: Proposal, event: Facts) -> None:
    if event["event"] == events.MissionTurnedOver.event:
        proposal.result = event["result"]
        if TURNED_OVER in proposal.twists:
            proposal.twists.remove(TURNED_OVER)
        else:
            proposal.twists.append(TURNED_OVER)


def shows(event: Facts, options: Options) -> Iterator[tuple[Seat, Role]]:
    if event["event"] == events.AccusationJudged.event and event["right"]:
        sought = targets(event["side"], options)
        if len(sought) == 1:
            yield event["seat"], sought[0]


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    judged = [each for each in record.events if each["event"] == events.AccusationJudged.event]
    return [
        *secret_told("wrongly_accused", (each["seat"] for each in judged if not each["right"])),
        *secret_told("hunted_down", (each["seat"] for each in judged if each["right"])),
    ]
