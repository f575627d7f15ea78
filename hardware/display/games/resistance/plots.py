"""What the display shows of the plot cards."""

from companion.games.resistance.modules.plots.cards import Plot
from companion.messages import msg, msg_in
from companion.script import Facts, Seat
from hardware.display.frame import (
    Choice,
    Headline,
    Holdings,
    Nameplate,
    Note,
    Parts,
    Roster,
    Stamp,
    Terms,
)
from hardware.display.games.common import choosing_a_seat, countdown
from hardware.display.games.resistance.base_game import AGAINST, FOR, team_of
from hardware.display.games.resistance.extras import is_good

GISTS = {
    Plot.STRONG_LEADER: msg("Take the lead"),
    Plot.NO_CONFIDENCE: msg("Reject a team"),
    Plot.CLOSE_EYE: msg("See a mission card"),
    Plot.OPINION_MAKER: msg("Always vote first"),
    Plot.TAKE_RESPONSIBILITY: msg("Take a plot card"),
    Plot.SPOTLIGHT: msg("One plays face up"),
    Plot.OVERHEARD: msg("Check a neighbour"),
    Plot.OPEN_UP: msg("Show your side"),
    Plot.ESTABLISH_CONFIDENCE: msg("Leader shows side"),
}
SEAT_CHOICES = {
    "show_side": msg_in("before a name", "Show to"),
    "overhear": msg_in("before a name", "Overhear"),
    "take_from": msg_in("before a name", "Take from"),
    "expose": msg_in("before a name", "Face up"),
    "inspect": msg_in("before a name", "Look at"),
}


def holdings(board: Facts, terms: Terms) -> Holdings:
    return tuple((held["seat"], terms[held["plot"]].short) for held in board["plots"])


def question(board: Facts, choice: Choice, terms: Terms) -> Parts:
    asked = tuple(board["waiting_for"])
    match board["asking"]:
        case "vote" if makers := voting_first(board):
            first = msg_in("before a name", "Votes first")
            return *(Note(first, seat) for seat in makers), team_of(board)
        case "card" if board["in_spotlight"]:
            return Nameplate(board["in_spotlight"]), Note(msg_in("under a name", "Plays face up"))
        case "give_plot":
            _, *giving = choosing_a_seat(board, choice, msg_in("before a name", "Give to"))
            leader = Note(msg_in("before a name", "Leader"), asked[0])
            return leader, Note(terms[board["resolving"]].short), *giving
        case "take_plot" if choice.pointed:
            taking = msg("Take\n{title}?", title=terms[choice.pointed].short)
            return Nameplate(asked[0]), Note(taking)
        case "take_plot":
            return Nameplate(asked[0]), Note(msg("Take\nwhich?"))
        case prompt if prompt in SEAT_CHOICES:
            return choosing_a_seat(board, choice, SEAT_CHOICES[prompt])
        case plot if board["window"] and plot in GISTS:
            return offered(plot, terms), Roster(asked, len(asked)), *countdown(choice)
    return ()


def voting_first(board: Facts) -> tuple[Seat, ...]:
    """The Opinion Makers, while the vote is theirs alone."""
    makers = {held["seat"] for held in board["plots"] if held["plot"] == Plot.OPINION_MAKER}
    return tuple(sorted(makers)) if board["answers_due"] == len(makers) else ()


def offered(plot: str, terms: Terms) -> Note:
    return Note(msg("{title}?", title=terms[plot].short))


def announcement(event: Facts, board: Facts, terms: Terms) -> Parts:
    match event:
        case {"event": "plot_drawn", "plot": plot}:
            return Headline(msg("Plot")), Note(terms[plot].short), Note(GISTS[plot])
        case {"event": "plot_offered", "plot": plot, "holders": holders}:
            return offered(plot, terms), Roster(tuple(holders), len(holders), roomy=True)
        case {"event": "plot_given" | "plot_taken", "plot": plot, "holder": holder}:
            return Nameplate(holder), Note(
                msg_in("under a name", "gets\n{title}", title=terms[plot].short)
            )
        case {"event": "plot_played", "plot": plot, "player": player}:
            return Nameplate(player), Note(
                msg_in("under a name", "plays\n{title}", title=terms[plot].short)
            )
        case {"event": "plot_discarded"}:
            return Headline(msg("Discarded")), Note(msg("No card to take"))
        case {"event": "opinions_wanted", "holders": holders}:
            return Headline(msg("Vote first")), Roster(tuple(holders), len(holders))
        case {"event": "opinions_given", "approving": approving, "rejecting": rejecting}:
            votes = [Note(FOR, seat) for seat in approving] + [
                Note(AGAINST, seat) for seat in rejecting
            ]
            return Headline(msg("In the open")), *votes
        case {"event": "card_shown", "seat": seat, "card": card}:
            player = Note(msg_in("before a name", "Played by"), seat)
            title, good = terms[card].title, is_good(card, board)
            return Headline(title) if good is None else Stamp(title, good), player
    return ()
