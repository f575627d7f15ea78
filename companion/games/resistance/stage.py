"""The game as it stands: the latest moment, with the tracks, the seats and the evidence."""

from dataclasses import replace
from functools import partial

from msgspec import Struct, structs

from companion.games.resistance import events, phrases
from companion.games.resistance.board import MAX_REJECTIONS, MISSIONS, Board, Tally
from companion.games.resistance.ending import Unmasked, unmasking_so_far, victory
from companion.games.resistance.house_rules import TEAM_GOES, from_memory
from companion.games.resistance.module import in_play
from companion.games.resistance.moments import describe
from companion.games.resistance.operations import operation
from companion.games.resistance.past_teams import past_teams
from companion.games.resistance.pieces import Card
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.record import proposals_in
from companion.messages import Message, Seat, msg, plural, sentences, verbatim
from companion.moments.figures import SeatRow, Text
from companion.moments.moment import Moment
from companion.moments.parts import NO, YES, Drawing, Poster, Round, Tracks
from companion.moments.stage import Stage
from companion.script import Play

LAST_TRY = Poster(
    Drawing.WARNING,
    msg("Last try"),
    msg("Reject it, and spies win", avalon="Reject it, and Evil wins"),
    good=False,
)
NO_VOTE = Poster(Drawing.WARNING, msg("No vote"), TEAM_GOES)
UNDERSTOOD = events.TeamProposed, events.VoteCounted, events.DutyGiven
"""Events that a question about the team already shows."""


class MissionFile(Struct, frozen=True):
    title: Message
    size: int
    fails_needed: int
    current: bool
    played: Proposal | None

    @property
    def wanted(self) -> Message:
        return phrases.team_wanted(self.size, self.fails_needed)


class Tableau(Struct, frozen=True):
    """What the game's own templates draw."""

    missions: tuple[MissionFile, ...]
    proposals: list[Proposal]
    rejections: int
    last_vote: Tally | None
    fifth_leader: Seat | None
    """Who would lead the fifth team of this round."""
    unmasked: Unmasked = Unmasked()
    teams_hidden: bool = False


def stage(play: Play[Board]) -> Stage:
    board, options = play.board, play.board.options
    proposals = proposals_in(play.events, options)
    pieces = tableau(play, proposals)
    if play.unmasking:
        moment, unmasked = unmasking_so_far(play, partial(tracks, play, pieces))
        return Stage(moment, pieces=structs.replace(pieces, unmasked=unmasked))
    if play.outcome:
        return Stage(
            victory(play.outcome, play.events, board), (), last_result(play), pieces=pieces
        )
    moment = latest_moment(play)
    moment = structs.replace(
        moment, band=tracks(play, pieces, moment), seating=seating(board, pieces, moment)
    )
    if from_memory(options):
        pieces = without_teams(pieces)
    fifth = NO_VOTE if board.goes_unvoted else LAST_TRY
    return Stage(
        moment,
        tuple(each for module in in_play(options) for each in module.holdings(board)),
        None if play.paused else last_result(play),
        (fifth,) if play.asking == "team" and board.rejections == MAX_REJECTIONS - 1 else (),
        lambda: past_teams(play, pieces.proposals),
        pieces,
    )


def without_teams(pieces: Tableau) -> Tableau:
    """Hides who was on each team, and keeps each mission's result."""
    missions = tuple(
        structs.replace(file, played=file.played and replace(file.played, team=()))
        for file in pieces.missions
    )
    return structs.replace(pieces, missions=missions, proposals=[], teams_hidden=True)


def mission_is_open(board: Board) -> bool:
    return any(module.mission_open(board) for module in in_play(board.options))


def tableau(play: Play[Board], proposals: list[Proposal]) -> Tableau:
    board, played = play.board, {each.mission: each for each in proposals if each.result}
    under_way = None if play.outcome or mission_is_open(board) else board.mission
    missions = tuple(
        MissionFile(operation(play.number, at).title, size, fails, at == under_way, played.get(at))
        for at, size, fails in zip(MISSIONS, board.team_sizes, board.fails_needed, strict=True)
    )
    leaders_to_come = MAX_REJECTIONS - 1 - board.rejections
    is_over = play.outcome or board.mission in played or leaders_to_come < 0
    fifth = None if is_over else (board.leader + leaders_to_come - 1) % board.players + 1
    return Tableau(missions, proposals, board.rejections, board.last_vote, fifth)


def latest_moment(play: Play[Board]) -> Moment:
    """The latest moment, with any news added that would otherwise leave the screen too soon."""
    board, options, last = play.board, play.board.options, play.events[-1]
    moment = play.latest and describe(play.latest, options)
    assert moment
    moment = moment if play.paused else moment.then or moment
    own = moment.own or moment
    opens_round = mission_is_open(board) if options.chooses_mission else play.asking == "team"
    if isinstance(last, events.MissionEnded) and opens_round and moment.choices.argued:
        fails = plural("{count:Words} Fail card", "{count:Words} Fail cards", last.fails)
        fails = fails if last.fails else msg("No Fail cards")
        eyebrow = msg("{result}: {fails}", result=phrases.mission_result(last), fails=fails)
        return structs.replace(moment, eyebrow=eyebrow, own=structs.replace(own, eyebrow=eyebrow))
    about_the_team = play.asking in ("vote", "card") and not isinstance(last, UNDERSTOOD)
    if about_the_team and (told := describe(last, options)) and told.record:
        own = structs.replace(own, figures=(*own.figures, Text(told.record)))
        return structs.replace(moment, figures=(*moment.figures, Text(told.record)), own=own)
    return moment


def tracks(play: Play[Board], pieces: Tableau, moment: Moment) -> Tracks:
    board, latest = play.board, play.latest
    rounds = tuple(
        Round(str(file.size), won, file.current, file.fails_needed > 1)
        for file, won in zip(pieces.missions, phrases.results(board.results).won, strict=True)
    )
    of_a_duty = isinstance(latest, events.DutyWanted | events.DutyGiven)
    uncounted = isinstance(latest, events.VotesIn) or (
        of_a_duty and pieces.proposals[-1].approved is None
    )
    if pieces.fifth_leader and (uncounted or (moment.choices.argued and not play.paused)):
        last_try = events.Situation.of(board).last_try
        return Tracks(rounds, board.rejections, MAX_REJECTIONS, pieces.fifth_leader, last_try)
    # The board counts a rejection only once it has been announced.
    just_rejected = isinstance(latest, events.VoteCounted) and not latest.approved
    return Tracks(rounds, board.rejections + just_rejected, MAX_REJECTIONS)


def seating(board: Board, pieces: Tableau, moment: Moment) -> SeatRow:
    last = pieces.proposals[-1] if pieces.proposals else None
    going = last and last.approved and board.team and last.attempt > board.rejections
    fifth = None if going else pieces.fifth_leader
    return SeatRow(board.leader, fifth, board.team, moment.seating.marks)


def last_result(play: Play[Board]) -> Message | None:
    """The last vote or mission in short. Instant pace never stops to show a result."""
    for event in reversed(play.events):
        match event:
            case events.VoteCounted(tally):
                approve, reject = f"{YES} {tally.approve}", f"{NO} {tally.reject}"
                return msg("Last vote  {approve}  {reject}", approve=approve, reject=reject)
            case events.MissionEnded(mission):
                # As it stands now, for a result can be turned over.
                won = play.board.results[mission - 1] is Card.SUCCESS
                return sentences(verbatim(YES if won else NO), phrases.fails_on(event))
    return None
