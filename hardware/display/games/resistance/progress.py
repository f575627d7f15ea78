"""How the game stands: the two tracks above the play, and the last result below it."""

from companion.games.resistance.board import MAX_REJECTIONS
from companion.games.resistance.pieces import Card
from companion.messages import Message, msg, plural, sentences, verbatim
from companion.script import Facts
from hardware.display.frame import NO, YES, Round, Tracks

BEFORE_THE_COUNT = "mission", "team", "vote", "tally", "votes_in"


def tracks(view: Facts) -> Tracks:
    board = view["board"]
    missions = zip(board["team_sizes"], board["results"], board["fails_needed"], strict=True)
    rounds = tuple(
        Round(
            label=str(size),
            won=None if result is None else result == Card.SUCCESS,
            current=mission == board["mission"] and is_chosen(board) and not view["outcome"],
            special=fails_needed > 1,
        )
        for mission, (size, result, fails_needed) in enumerate(missions, 1)
    )
    # The board counts a rejection only once it has been announced.
    just_rejected = (board["showing"] or {}).get("approved") is False
    if not is_before_the_count(view):
        return Tracks(rounds, board["rejections"] + just_rejected, MAX_REJECTIONS)
    fifth = view["evidence"]["fifth_leader"]
    return Tracks(rounds, board["rejections"], MAX_REJECTIONS, fifth, is_last_try(board))


def is_before_the_count(view: Facts) -> bool:
    board = view["board"]
    moment = (board["showing"] or {}).get("event") or board["asking"]
    if moment == "duty_given" or moment in board["duties"]:
        return view["evidence"]["proposals"][-1]["approved"] is None
    return moment in BEFORE_THE_COUNT


def is_last_try(board: Facts) -> bool:
    return bool(board["rejections"] == MAX_REJECTIONS - 1)


def is_chosen(board: Facts) -> bool:
    """With Targeting, no mission is the current one until a team is wanted for it."""
    return not board["options"]["targeting"] or board["asking"] == "team" or bool(board["team"])


def last_result(view: Facts) -> Message | None:
    """For those who looked away, and for instant pace, which never stops on a result."""
    for event in reversed(view["log"]):
        match event:
            case {"event": "vote_counted", "tally": tally}:
                approve, reject = f"{YES} {tally['approve']}", f"{NO} {tally['reject']}"
                return msg("Last vote  {approve}  {reject}", approve=approve, reject=reject)
            case {"event": "mission_ended", "mission": mission}:
                # As it stands now, for a result can be turned over.
                won = view["board"]["results"][mission - 1] == Card.SUCCESS
                return sentences(verbatim(YES if won else NO), report(event))
    return None


def report(ended: Facts) -> Message:
    fails, mission = ended["fails"], ended["mission"]
    if not fails:
        return msg("Mission {mission}: no Fails", mission=mission)
    return plural(
        "Mission {mission}: {count} Fail",
        "Mission {mission}: {count} Fails",
        fails,
        mission=mission,
    )
