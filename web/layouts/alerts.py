"""What a player must see whatever they are reading: it shows over sheets, and on other pages."""

from companion.script import Facts
from companion.table.machine.trials import button_test
from companion.table.seating.evening import Token
from companion.table.seating.evenings import SAME_EVENING
from companion.table.snapshot import Snapshot
from web.layouts import Phone, Regions
from web.regions import Fragment, fragment


def away_page(now: Snapshot, token: Token | None) -> Regions:
    """The live regions of a page away from the table, such as Past games."""
    phone = Phone(now, token)
    return {"alerts": alerts(phone), "awaited": awaited(phone)}


def machine_page(now: Snapshot, token: Token | None) -> Regions:
    news = (
        fragment("alerts.network", news=now.machine.network_news)
        if now.machine.network_news
        else None
    )
    phone = Phone(now, token)
    return {
        "alerts": alerts(phone, about_the_evening=False),
        "awaited": awaited(phone),
        "network": news,
        "lamps": lamps(now),
    }


def lamps(now: Snapshot) -> Fragment | None:
    if not (test := button_test(now)):
        return None
    pads = sorted({*test.wired, *(pad for pad, _ in test.tried)})
    return fragment("machine.lamps", pads=pads, down=test.down, tried=test.tried)


def alerts(phone: Phone, about_the_evening: bool = True) -> Fragment:
    now, claims = phone.now, phone.now.open_claims
    own_takeover = now.seating.takeover is not None and now.seating.takeover.token == phone.token
    to_settle = [claim for claim in claims if phone.host and not claim.refused]
    page = now.seating.page_request if phone.host else None
    return fragment(
        "alerts.alerts",
        restored=about_the_evening
        and now.seating.restored
        and ("game" if now.in_game else "seats"),
        same_evening=SAME_EVENING if about_the_evening and now.asking_if_same_evening else None,
        takeover=takeover_of(now),
        may_object=phone.belongs and not own_takeover,
        own_takeover=own_takeover,
        asked=[(c.number, c.name, holder(now, c.token)) for c in to_settle],
        page=(page.number, page.question) if page else None,
        asking=[(c.number, c.name, c.refused) for c in claims if c.token == phone.token],
    )


def takeover_of(now: Snapshot) -> Facts | None:
    if not (takeover := now.seating.takeover):
        return None
    return {
        "new_evening": takeover.new_evening,
        "seat": takeover.seat,
        "by": holder(now, takeover.token),
        "deadline": None if now.night else takeover.deadline,
    }


def holder(now: Snapshot, token: Token) -> str | None:
    """The name of someone who is already on that device."""
    return next((each.name for each in now.evening.holders(token)), None)


def awaited(phone: Phone) -> Fragment | None:
    now = phone.now
    if not now.in_game or now.paused_by_host:
        return None
    for_all = now.screen_prompt(phone.token)
    prompts = [for_all] if for_all else filter(None, map(now.prompt, phone.seats))
    if all(prompt.answered for prompt in prompts):
        return None
    return fragment("alerts.awaited", code=now.evening.code)
