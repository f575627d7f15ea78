"""A finished game on the table: its victory, and its unmasking as far as that has been told."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec import Struct, structs

from companion.games.resistance import events, phrases
from companion.games.resistance.board import Board
from companion.games.resistance.module import Ending, in_play
from companion.games.resistance.moments import describe
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Side
from companion.games.resistance.unmasking import SeatTurned
from companion.messages import Message, Seat, msg, names, sentences, verbatim, who
from companion.moments.figures import RoleCard, Stamped, Text
from companion.moments.moment import Moment, Setting, Style
from companion.moments.parts import Drawing, Poster, Sides, Tracks
from companion.script import Event, Outcome, Play


class Unmasked(Struct, frozen=True):
    """What the unmasking has told so far."""

    victory: Message | None = None
    roles: Mapping[Seat, RoleCard] = {}
    claims: tuple[Stamped, ...] = ()
    turning_point: Message | None = None


def how_it_ended(outcome: Outcome, told: Sequence[Event], options: Options) -> Ending:
    for module in in_play(options):
        if ending := module.ending(outcome, told, options):
            return ending
    if outcome.reason == events.Reason.REJECTIONS:
        return Ending(msg("Five teams in a row were rejected."), phrases.FIVE_REJECTED)
    if outcome.winner == Side.SPIES:
        return Ending(msg("Three missions were sabotaged."), msg("Three missions sabotaged"))
    return Ending(msg("Three missions were completed."))


def victory(outcome: Outcome, told: Sequence[Event], board: Board) -> Moment:
    options, winner = board.options, str(outcome.winner)
    how, brief = how_it_ended(outcome, told, options)
    if winner == Side.RESISTANCE:
        headline = msg("The Resistance wins")
        poster = Poster(Drawing.SUNRISE, msg("Resistance\nwins"), brief, good=True)
    elif winner == Side.SPIES:
        headline = msg("The spies win")
        poster = Poster(Drawing.SPY, msg("Spies win", avalon="Evil wins"), brief, good=False)
    else:
        headline = msg("{title:capital} wins", title=options.terms[winner].phrase)
        poster = Poster(Drawing.MASK, msg("Won alone"), options.terms[winner].title)
    return Moment(
        headline,
        (phrases.results(board.results), Text(how)),
        brief=(poster,),
        good=options.side_of(winner) is Side.RESISTANCE,
        style=Style.VERDICT,
        setting=Setting.VICTORY,
    )


def unmasking_so_far(
    play: Play[Board], tracks: Callable[[Moment], Tracks]
) -> tuple[Moment, Unmasked]:
    """The unmasking's screen, made only from the steps that have been told."""
    assert play.outcome
    board, told = play.board, (*play.events, *play.unmasking)
    steps = [moment for step in play.unmasking if (moment := describe(step, board.options))]
    figures = [figure for step in steps for figure in step.figures]
    roles = {card.seat: card for card in figures if isinstance(card, RoleCard)}
    claims = tuple(claim for claim in figures if isinstance(claim, Stamped))
    loyal = {seat: card.good for seat, card in roles.items()}
    won = victory(play.outcome, told, board)
    if play.unmasked:
        band, poster = tracks(won), summary(play.outcome, play, roles)
        judged = ((each.verdict, each.text) for each in claims)
        recap = *map(in_a_line, roles.values()), *judged, *most_suspected(play, roles)
        moment = structs.replace(
            won, brief=(poster,), band=band, setting=Setting.SUMMARY, recap=recap
        )
    else:
        sides = steps[-1].band or Sides(tuple(map(loyal.get, board.seats)))
        moment = structs.replace(steps[-1], band=sides, seating=phrases.sides_shown(loyal))
    return moment, Unmasked(won.headline, roles, claims, steps[-1].record)


def in_a_line(card: RoleCard) -> tuple[Message, Message]:
    titles = (msg("{card}.", card=title) for title in (card.title, card.honour) if title)
    return verbatim(who(card.seat)), sentences(*titles, card.line)


def most_suspected(
    play: Play[Board], roles: Mapping[Seat, RoleCard]
) -> Iterator[tuple[Message, Message]]:
    """The suspicion chart in words, for a table that has only the display and the voice."""
    ended = (event for event in play.events if isinstance(event, events.MissionEnded))
    for at, event in enumerate(ended, 1):
        top = max(card.looked[at] for card in roles.values())
        seats = sorted(seat for seat, card in roles.items() if card.looked[at] == top)
        yield (
            msg("After mission {number}", number=event.mission),
            msg("Most suspicious: {names}, at {chance}%.", names=names(seats), chance=top),
        )


def summary(outcome: Outcome, play: Play[Board], roles: Mapping[Seat, RoleCard]) -> Poster:
    turned = (step for step in play.unmasking if isinstance(step, SeatTurned))
    if alone := tuple(step.seat for step in turned if step.character == outcome.winner):
        note = msg("{title}: {state}", title=roles[alone[0]].title, state=msg("Won alone"))
        return Poster(Drawing.MASK, alone, note)
    spies = tuple(sorted(seat for seat, card in roles.items() if not card.good))
    title = msg("Spies won") if outcome.winner == Side.SPIES else msg("Spies lost")
    return Poster(Drawing.SPY, title, seats=spies, good=False)
