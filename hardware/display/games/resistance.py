"""What the display shows in a game of The Resistance."""

from companion.games.resistance.board import MAX_REJECTIONS
from companion.games.resistance.events import Reason
from companion.games.resistance.pieces import Card, Side
from companion.script import Facts
from hardware.display.frame import (
    NO,
    YES,
    Cards,
    Choice,
    Credits,
    Frame,
    Headline,
    Nameplate,
    Note,
    Part,
    Roster,
    Round,
    Score,
    Stamp,
    Tracks,
)
from hardware.display.games import resistance_variants as variants

REASONS = {
    Reason.MISSIONS: "Three missions failed",
    Reason.REJECTIONS: "Five teams rejected",
    Reason.ASSASSINATION: "By assassination",
}


def describe(view: Facts, choice: Choice) -> Frame:
    board = view["board"]
    names = tuple(player["name"] for player in view["players"])
    if board["showing"]:
        return Frame(tracks(view), announcement(board["showing"], board), names)
    held = () if view["outcome"] else variants.holdings(board)
    parts = ending(view["outcome"]) if view["outcome"] else question(board, choice)
    return Frame(tracks(view), parts, names, last_result(view["log"]), held)


def tracks(view: Facts) -> Tracks:
    board = view["board"]
    missions = zip(board["team_sizes"], board["results"], board["fails_needed"], strict=True)
    rounds = tuple(
        Round(
            label=str(size),
            won=None if result is None else result == Card.SUCCESS,
            current=mission == board["mission"] and not view["outcome"],
            special=fails_needed > 1,
        )
        for mission, (size, result, fails_needed) in enumerate(missions, 1)
    )
    # The board counts a rejection only once it has been announced.
    just_rejected = (board["showing"] or {}).get("approved") is False
    return Tracks(rounds, board["rejections"] + just_rejected, MAX_REJECTIONS)


def question(board: Facts, choice: Choice) -> tuple[Part, ...]:
    count = f"{board['answers_in']}/{board['answers_due']}"
    team = Roster(tuple(board["team"]), len(board["team"]))
    match board["asking"]:
        case "ready":
            return Headline(f"{count} ready"), Note("See your role,"), Note("then press")
        case "team":
            size = board["team_sizes"][board["mission"] - 1]
            wanted = Note(f"Choose {size}", pointing_at=choice.cursor)
            return Nameplate(board["leader"]), wanted, Roster(choice.chosen, size)
        case "vote" if not variants.voting_first(board):
            return Headline(f"{count} voted"), team
        case "tally":
            shown = choice.cursor if choice.cursor is not None else next(iter(choice.chosen), "?")
            asked = Note("Enter tally", pointing_at=board["leader"])
            return Headline(f"{shown} approve"), asked, team
        case "card" if not board["in_spotlight"]:
            return Headline(f"{count} cards"), team
    return variants.question(board, choice)


def announcement(event: Facts, board: Facts) -> tuple[Part, ...]:
    match event:
        case {"event": "night_fell"}:
            return Headline("Night"), Note("Follow the voice")
        case {"event": "team_proposed", "team": team}:
            return Headline("The team"), Roster(tuple(team), len(team), roomy=True)
        case {"event": "votes_in"}:
            everyone = board["players"]
            team = Roster(tuple(board["team"]), len(board["team"]))
            return Headline(f"{everyone}/{everyone} voted"), team, Note("Counting...")
        case {"event": "vote_counted", "tally": tally, "approved": approved}:
            score = Score(((tally["approve"], "For"), (tally["reject"], "Against")))
            stamp = Stamp("Approved" if approved else "Rejected", approved)
            if backers := tally.get("approved_by"):
                return score, stamp, Credits("For", tuple(backers))
            return score, stamp
        case {"event": "cards_turned", "cards": cards, "pile": pile}:
            faces = [card == Card.SUCCESS for card in cards]
            return Cards((*faces, *[None] * (pile - len(faces)))), Note("Shuffled")
        case {"event": "mission_ended", "result": result}:
            won = result == Card.SUCCESS
            return Stamp("Success" if won else "Failure", won), Note(report(event))
    return variants.announcement(event)


def ending(outcome: Facts) -> tuple[Part, ...]:
    if outcome["winner"] == Side.RESISTANCE:
        return Headline("Resistance"), Headline("wins")
    return Headline("Spies win"), Note(REASONS[outcome["reason"]])


def last_result(log: list[Facts]) -> str:
    """For those who looked away, and for instant pace, which never stops on a result."""
    for event in reversed(log):
        match event:
            case {"event": "vote_counted", "tally": tally}:
                return f"Last vote  {YES} {tally['approve']}  {NO} {tally['reject']}"
            case {"event": "mission_ended", "result": result}:
                return f"{YES if result == Card.SUCCESS else NO} {report(event)}"
    return ""


def report(ended: Facts) -> str:
    fails = ended["fails"]
    return f"Mission {ended['mission']}: {fails or 'no'} fail{'' if fails == 1 else 's'}"
