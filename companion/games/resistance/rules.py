"""The rulebook, as a script."""

from companion.games.resistance import events
from companion.games.resistance.board import (
    MAX_REJECTIONS,
    Board,
    Hidden,
    ModulesPieces,
    Report,
    Tally,
)
from companion.games.resistance.deal import deal
from companion.games.resistance.events import Reason, Situation
from companion.games.resistance.missions import counted, judge, playable
from companion.games.resistance.module import every_module, in_play
from companion.games.resistance.night import reveal
from companion.games.resistance.options import Options, Roles, Votes
from companion.games.resistance.pieces import Side, Vote
from companion.games.resistance.steps import AllSteps
from companion.messages import Seat
from companion.script.data import Outcome
from companion.script.requests import Script
from companion.script.words import (
    announce,
    ask,
    ask_each,
    ask_seats,
    pause,
    roll,
    say,
    seal,
    shuffle,
    tell,
)


def set_up(players: int, options: Options) -> tuple[Board, Script[Outcome]]:
    pieces = filter(None, (module.pieces(players, options) for module in every_module(options)))
    board = Board(players, options, tuple(playable(players, options)), ModulesPieces(pieces))
    hidden = Hidden()
    modules = AllSteps([module.steps(board, hidden) for module in in_play(options)])
    return board, play(board, hidden, modules)


def play(board: Board, hidden: Hidden, modules: AllSteps) -> Script[Outcome]:
    yield from begin(board, hidden, modules)
    while (yield from build_team(board, modules)):
        yield from go_on_mission(board, hidden, modules)
        if outcome := (yield from modules.after_result()):
            return (yield from end(outcome))
        if board.winner:
            outcome = yield from modules.last_chance(Outcome(board.winner, Reason.MISSIONS))
            return (yield from end(outcome))
        yield from modules.after_mission()
        board.next_round()
    return (yield from end(Outcome(Side.SPIES, Reason.REJECTIONS)))


def begin(board: Board, hidden: Hidden, modules: AllSteps) -> Script[None]:
    options = board.options
    board.leader = options["first_leader"] or (yield from roll("first leader", board.players))
    yield from modules.set_up()
    yield from tell(events.GameBegan(board.players, board.spy_count, options))
    if options.roles is Roles.DEALT:
        yield from deal(board, hidden)
    if options.checks_in:
        yield from check_in(board, hidden)
    else:
        yield from ask_each(board.seats, "ready", ["ready"])
    yield from modules.before_night()
    yield from reveal(board.players, options)


def check_in(board: Board, hidden: Hidden) -> Script[None]:
    """With box roles, everyone tells the companion their side, so that a misdeal is caught."""
    while len(hidden.spies) != board.spy_count:
        if hidden.sides:
            yield from announce(events.Misdealt())
        yield from say(events.SidesWanted(board.players, again=bool(hidden.sides)))
        hidden.sides = yield from ask_each(board.seats, "side", Side, secret=True)
    yield from seal(events.SpiesChosen(hidden.spies, {}))


def build_team(board: Board, modules: AllSteps) -> Script[bool]:
    """Leaders propose in turn until a team is approved, or five have been rejected."""
    yield from modules.before_round()
    while True:
        yield from modules.before_proposal()
        yield from modules.choose_mission()
        yield from propose(board)
        yield from modules.after_proposal()
        if board.goes_unvoted:
            yield from announce(events.TeamSent(Situation.of(board)))
            return True
        if (yield from vote(board, modules)) and not (yield from modules.veto_team()):
            return True
        board.rejections += 1
        if board.rejections == MAX_REJECTIONS:
            return False
        board.pass_leadership()


def propose(board: Board) -> Script[None]:
    mission, leader, size, now = board.mission, board.leader, board.team_size, Situation.of(board)
    yield from say(events.TeamWanted(size, now))
    board.team = yield from ask_seats(leader, "team", board.seats, size)
    yield from tell(events.TeamProposed(mission, leader, board.team, now))
    board.last_team = board.team


def vote(board: Board, modules: AllSteps) -> Script[bool]:
    early_votes = yield from modules.before_vote()
    if board.options.votes is Votes.TOKENS:
        tally = yield from count_tokens(board)
    else:
        tally = yield from count_ballots(board, early_votes)
    board.last_vote = tally
    yield from announce(events.VoteCounted(tally, tally.approved, Situation.of(board)))
    return tally.approved


def count_ballots(board: Board, early_votes: dict[Seat, Vote]) -> Script[Tally]:
    yield from say(events.VoteOpened(Situation.of(board)))
    voters = [seat for seat in board.seats if seat not in early_votes]
    votes = early_votes | (yield from ask_each(voters, "vote", Vote, secret=True))
    approved_by = tuple(seat for seat in board.seats if votes[seat] is Vote.APPROVE)
    yield from seal(events.VotesCast(approved_by))
    yield from pause(events.VotesIn(Situation.of(board)))
    counts = len(approved_by), board.players - len(approved_by)
    return Tally(*counts, approved_by if board.options.votes is Votes.OPEN else None)


def count_tokens(board: Board) -> Script[Tally]:
    yield from say(events.TokensWanted(Situation.of(board)))
    approvals = yield from ask(board.leader, "tally", range(board.players + 1))
    return Tally(approvals, board.players - approvals)


def go_on_mission(board: Board, hidden: Hidden, modules: AllSteps) -> Script[None]:
    options = board.options
    face_up = yield from modules.before_cards()
    yield from say(events.CardsWanted(Situation.of(board)))
    members = [seat for seat in board.team if seat not in face_up]
    played = yield from ask_each(members, "card", board.mission_cards, secret=True, anonymous=True)
    face_down = {seat: counted(seat, card, board, hidden) for seat, card in played.items()}
    cards = face_up | face_down
    yield from seal(events.CardsPlayed.of(cards, options))
    yield from modules.before_pile(face_down)
    hidden.missions.append({seat: cards[seat] for seat in face_up | face_down})

    pile = yield from shuffle("mission cards", (face_up | face_down).values())
    whole, now = events.WholePile.of(pile, board), Situation.of(board)
    for turned in range(len(pile) + 1):
        yield from pause(events.CardsTurned(tuple(pile[:turned]), len(pile), whole, now))

    fails, result = judge(pile, board.fails_to_fail, options)
    board.results[board.mission - 1] = result
    board.last_mission = Report(fails)
    now = Situation.of(board)
    ended = events.MissionEnded(board.mission, board.team, fails, result, tuple(sorted(pile)), now)
    yield from announce(ended)


def end(outcome: Outcome) -> Script[Outcome]:
    winner, reason = str(outcome.winner), str(outcome.reason)
    yield from tell(events.GameEnded(winner, reason))
    return Outcome(winner, reason)
