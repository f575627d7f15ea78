"""Which table page may read pads through its browser. It sees every press, so the host decides."""

import secrets

from companion.messages import msg
from companion.script import WrongMoment
from companion.table.change import Change
from companion.table.cues import Aside, Notice
from companion.table.faults import NotAllowed
from companion.table.seating.evening import Actor, Token
from companion.table.seating.state import PageRequest
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer


def is_allowed(now: Snapshot, key: str) -> bool:
    return same(now.evening.pad_page, key)


def request_of(now: Snapshot, key: str) -> PageRequest | None:
    request = now.seating.page_request
    return request if request and same(request.key, key) else None


def check_allowed(now: Snapshot, key: str) -> None:
    if not is_allowed(now, key):
        raise NotAllowed(msg("The host has not allowed this page to read the pads."))


def same(known: str | None, given: str) -> bool:
    return known is not None and secrets.compare_digest(
        known.encode(), given.encode(errors="replace")
    )


class PadPage:
    """One browser at a time is allowed. It is known by a key that the table gives it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def ask(self, key: str, token: Token | None, on_this_machine: bool) -> str:
        """Returns the browser's key. The host's own browser need not wait for an answer.

        Until a phone is the host, the browser on the machine itself counts as the host's.
        """
        with self._writer.change() as (now, change):
            if is_allowed(now, key):
                return key
            check_eyes_open(now)
            host, asked = now.evening.host, request_of(now, key)
            key = asked.key if asked else secrets.token_urlsafe(18)
            if token == host if host else on_this_machine:
                allow(change, key)
            elif not asked:
                last = now.seating.page_request.number if now.seating.page_request else None
                number = secrets.choice([each for each in range(10, 100) if each != last])
                change.set_seating(page_request=(request := PageRequest(number, key)))
                if now.machine.has_pads and not now.in_game:
                    change.say(Aside(request.question))
            return key

    def settle(self, by: Actor, number: int, allowed: bool) -> None:
        with self._writer.for_host(by) as (now, change):
            if not now.seating.page_request or now.seating.page_request.number != number:
                raise WrongMoment(msg("That page is no longer asking."))
            if allowed:
                check_eyes_open(now)
                allow(change, now.seating.page_request.key)
            change.set_seating(page_request=None)

    def stop(self, by: Actor) -> None:
        with self._writer.for_host(by) as (now, change):
            if now.evening.pad_page:
                change.set_evening(pad_page=None)
                change.say(Notice(msg("The table page no longer reads the pads."), lasting=False))


def check_eyes_open(now: Snapshot) -> None:
    if now.night:
        raise WrongMoment(msg("Wait until the night is over."))


def allow(change: Change, key: str) -> None:
    change.set_evening(pad_page=key)
    change.set_seating(page_request=None)
    news = msg("A table page now reads the pads. It sees every press, and shows none.")
    change.say(Notice(news, lasting=False))
