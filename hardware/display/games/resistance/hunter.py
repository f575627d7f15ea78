"""What the display shows of Chiefs and Hunters."""

from companion.games.resistance import RULEBOOK
from companion.games.resistance.modules.hunter import TITLE
from companion.games.resistance.modules.hunter.cards import HUNTERS, targets
from companion.games.resistance.pieces import Card, Side
from companion.messages import msg, msg_in
from companion.script import Facts
from hardware.display.frame import (
    Choice,
    Drawing,
    Headline,
    Nameplate,
    Note,
    Parts,
    Poster,
    Stamp,
    Terms,
)
from hardware.display.games.common import answers_in, choosing_a_seat, countdown
from hardware.display.games.resistance.base_game import resistance_wins, result_stamp, spies_win

EARLY = msg("An early accusation")


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    match board["asking"], board["waiting_for"]:
        case "investigate", _:
            return choosing_a_seat(board, choice, msg_in("before a name", "Question"))
        case "pose", [seat]:
            asked = Note(msg("{title}?", title=terms["chief"].title))
            return Nameplate(seat), asked, Note(msg("In secret"), optional=True)
        case "accuse_early", _:
            count = Headline(msg("{answers} in", answers=answers_in(board)))
            return count, Note(EARLY), *countdown(choice)
        case "accuse", _:
            return choosing_a_seat(board, choice, msg_in("before a name", "Accuse"))
        case "was_chief", [seat]:
            sought = targets(Side(board["accusing"]), RULEBOOK.options(board["options"]))
            return Nameplate(seat), *(Note(msg("{title}?", title=terms[r].title)) for r in sought)
    return ()


def announcement(event: Facts, board: Facts, terms: Terms) -> Parts:
    match event:
        case {"event": "early_accusation_offered"}:
            return (Poster(Drawing.SIGHTS, TITLE, msg("{title}?", title=EARLY)),)
        case {"event": "early_accusation_passed"}:
            return (Poster(Drawing.SIGHTS, TITLE, msg("There is no accusation.")),)
        case {"event": "hunter_revealed", "side": side, "seat": seat}:
            title, loyal = terms[HUNTERS[side]].title, side == Side.RESISTANCE
            return (Poster(Drawing.SIGHTS, (seat,) if seat else msg("Who?"), title, good=loyal),)
        case {"event": "accused", "seat": seat}:
            return (Poster(Drawing.SIGHTS, (seat,), msg("Is the Hunter right?")),)
        case {"event": "accusation_judged", "side": side, "seat": seat, "right": right}:
            word = msg_in("under a name", "Found") if right else msg_in("under a name", "Missed")
            return Nameplate(seat), Stamp(word, right == (side == Side.RESISTANCE))
        case {"event": "mission_turned_over", "mission": mission, "result": result}:
            which = Note(msg("Mission {mission}", mission=mission))
            return which, result_stamp(result == Card.SUCCESS), Note(terms["turned_over"].title)
    return ()


def ending(outcome: Facts, terms: Terms) -> Parts:
    if outcome["reason"] != "accusation":
        return ()
    wins = resistance_wins if outcome["winner"] == Side.RESISTANCE else spies_win
    return wins(msg("The Hunter is right."))
