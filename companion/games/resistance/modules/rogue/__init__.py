"""Rogue: a player on either side who is out to win alone."""

from collections.abc import Iterator, Mapping, Sequence

from companion.games.resistance.board import Board, Hidden
from companion.games.resistance.common_steps import give_duty
from companion.games.resistance.entered_roles import lone_winners
from companion.games.resistance.module import PROMOTIONAL, Ending, Module
from companion.games.resistance.modules.rogue import portraits
from companion.games.resistance.options import Options
from companion.games.resistance.phrases import who_is
from companion.games.resistance.pieces import Card, CharacterCard, Playable, Played, Role, Side
from companion.games.resistance.proposal import Proposal
from companion.games.resistance.steps import Steps
from companion.games.resistance.unmasking import SecretTold, secret_told
from companion.messages import Message, Seat, msg, msg_in, sentences, who
from companion.moments.figures import Text
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, choosing
from companion.moments.parts import Drawing, Poster, Term
from companion.script import Event, Outcome, Record, Script, Undo, announce, ask_seat, say

LOYAL, SPY, ROGUE_SUCCESS, WATCH = "resistance_rogue", "spy_rogue", "rogue_success", "watch"
CLAIMS = {Side.RESISTANCE: (LOYAL, ROGUE_SUCCESS), Side.SPIES: (SPY, Card.FAIL)}
"""Each side's Rogue, and the card that they win by."""
FEWEST_FOR_AN_EARLY_WATCH = 7
MISSIONS_BEFORE_A_LATE_WATCH = 2
CHARACTERS = {
    LOYAL: CharacterCard.of(
        Side.RESISTANCE,
        msg("Resistance Rogue"),
        msg("the Resistance Rogue"),
        msg("Wins alone by playing Rogue Success on the third complete mission, and once before."),
        portrait=portraits.LOYAL,
    ),
    SPY: CharacterCard.of(
        Side.SPIES,
        msg("Spy Rogue"),
        msg("the Spy Rogue"),
        msg("Unseen at night. Wins alone by playing Fail on the third sabotage, and once before."),
        portrait=portraits.SPY,
    ),
}
STAR = "M12 2l3 7 7 .5-5.5 5 2 7.5-6.5-4.5-6.5 4.5 2-7.5L2 9.5 9 9Z"
WATCH_RULE = msg(
    "The leader puts one of the team under watch, and they may not play Rogue Success."
    " With five or six players, that starts on the third mission."
)
OTHERWISE = msg("A Rogue who does not win alone shares their side's result.")


class RogueWanted(Event, tag="rogue_wanted", frozen=True):
    rogue: Role
    leader: Seat


class RogueShown(Event, tag="rogue_shown", frozen=True):
    rogue: Role
    seat: Seat
    wins: bool


def played_as(board: Board, seat: Seat, role: Role, card: str) -> str:
    return Card.SUCCESS if card == ROGUE_SUCCESS and board.duties.get(WATCH) == seat else card


class Rogues(Steps):
    def __init__(self, board: Board, hidden: Hidden) -> None:
        super().__init__(board, hidden)
        self._shown: dict[Role, Seat] = {}

    def before_cards(self, face_up: Played) -> Script[None]:
        board = self.board
        due = (
            board.players >= FEWEST_FOR_AN_EARLY_WATCH
            or board.missions_played >= MISSIONS_BEFORE_A_LATE_WATCH
        )
        if due and LOYAL in board.options.characters:
            yield from give_duty(board, WATCH, board.team)

    def after_result(self) -> Script[Outcome | None]:
        if not self.board.winner:
            return None
        rogue, card = CLAIMS[self.board.winner]
        *earlier, last = ({s for s in each if each[s] == card} for each in self.hidden.missions)
        if rogue not in self.board.options.characters or not (last and any(earlier)):
            return None
        seat = yield from self._holder(rogue)
        wins = seat in last and any(seat in players for players in earlier)
        if wins or not self.hidden.roles:
            yield from announce(RogueShown(rogue, seat, wins))
        return Outcome(rogue, "rogue") if wins else None

    def _holder(self, rogue: Role) -> Script[Seat]:
        board = self.board
        if self.hidden.roles:
            return min(self.hidden.holders(rogue))
        if rogue not in self._shown:
            yield from say(RogueWanted(rogue, board.leader))
            self._shown[rogue] = yield from ask_seat(board.leader, "name_rogue", board.seats)
        return self._shown[rogue]


