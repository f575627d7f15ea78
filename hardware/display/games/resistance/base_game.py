"""The frames of a game with no modules, and of the looks that several modules give."""

from companion.games.resistance.board import Secret
from companion.games.resistance.operations import operation
from companion.games.resistance.pieces import Card, Side
from companion.messages import Message, msg, msg_in, plural
from companion.script import Facts
from hardware.display.frame import (
    Cards,
    Choice,
    Credits,
    Drawing,
    Headline,
    Nameplate,
    Note,
    Parts,
    Poster,
    Roster,
    Score,
    Stamp,
    Terms,
)
from hardware.display.games.common import NIGHT, answers_in, choosing_a_seat
from hardware.display.games.resistance.extras import face_of, is_good, marked, third_cards, titles
from hardware.display.games.resistance.progress import is_last_try, report

FOR, AGAINST = msg_in("a vote", "For"), msg_in("a vote", "Against")
COMPLETE, SABOTAGED = msg_in("a mission", "Complete"), msg_in("a mission", "Sabotaged")
REASONS = {"missions": msg("Three missions sabotaged"), "rejections": msg("Five teams rejected")}


def team_of(board: Facts) -> Roster:
    return Roster(tuple(board["team"]), len(board["team"]))


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    answers, duties = answers_in(board), marked(board["duties"], terms)
    match board["asking"]:
        case "ready":
            return Headline(msg("{answers} ready", answers=answers)), Note(msg("See your role"))
        case "team":
            size = board["team_sizes"][board["mission"] - 1]
            wanted = Note(still_wanted(size, len(choice.chosen)), pointing_at=choice.cursor)
            return Nameplate(board["leader"]), wanted, Roster(choice.chosen, size)
        case "vote":
            return Headline(msg("{answers} voted", answers=answers)), team_of(board), *duties
        case "tally":
            shown = "?" if choice.pointed is None else choice.pointed
            asked = Note(msg_in("before a name", "Enter tally"), pointing_at=board["leader"])
            return Headline(msg("{votes} approve", votes=shown)), asked, team_of(board), *duties
        case "card":
            return Headline(msg("{answers} cards", answers=answers)), team_of(board), *duties
        case "side":
            return Headline(msg("{answers} in", answers=answers)), Note(msg("Your side, in secret"))
        case "look":
            return look(board, choice)
        case duty if duty in board["duties"]:
            return choosing_a_seat(board, choice, terms[duty].short)
    return ()


def prelude(board: Facts) -> Parts:
    if board["asking"] != "team" or not is_last_try(board):
        return ()
    return (Poster(Drawing.WARNING, msg("Last try"), msg("Reject it, and spies win"), good=False),)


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
    if board["looking"]["what"] in (Secret.SIDE, Secret.SIDE_BY_HAND):
        return looker, Note(msg_in("between two names", "Sees side of"), target)
    return looker, Note(msg_in("between two names", "Looks at"), target)


def announcement(event: Facts, view: Facts, terms: Terms) -> Parts:
    board = view["board"]
    match event:
        case {"event": "night_fell"}:
            return (NIGHT,)
        case {"event": "duty_given", "duty": duty, "seat": seat}:
            return Nameplate(seat), Note(terms[duty].title)
        case {"event": "votes_in"}:
            everyone = msg("{answers} voted", answers=f"{board['players']}/{board['players']}")
            return Headline(everyone), team_of(board), Note(msg("Counting..."))
        case {"event": "vote_counted", "tally": tally, "approved": approved}:
            score = Score(((tally["approve"], FOR), (tally["reject"], AGAINST)))
            stamp = Stamp(msg("Approved") if approved else msg("Rejected"), approved)
            if backers := tally.get("approved_by"):
                return score, stamp, Credits(FOR, tuple(backers))
            return score, stamp
        case {"event": "cards_turned"}:
            return reveal(event, board, terms)
        case {"event": "mission_ended", "result": result, "mission": mission}:
            won, name = result == Card.SUCCESS, operation(view["number"], mission).title
            thirds = titles(third_cards(event["cards"]), terms)
            return Note(name), result_stamp(won), Note(report(event)), *thirds
        case {"event": "misdealt"}:
            return Headline(msg("Once more")), Note(msg("Wrong number of spies"))
    return ()


def result_stamp(won: bool) -> Stamp:
    return Stamp(COMPLETE if won else SABOTAGED, won)


def reveal(turned: Facts, board: Facts, terms: Terms) -> Parts:
    faces = [face_of(card, board) for card in turned["cards"]]
    counted = [is_good(card, board) for card in turned["cards"]]
    left, held = turned["pile"] - len(faces), turned.get("held", False)
    if held:
        note = msg("One card left")
    elif not left and (fails := counted.count(False)):
        note = plural("Shuffled: {count} Fail", "Shuffled: {count} Fails", fails)
    elif left or None in counted:
        note = msg("Shuffled")
    else:
        note = msg("Shuffled: all Success")
    thirds = titles(third_cards(turned["cards"]), terms)
    return Cards((*faces, *[None] * left), held), Note(note), *thirds


def ending(outcome: Facts) -> Parts:
    if outcome["winner"] == Side.RESISTANCE:
        return resistance_wins(None)
    return spies_win(REASONS.get(outcome["reason"]))


def resistance_wins(reason: Message | None) -> Parts:
    return (Poster(Drawing.SUNRISE, msg("Resistance\nwins"), reason, good=True),)


def spies_win(reason: Message | None) -> Parts:
    return (Poster(Drawing.SPY, msg("Spies win"), reason, good=False),)
