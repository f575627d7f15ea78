"""Claims and suspects, from the first offer to the fullest table page."""

from tests.support.routes.resistance import seat_ten
from tests.support.routes.steps import SEATS, start
from tests.support.talk import after_look, claim, looks, play_to

CHARACTERS = ["commander", "body_guard", "false_commander", "deep_cover"]
MODULES = dict.fromkeys(("plots", "trapper", "inquisitor"), True)


def claims_and_suspects(tour):
    table = tour.table
    seat_ten(tour)
    start(tour, roles="dealt", votes="open", characters=CHARACTERS, **MODULES)
    play_to(table, after_look())
    first, *_ = table.snapshot.playing.scene.talk.offers
    token = tour.token(first.seat)
    yield tour.phone("offer", token)
    claim(table, first, first.options[1].key)
    yield tour.tv("one-claim")
    yield from tour.sheet("claims", "claims", token)
    yield from tour.sheet("suspects", "suspects", token)
    play_to(table, after_look(2))
    table.claims.make(token, "false_commander")
    yield tour.tv("a-few-claims")
    play_to(table, lambda now: after_look()(now) and now.view()["board"]["mission"] == 5)
    for topic in looks(table.snapshot)[1:]:
        for option in topic.options[: topic.look % 3]:
            claim(table, topic, option.key)
    for seat in SEATS:
        table.claims.make(tour.token(seat), "false_commander")
    yield tour.tv("every-claim")
    yield from tour.sheet("claims-in-history", "history", token)
