"""Claims on a pad: one hold soon after a look, or a page of the menu.

A claim always takes a hold, so a stray tap claims nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import inf

from companion.messages import Seat, msg, verbatim, who
from companion.moments.talk import Topic
from companion.table import Table
from companion.table.cues import Overlay
from companion.table.play.looking_back import overlay_shown
from companion.table.play.pad_hints import claim_hint, claims_on_offer
from companion.table.play.playing import Draft
from companion.table.seating.evening import Pad
from companion.table.snapshot import Snapshot
from hardware.pads.buttons import Edge, Key
from hardware.pads.gestures import Action, Meaning
from hardware.pads.menu import Command, Item, Menu, Page
from hardware.pads.replies import GLANCE, Replies

LEAD_IN, SHOWN, PATIENCE = 4, 8, 20
"""Seconds: for the question to be put first, for the offer on the display, and for it to stand."""
OVERTAKEN = 2.5
"""Seconds after the game moves on in which a press may still have been meant as a claim."""
TITLE = msg("Make a claim")


@dataclass(frozen=True)
class Offer:
    topic: Topic
    pad: Pad
    step: str
    until: float
    overlay: Overlay
    covered: Draft | None
    """The choice that the overlay covers. None once it has given way to that."""

    def stands(self, now: Snapshot) -> bool:
        """Also once it has been taken, so that the other button can correct a slip."""
        return step_of(now) == self.step and now.takes_claims and not now.pause


class PadClaims:
    def __init__(self, table: Table, replies: Replies, menu: Menu, wake: Action) -> None:
        self._table = table
        self._replies = replies
        self._menu = menu
        self._wake = wake
        self._now = table.snapshot
        self._offer: Offer | None = None
        self._offered: set[tuple[str, int | None]] = set()
        """By step and look."""
        self._page: Page | None = None
        self._no_holds: dict[Pad, float] = {}
        self._no_presses: dict[Pad, float] = {}
        """Until when, for pads whose offer or menu the game has overtaken."""
        table.watch(self._note_change)

    @property
    def due(self) -> float:
        offer, now = self._offer, self._now
        if not offer:
            return now.playing.opened_at + LEAD_IN if now.playing and self._next_topic(now) else inf
        return offer.until if offer.stands(now) and offer.covered in (None, now.draft) else -inf

    def advance(self, at: float) -> None:
        offer, now, self._offer = self._offer, self._now, None
        if not offer:
            if topic := self._next_topic(now):
                self._make_offer(now, topic, at)
            return
        if offer.stands(now) and at < offer.until and not is_choosing(now, offer.topic.seat):
            self._offer = replace(offer, covered=None)
        with self._table.atomically():
            if self._replies.is_showing(offer.overlay):
                self._table.presenter.show_overlay(None)

    def meaning(self, edge: Edge, usual: Meaning | None) -> Meaning | None:
        """Of a press on a seat's pad, given what it would otherwise mean."""
        pad, offer = edge.button.pad, self._offer
        tap = usual.tap if usual else lambda: None
        if offer and offer.pad == pad and offer.step == step_of(edge.then):
            return Meaning(tap, hold=partial(self._take, offer, edge.button.key))
        if edge.at < self._no_presses.get(pad, -inf):
            return None
        if usual and not usual.hold and edge.at < self._no_holds.get(pad, -inf):
            return Meaning(tap, hold=lambda: None)
        return usual

    def menu_items(self, now: Snapshot) -> Iterator[Item]:
        """It passes to the claimant's pad, so it is offered only while no secret press is due."""
        if not (now.playing and now.draft and now.takes_claims):
            return
        items: list[Item] = [
            Command(verbatim(player.name), partial(self._open, Pad(player.pad), seat))
            for seat, player in enumerate(now.evening.players, 1)
            if player.pad and now.playing.scene.talk.open_to(seat)
        ]
        if items:
            yield Page(TITLE, lambda: items, heading=msg("Who is speaking?"))

    def _note_change(self, now: Snapshot) -> None:
        before, self._now = self._now, now
        moved_on, until = step_of(now) != step_of(before), self._table.clock() + OVERTAKEN
        if moved_on and (offer := self._offer):
            self._no_holds[offer.pad] = until
        if moved_on and (pad := self._menu.pad) and self._menu.first_page is self._page:
            self._no_presses[pad] = until
            self._wake()
        if self.due < inf:
            self._wake()

    def _next_topic(self, now: Snapshot) -> Topic | None:
        topics = claims_on_offer(now)
        return next((t for t in topics if (step_of(now), t.look) not in self._offered), None)

    def _make_offer(self, now: Snapshot, topic: Topic, at: float) -> None:
        """The first at a question has been spoken with that question's hint."""
        step = step_of(now)
        earlier = {each for each in self._offered if each[0] == step}
        self._offered = earlier | {(step, topic.look)}
        if is_choosing(now, topic.seat):
            return
        if len(topic.options) == 2:
            yes, no = (each.label for each in topic.options)
            text = msg("Yes: {first}. No: {second}.", first=yes, second=no)
        else:
            text = topic.title
        overlay = Overlay(
            verbatim(who(topic.seat)), text, msg("Hold to claim"), deadline=at + SHOWN
        )
        pad = Pad(now.evening.player(topic.seat).pad or 0)
        self._offer = Offer(topic, pad, step, at + PATIENCE, overlay, now.draft)
        with self._table.atomically() as latest:
            if earlier:
                self._replies.say(claim_hint(topic))
            if not overlay_shown(latest):
                self._table.presenter.show_overlay(overlay)

    def _take(self, offer: Offer, key: Key) -> None:
        topic = offer.topic
        if len(topic.options) == 2:
            self._claim(offer.pad, topic, topic.options[key.value].key)
            self._show_claim(offer)
        elif step_of(self._table.snapshot) == offer.step and not self._menu.pad:
            self._show(offer.pad, self._page_of(offer.pad, topic))

    def _show_claim(self, offer: Offer) -> None:
        """In place of the offer, and like it only until the leader's next press."""
        with self._table.atomically() as now:
            if now.playing and (not overlay_shown(now) or self._replies.is_showing(offer.overlay)):
                _, news = now.playing.scene.talk.log[-1]
                overlay = Overlay(msg("A claim"), news, deadline=self._table.clock() + GLANCE)
                self._table.presenter.show_overlay(overlay)
                self._offer = self._offer and replace(offer, overlay=overlay, covered=now.draft)

    def _open(self, pad: Pad, seat: Seat) -> None:
        now = self._table.snapshot
        if now.playing and now.draft:
            pages = [self._page_of(pad, topic) for topic in now.playing.scene.talk.open_to(seat)]
            self._show(pad, pages[0] if len(pages) == 1 else Page(TITLE, lambda: pages))

    def _show(self, pad: Pad, page: Page) -> None:
        self._page = page
        self._menu.open(pad, page)

    def _page_of(self, pad: Pad, topic: Topic) -> Page:
        choices = [(each.label, each.key) for each in topic.options if each != topic.said]
        items = [Command(label, partial(self._claim, pad, topic, key)) for label, key in choices]
        if topic.said:
            items.append(Command(msg("Take it back"), partial(self._claim, pad, topic, None)))
        heading = msg("{title}.", title=topic.title)
        return Page(msg("Claims"), lambda: items, heading=heading, label=topic.title)

    def _claim(self, pad: Pad, topic: Topic, said: str | None) -> None:
        self._table.claims.make(pad, said, topic.look)


def step_of(now: Snapshot) -> str:
    return now.playing.step if now.playing else ""


def is_choosing(now: Snapshot, seat: Seat) -> bool:
    """Once a chooser has begun, their holds are for that choice."""
    draft, playing = now.draft, now.playing
    return bool(
        playing and draft and draft.chooser == seat and draft != Draft.opening(playing.scene)
    )
