"""A player's own card on their phone, once the unmasking has been told."""

from web.layouts import Phone, still_scene
from web.regions import Fragment, fragment


def cards_on(phone: Phone) -> list[object]:
    """The end-of-game cards on this device. A watcher has one only if they marked somebody."""
    now, cards = phone.now, phone.now.past.cards
    if not (cards and phone.token and now.unmasking and now.unmasking.over):
        return []
    shown = cards.for_device(now.evening, phone.token)
    return [card for seat, card in shown.items() if seat or phone.token in cards.watchers]


def watchers_card(phone: Phone) -> Fragment | None:
    if phone.belongs or not (cards := cards_on(phone)):
        return None
    return fragment("ending.watched", scene=still_scene(phone.now), cards=cards)
