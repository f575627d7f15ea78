"""The record, a team at a time and newest first. The game never waits for it."""

from functools import partial

from companion.messages import Message, msg, sentences, who
from companion.moments.moment import Moment
from companion.table import Table
from companion.table.cues import Aside, Overlay
from companion.table.play import looking_back
from companion.table.play.looking_back import PastTeam, newest_first, overlay_shown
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
        seen = shown.team if isinstance(shown, PastTeam) else None
        at = teams.index(seen) + 1 if seen in teams else 0
        if not looking_back.is_arguing(now):
            self._replies.take_down()
        elif at == len(teams):
            self._close(msg("That was the first team."))
        else:
            team, until = teams[at], self._table.clock() + PATIENCE
            overlay = PastTeam(
                TITLE,
                hint=BUTTONS,
                deadline=until,
                team=team,
                point=looking_back.point_in_play(now),
            )
            told = sentences(msg("{title}.", title=title(team)), team.lines[0].text)
            self._replies.ask(told, overlay)

    def close(self) -> None:
        self._close(None)

    def _close(self, why: Message | None) -> None:
        self._replies.take_down()
        draft = self._table.snapshot.draft
        waiting = msg("{name}, please choose.", name=who(draft.chooser)) if draft else None
        self._table.presenter.say(Aside(sentences(why, waiting or msg("Back to the game."))))


def menu_page(now: Snapshot) -> Page:
    def drawn(team: Moment, plain: Overlay) -> Overlay:
        hint = msg("Tap: more  Hold: close")
        return PastTeam(TITLE, plain.text, hint, deadline=plain.deadline, team=team)

    items: list[Item] = [
        Command(
            title(team), lambda: None, Then.CLOSE, None, team.lines[0].text, partial(drawn, team)
        )
        for team in newest_first(now)
    ]
    return Page(TITLE, lambda: items)


def title(team: Moment) -> Message:
    return team.headline or TITLE
