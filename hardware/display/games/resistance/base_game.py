"""The frames of a game with no modules, and of the looks that several modules give."""

from companion.games.resistance.pieces import Card, Side
from companion.messages import Message, msg, msg_in
from companion.script import Facts
from hardware.display.frame import (
    Cards,
    Choice,
    Credits,
    Headline,
    Nameplate,
    Note,
    Parts,
    Roster,
    Score,
    Stamp,
)
from hardware.display.games.common import answers_in
from hardware.display.games.resistance.progress import report

FOR, AGAINST = msg_in("a vote", "For"), msg_in("a vote", "Against")
SPIES_WIN = Headline(msg("Spies win"))
REASONS = {"missions": msg("Three missions failed"), "rejections": msg("Five teams rejected")}


def team_of(board: Facts) -> Roster:
    return Roster(tuple(board["team"]), len(board["team"]))


def question(board: Facts, choice: Choice) -> Parts:
    answers = answers_in(board)
    match board["asking"]:
        case "ready":
            return Headline(msg("{answers} ready", answers=answers)), Note(msg("See your role"))
        case "team":
            size = board["team_sizes"][board["mission"] - 1]
            wanted = Note(still_wanted(size, len(choice.chosen)), pointing_at=choice.cursor)
            return Nameplate(board["leader"]), wanted, Roster(choice.chosen, size)
        case "vote":
            return Headline(msg("{answers} voted", answers=answers)), team_of(board)
        case "tally":
            shown = "?" if choice.pointed is None else choice.pointed
            asked = Note(msg_in("before a name", "Enter tally"), pointing_at=board["leader"])
            return Headline(msg("{votes} approve", votes=shown)), asked, team_of(board)
        case "card":
            return Headline(msg("{answers} cards", answers=answers)), team_of(board)
        case "side":
            return Headline(msg("{answers} in", answers=answers)), Note(msg("Your side, in secret"))
        case "look":
            return look(board, choice)
    return ()


def still_wanted(size: int, chosen: int) -> Message:
    if chosen > size:
        return msg("{number} too many", number=chosen - size)
    if chosen == size:
        return msg("Team is full")
    if chosen:
        return msg("Choose {number} more", number=size - chosen)
    return msg("Choose {size}", size=size)


def look(board: Facts, choice: Choice) -> Parts:
    looker, target = Nameplate(board["waiting_for"][0]), board["looking"]["target"]
    if choice.glimpse:
        return (
            looker,
            Note(msg("Others: eyes shut")),
            Note(msg_in("before a name", "Card of"), target),
        )
    return looker, Note(msg_in("between two names", "Looks at"), target)


def announcement(event: Facts, board: Facts) -> Parts:
    match event:
        case {"event": "night_fell"}:
            return Headline(msg("Night")), Note(msg("Follow the voice"))
        case {"event": "team_proposed", "team": team}:
            return Headline(msg("The team")), Roster(tuple(team), len(team), roomy=True)
        case {"event": "votes_in"}:
            everyone = msg("{answers} voted", answers=f"{board['players']}/{board['players']}")
            return Headline(everyone), team_of(board), Note(msg("Counting..."))
        case {"event": "vote_counted", "tally": tally, "approved": approved}:
            score = Score(((tally["approve"], FOR), (tally["reject"], AGAINST)))
            stamp = Stamp(msg("Approved") if approved else msg("Rejected"), approved)
            if backers := tally.get("approved_by"):
                return score, stamp, Credits(FOR, tuple(backers))
            return score, stamp
        case {"event": "cards_turned", "cards": cards, "pile": pile}:
            faces = [card == Card.SUCCESS for card in cards]
            return Cards((*faces, *[None] * (pile - len(faces)))), Note(msg("Shuffled"))
        case {"event": "mission_ended", "result": result}:
            won = result == Card.SUCCESS
            word = (
                msg_in("a mission's result", "Success")
                if won
                else msg_in("a mission's result", "Failure")
            )
            return Stamp(word, won), Note(report(event))
        case {"event": "misdealt"}:
            return Headline(msg("Misdeal")), Note(msg("Deal again"))
    return ()


def ending(outcome: Facts) -> Parts:
    if outcome["winner"] == Side.RESISTANCE:
        return (Headline(msg("Resistance\nwins")),)
    reason = REASONS.get(outcome["reason"])
    return (SPIES_WIN, Note(reason)) if reason else (SPIES_WIN,)
