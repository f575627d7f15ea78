"""What the display shows of The Resistance's variants."""

from companion.games.resistance.pieces import TITLES, Card, Plot, titles
from companion.script import Facts, Seat
from hardware.display.frame import Choice, Headline, Nameplate, Note, Part, Roster, Stamp

SHORT_TITLES = TITLES | {
    Plot.CLOSE_EYE: "Close Eye",
    Plot.OVERHEARD: "Overheard",
    Plot.ESTABLISH_CONFIDENCE: "Confidence",
}
GISTS = {
    Plot.STRONG_LEADER: "Take the lead",
    Plot.NO_CONFIDENCE: "Reject a team",
    Plot.CLOSE_EYE: "See a mission card",
    Plot.OPINION_MAKER: "Always vote first",
    Plot.TAKE_RESPONSIBILITY: "Take a plot card",
    Plot.SPOTLIGHT: "One plays face up",
    Plot.OVERHEARD: "Check a neighbour",
    Plot.OPEN_UP: "Show your side",
    Plot.ESTABLISH_CONFIDENCE: "Leader shows side",
}
SEAT_CHOICES = {
    "give_plot": "Give to",
    "show_side": "Show to",
    "overhear": "Overhear",
    "take_from": "Take from",
    "expose": "Face up",
    "inspect": "Look at",
    "inquire": "Question",
    "assassinate": "Spies name",
}


def holdings(board: Facts) -> tuple[tuple[Seat, str], ...]:
    token = titles(board["options"]["avalon_names"])["inquisitor"].removeprefix("the ")
    cards = [(held["seat"], SHORT_TITLES[held["plot"]]) for held in board["plots"]]
    return tuple(sorted([*cards, *((seat, token) for seat in board["inquisitors"][-1:])]))


def voting_first(board: Facts) -> tuple[Seat, ...]:
    """The Opinion Makers, while the vote is theirs alone."""
    makers = {held["seat"] for held in board["plots"] if held["plot"] == Plot.OPINION_MAKER}
    return tuple(sorted(makers)) if board["answers_due"] == len(makers) else ()


def question(board: Facts, choice: Choice) -> tuple[Part, ...]:
    asking, asked = board["asking"], tuple(board["waiting_for"])
    pointed = choice.cursor if choice.cursor is not None else next(iter(choice.chosen), None)
    if asking == "side":
        count = f"{board['answers_in']}/{board['answers_due']} in"
        return Headline(count), Note("Yes: Resistance"), Note("No: spies")
    if asking == "vote":
        makers, team = voting_first(board), tuple(board["team"])
        return *(Note("Votes first", seat) for seat in makers), Roster(team, len(team))
    if board["window"]:
        return Note(f"{SHORT_TITLES[asking]}?"), Roster(asked, len(asked)), Note("Yes plays it")
    if not asked:
        return Headline("Last chance"), Note("The spies confer")
    if asking in SEAT_CHOICES:
        picked = choice.chosen == (choice.cursor,)
        action = Note("Hold Yes" if picked else SEAT_CHOICES[asking], pointing_at=choice.cursor)
        if asking == "give_plot":
            plot = Note(SHORT_TITLES[board["resolving"]])
            return Note("Leader", pointing_at=asked[0]), plot, action, Roster(choice.chosen, 1)
        return Nameplate(asked[0]), action, Roster(choice.chosen, 1)
    match asking:
        case "mission":
            return Nameplate(asked[0]), Note(f"Mission {pointed}?" if pointed else "Pick a mission")
        case "take_plot":
            return (
                Nameplate(asked[0]),
                Note("Take"),
                Note(f"{SHORT_TITLES.get(pointed or '', 'which')}?"),
            )
        case "was_commander":
            title = "Merlin" if board["options"]["avalon_names"] else "Commander"
            return Nameplate(asked[0]), Note(f"{title}?"), Note("Yes or No")
        case "look":
            looker, target = Nameplate(asked[0]), board["looking"]["target"]
            if choice.glimpse:
                return looker, Note("Others: eyes shut"), Note("Press to see", target)
            return looker, Note("Looks at", target), Note("Then press")
    return Nameplate(asked[0]), Note("Plays face up")


def announcement(event: Facts) -> tuple[Part, ...]:
    match event:
        case {"event": "plot_drawn", "plot": plot}:
            return Headline("Plot"), Note(SHORT_TITLES[plot]), Note(GISTS[plot])
        case {"event": "plot_offered", "plot": plot, "holders": holders}:
            return Note(f"{SHORT_TITLES[plot]}?"), Roster(tuple(holders), len(holders), roomy=True)
        case {"event": "plot_given" | "plot_taken", "plot": plot, "holder": holder}:
            return Nameplate(holder), Note("gets"), Note(SHORT_TITLES[plot])
        case {"event": "plot_played", "plot": plot, "player": player}:
            return Nameplate(player), Note("plays"), Note(SHORT_TITLES[plot])
        case {"event": "plot_discarded"}:
            return Headline("Discarded"), Note("No card to take")
        case {"event": "opinions_wanted", "holders": holders}:
            return Headline("Vote first"), Roster(tuple(holders), len(holders))
        case {"event": "opinions_given", "approving": approving, "rejecting": rejecting}:
            votes = [Note("For", seat) for seat in approving]
            return Headline("In the open"), *votes, *(Note("Against", seat) for seat in rejecting)
        case {"event": "card_shown", "seat": seat, "card": card}:
            return Stamp(card.capitalize(), card == Card.SUCCESS), Note("Played by", seat)
        case {"event": "misdealt"}:
            return Headline("Misdeal"), Note("Deal again")
        case {"event": "suspect_named", "seat": seat}:
            return Note("The spies name"), Nameplate(seat)
        case {"event": "shot_fired", "seat": seat, "hit": hit}:
            return Nameplate(seat), Stamp("Found" if hit else "Missed", not hit)
    return ()
