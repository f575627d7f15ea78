"""Four real games in a row, as the narrator words them."""

import re
from collections import Counter

import pytest

from companion.games.resistance.operations import OPERATIONS
from companion.narration.playback.wording import Rotation, lines_for, wordings_of
from companion.table.preferences import Pace
from tests.support.recorded_games import first_leader, moves_of, recorded_games
from tests.support.tables import answer, end_pauses, seat


def evening(table, games, votes="anonymous"):
    """Every line, and every wording that is only colour."""
    cues, wording = [], Rotation()
    table.listen(cues.append)
    host, *_ = seat(table, 7)
    for game in games:
        table.play.start(host, "resistance", {"first_leader": first_leader(game), "votes": votes})
        for move in moves_of(game):
            end_pauses(table)
            answer(table, *move)
        end_pauses(table)
    lines = [line for cue in cues for line in wording.passage_for(cue, table.snapshot).lines]
    written = [line for cue in cues for event in cue.events for line in lines_for(event, cue)]
    colour = {str(t) for line in written if line.colour for t in wordings_of(line, Pace.DRAMATIC)}
    return lines, colour


def games_of_seven(start):
    return [game for game in recorded_games() if game["players"] == 7][start : start + 4]


@pytest.mark.parametrize("start", range(0, 24, 4))
def test_no_colour_is_heard_twice_and_procedure_fades(open_table, start):
    lines, colour = evening(open_table(Pace.DRAMATIC), games_of_seven(start))
    heard = Counter(str(line.caption) for line in lines if line.phrases)
    # A remark on a vote shares its line with the tally.
    remarks = [sum(n for line, n in heard.items() if line.endswith(text)) for text in colour]
    assert sum(remarks) > 40
    assert set(remarks) <= {0, 1}
    assert heard["The cards are in, and shuffled."] == 2
    assert sum(line.sound == "drum" for line in lines) > 12


def test_no_two_operations_share_a_sentence():
    texts = [str(text) for operation in OPERATIONS for text in operation]
    assert len(set(texts)) == len(texts) >= 3 * 20


@pytest.mark.parametrize("pace", [Pace.QUICK, Pace.DRAMATIC])
def test_a_listener_is_always_told_what_to_do_and_a_mission_is_no_card(open_table, pace):
    games = games_of_seven(0)
    lines, _ = evening(open_table(pace), games)
    spoken = [str(line.caption) for line in lines if line.phrases]
    teams = sum(len(each["proposals"]) for game in games for each in game["rounds"])
    missions = sum(bool(each["result"]) for game in games for each in game["rounds"])
    assert sum(bool(re.search(r"Choose \w+ players", text)) for text in spoken) == teams
    assert sum(bool(re.search("Vote now|Cast your|Approve, or", text)) for text in spoken) == teams
    assert sum(text.startswith("Team, ") for text in spoken) == missions
    results = [
        text for text in spoken if text in ("Mission complete.", "The mission is sabotaged.")
    ]
    assert len(results) == missions
    assert not [text for text in spoken if re.search("succeed|fail(s|ed|ure)", text, re.I)]


def test_with_open_votes_only_the_minority_is_named(open_table):
    lines, _ = evening(open_table(Pace.QUICK), games_of_seven(0), votes="open")
    named = [
        str(line.caption) for line in lines if re.match("Against:|In favour:", str(line.caption))
    ]
    assert {text.partition(":")[0] for text in named} == {"Against", "In favour"}
    assert max(len(re.split(", | and ", text)) for text in named) == 3
