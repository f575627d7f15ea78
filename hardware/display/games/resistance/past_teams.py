"""One team of the record: who led, who went, the vote and the Fails."""

from companion.games.resistance.pieces import Card
from companion.messages import Message, msg, msg_in, plural
from companion.script import Facts
from companion.table.play.looking_back import minority
from hardware.display.frame import NO, YES, Credits, Frame, Heading, Note, Parts, Roster, Terms
from hardware.display.games.resistance.base_game import COMPLETE, SABOTAGED
from hardware.display.games.resistance.extras import marked, titles


def past_team(proposal: Facts, terms: Terms, buttons: Message | None) -> Frame:
    team = tuple(proposal["team"])
    led = Note(msg_in("before a name", "Led by"), proposal["leader"])
    extras = *titles(proposal["twists"], terms), *marked(proposal["marks"], terms)
    parts = led, Roster(team, len(team)), *vote(proposal), *extras
    return Frame(heading(proposal), parts, buttons=buttons)


def heading(proposal: Facts) -> Heading:
    mission = msg("Mission {mission}", mission=proposal["mission"])
    if proposal["result"]:
        good = proposal["result"] == Card.SUCCESS
        fails = plural("{count} Fail", "{count} Fails", proposal["fails"])
        return Heading(COMPLETE if good else SABOTAGED, (mission, fails), good)
    asides = mission, msg("Team {number}", number=proposal["attempt"])
    if proposal["approved"] is None:
        return Heading(msg("Proposed"), asides)
    if proposal["vetoed"]:
        return Heading(msg("Thrown out"), asides)
    return Heading(msg("Approved") if proposal["approved"] else msg("Rejected"), asides)


def vote(proposal: Facts) -> Parts:
    yes, no = proposal["approve"], proposal["reject"]
    if yes is None:
        return (Note(msg("Not yet voted on")),)
    if not (seats := minority(proposal)):
        return (Note(msg("{yes} for, {no} against", yes=yes, no=no)),)
    if proposal["approved"]:
        return (Credits(msg("{no} against", no=no), seats, NO, most_lines=2),)
    return (Credits(msg("{yes} for", yes=yes), seats, YES, most_lines=2),)
