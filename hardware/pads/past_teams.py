"""The record, a team at a time and newest first. The game never waits for it."""

from functools import partial

from companion.games.resistance.pieces import Card
from companion.messages import Message, listed, msg, plural, sentences, who
from companion.script import Facts
from companion.table import Table
from companion.table.cues import Aside
from companion.table.overlays import Overlay
from companion.table.play.looking_back import (
    PastTeam,
    is_arguing,
    minority,
    newest_first,
    overlay_shown,
    point_in_play,
)
from companion.table.snapshot import Snapshot
from hardware.pads.menu import Command, Item, Page, Then
from hardware.pads.replies import Replies

PATIENCE = 15
"""Seconds for which one team stays on the display."""
TITLE, BUTTONS = msg("Past teams"), msg("Back: more  Next: close")


class PastTeams:
    def __init__(self, table: Table, replies: Replies) -> None:
        self._table = table
        self._replies = replies

    def show_earlier(self) -> None:
        now = self._table.snapshot
        teams, shown = newest_first(now), overlay_shown(now)
        seen = shown.proposal if isinstance(shown, PastTeam) else None
        at = teams.index(seen) + 1 if seen in teams else 0
        if not is_arguing(now):
            self._replies.take_down()
        elif at == len(teams):
            self._close(msg("That was the first team."))
        else:
            team, until = teams[at], self._table.clock() + PATIENCE
            overlay = PastTeam(
                TITLE, hint=BUTTONS, deadline=until, proposal=team, moment=point_in_play(now)
            )
            told = sentences(msg("{title}.", title=title(team)), account(team, now))
            self._replies.ask(told, overlay)

    def close(self) -> None:
        self._close(None)

    def _close(self, why: Message | None) -> None:
        self._replies.take_down()
        draft = self._table.snapshot.draft
        waiting = msg("{name}, please choose.", name=who(draft.chooser)) if draft else None
        self._table.presenter.say(Aside(sentences(why, waiting or msg("Back to the game."))))


def menu_page(now: Snapshot) -> Page:
    def drawn(team: Facts, plain: Overlay) -> Overlay:
        hint = msg("Tap: more  Hold: close")
        return PastTeam(TITLE, plain.text, hint, deadline=plain.deadline, proposal=team)

    items: list[Item] = [
        Command(
            title(team), lambda: None, Then.CLOSE, None, account(team, now), partial(drawn, team)
        )
        for team in newest_first(now)
    ]
    return Page(TITLE, lambda: items)


def title(team: Facts) -> Message:
    return msg(
        "Mission {mission:words}, led by {name}", mission=team["mission"], name=who(team["leader"])
    )


def account(team: Facts, now: Snapshot) -> Message:
    terms = now.game.glossary(now.effective_setup.options)
    names = msg("The team: {names}.", names=listed(map(who, team["team"])))
    marks = (
        msg("{award}: {names}.", award=terms[mark].title, names=who(seat))
        for mark, seat in team["marks"].items()
    )
    if team["approved"] is None:
        return sentences(names, *marks, msg("The vote is still open."))
    twists = (msg("{title}.", title=terms[twist].title) for twist in team["twists"])
    return sentences(names, *marks, vote(team), result(team), *twists)


def vote(team: Facts) -> Message:
    yes, no = team["approve"], team["reject"]
    if not yes or not no:
        return msg("All in favour.") if yes else msg("All against.")
    if not (seats := minority(team)):
        return msg("{yes:Words} in favour. {no:Words} against.", yes=yes, no=no)
    names = listed(map(who, seats))
    if team["approved"]:
        return msg("Against: {names}.", names=names)
    return msg("In favour: {names}.", names=names)


def result(team: Facts) -> Message:
    if not team["approved"]:
        return msg("Rejected.")
    if not team["result"]:
        return msg("Approved, then thrown out.") if team["vetoed"] else msg("Approved.")
    fails = plural("{count:Words} Fail card.", "{count:Words} Fail cards.", team["fails"])
    outcome = msg("Mission complete.") if team["result"] == Card.SUCCESS else msg("Sabotaged.")
    return sentences(outcome, fails if team["fails"] else None)