def cards(players: int, options: Options, others: Playable) -> Playable:
    return others | {ROGUE_SUCCESS: (LOYAL,)} if LOYAL in options.characters else others


def advice(players: int, options: Options) -> Iterator[Message]:
    if SPY in options.characters and players < 7:
        yield msg("With two spies, a Spy Rogue leaves both in the dark.")


def records(proposal: Proposal, event: Event) -> None:
    if WATCH in proposal.marks:
        proposal.barred[proposal.marks[WATCH]] = ROGUE_SUCCESS


def shows(event: Event, options: Options) -> Iterator[tuple[Seat, Role]]:
    if isinstance(event, RogueShown):
        yield event.seat, event.rogue


def on_the_pile(pile: Sequence[str]) -> Iterator[Line]:
    if ROGUE_SUCCESS in pile:
        yield Line(msg("There was a Rogue Success in the pile."), 0.3)


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case RogueWanted(rogue, leader):
            title = options.terms[rogue].phrase
            show = Line(msg("If you are {role}, show your card.", role=title), sound=Sound.WARNING)
            enter = msg("{name}, enter who it is.", name=who(leader))
            return choosing(
                leader,
                who_is(title),
                msg("Rogue"),
                Text(sentences(show.text, enter)),
                lines=(show, Line(enter)),
            )
        case RogueShown(rogue, seat, wins):
            term, card = options.terms[rogue], options.terms[CLAIMS[options.side_of(rogue)][1]]
            shown = msg("{name} is {title}.", name=who(seat), title=term.phrase)
            verdict = Line(msg("Their cards were not enough to win alone."), 0.5)
            if wins:
                played = msg(
                    "They played {card} on this mission, and once before.", card=card.title
                )
                verdict = Line(played, 0.8, sound=Sound.SHOT)
            text, poster = sentences(shown, verdict.text), Poster(Drawing.MASK, (seat,), term.title)
            lines = Line(shown, 1, sound=Sound.DRUM), verdict
            return Moment(text, (), lines, (poster,), record=text, icon=STAR)
    return None


def ending(outcome: Outcome, told: Sequence[Event], options: Options) -> Ending | None:
    winners = (each.seat for each in told if isinstance(each, RogueShown) and each.wins)
    return next((Ending(msg("{name} has won alone.", name=who(seat))) for seat in winners), None)


def unmasking(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[SecretTold]:
    return secret_told("won_alone", lone_winners(record, options, roles))


def rules(options: Options) -> Iterator[Term]:
    yield Term.of(msg("Rogue"), OTHERWISE)
    if LOYAL in options.characters:
        yield options.terms[WATCH]


ROGUE = Module(
    name="rogue",
    box=PROMOTIONAL,
    characters=CHARACTERS,
    changes_cards=lambda players: msg("Rogue"),
    advice=advice,
    steps=Rogues,
    hides=lambda options, sight: sight.without(SPY),
    mission_cards={ROGUE_SUCCESS: Card.SUCCESS},
    cards=cards,
    played_as=played_as,
    records=records,
    shows=shows,
    terms={
        ROGUE_SUCCESS: Term.of(
            msg("Rogue Success"),
            msg("Only the Resistance Rogue, unwatched, may play Rogue Success."),
            icon=STAR,
        ),
        WATCH: Term.of(
            msg_in("the Rogue module's token", "Watch"),
            WATCH_RULE,
            phrase=msg("the one under watch"),
            icon="M1.5 12Q12 0 22.5 12 12 24 1.5 12ZM12 12h.01",
        ),
        "won_alone": Term.of(msg("Won alone"), msg("Everyone else has lost, on both sides.")),
    },
    prompts={
        WATCH: Undo(msg("Take back the Watch"), msg("The host has taken back the Watch.")),
        "name_rogue": Undo(
            msg("Take back the Rogue's name"), msg("The host has taken back the Rogue's name.")
        ),
    },
    describe=describe,
    on_the_pile=on_the_pile,
    ending=ending,
    winners={LOYAL: msg("Won by the Resistance Rogue"), SPY: msg("Won by the Spy Rogue")},
    briefing=lambda options: [Line(msg("A Rogue who plays their card twice may win alone."))],
    lesson=lambda options: [Line(term.explanation) for term in rules(options)],
    unmasking=unmasking,
    rules_text=lambda players, options: rules(options),
    avalon={"the Resistance Rogue": "the Good Rogue"},
)
