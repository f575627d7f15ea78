"""What people have asked of the table and are waiting for, and the form that a restart keeps."""

from dataclasses import dataclass, field

from companion.messages import Message, msg
from companion.script import Facts
from companion.table.state.evening import Token


@dataclass(frozen=True)
class Claim:
    """A device asks the host for a seat. Both screens show the number."""

    number: int
    token: Token = field(repr=False)
    name: str
    refused: bool = False


@dataclass(frozen=True)
class Takeover:
    """It happens at its deadline, unless a player objects."""

    token: Token = field(repr=False)
    deadline: float
    new_evening: bool = False
    seat: str | None = None
    """The name of a seat that it asks for, where there is no host to grant it."""


@dataclass(frozen=True)
class PageRequest:
    """A table page asks the host to let it read pads. It shows the number."""

    number: int
    key: str = field(repr=False)

    @property
    def question(self) -> Message:
        return msg(
            "A table page showing the number {number} asks to read the pads.", number=self.number
        )


def pending_facts(
    paused: bool, claims: tuple[Claim, ...], takeover: bool, covered: frozenset[Token]
) -> Facts:
    return {
        "covered": sorted(covered),
        "paused": paused,
        "claims": [
            {"number": c.number, "token": c.token, "name": c.name, "refused": c.refused}
            for c in claims
        ],
        "takeover": takeover,
    }


def claims_in(pending: Facts) -> tuple[Claim, ...]:
    return tuple(
        Claim(each["number"], each["token"], each["name"], each["refused"])
        for each in pending.get("claims", ())
    )
