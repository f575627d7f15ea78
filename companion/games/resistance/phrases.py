"""Words and parts that several moments share."""

from collections.abc import Iterable, Sequence

from companion.games.resistance.board import Tally
from companion.games.resistance.events import MissionEnded
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import ROLE_TITLES, Card, Side
from companion.messages import Message, Seat, listed, msg, msg_in, names, plural, sentences
from companion.moments.figures import Mark, Results, SeatRow
from companion.moments.lines import Line
from companion.moments.parts import Cards, Note, Parts, Score, Special, Term

FOR, AGAINST = msg_in("a vote", "For"), msg_in("a vote", "Against")
RESULTS = {True: msg_in("a mission", "Complete"), False: msg_in("a mission", "Sabotaged")}
FIVE_REJECTED = msg("Five teams rejected")


def mission_title(number: int) -> Message:
    return msg("Mission {number}", number=number)


def team_wanted(size: int, fails_needed: int) -> Message:
    if fails_needed == 1:
        return msg("Team of {size}", size=size)
    return plural(
        "Team of {size}, {count} Fail", "Team of {size}, {count} Fails", fails_needed, size=size
    )


def approval(approved: bool) -> Message:
    return msg("Approved") if approved else msg("Rejected")


def who_is(title: Message) -> Message:
    return msg("Who is {commander}?", commander=title)


def found(right: bool) -> Message:
    return msg_in("under a name", "Found") if right else msg_in("under a name", "Missed")


def score(tally: Tally) -> Score:
    return Score(((tally.approve, FOR), (tally.reject, AGAINST)))


def ballots(tally: Tally) -> dict[Seat, Mark]:
    """A mark for each seat's vote. Empty unless the vote was open."""
    if tally.approved_by is None:
        return {}
    against = dict.fromkeys(tally.rejected_by, Mark(AGAINST, "fail"))
    return against | dict.fromkeys(tally.approved_by, Mark(FOR, "success"))


def sides_shown(loyal: dict[Seat, bool]) -> SeatRow:
    spy = Mark(ROLE_TITLES[Side.SPIES], "fail")
    return SeatRow(marks={seat: spy for seat in loyal if not loyal[seat]}, known=loyal)


def how_it_split(tally: Tally) -> Message:
    if not tally.approve or not tally.reject:
        return msg("All in favour.") if tally.approve else msg("All against.")
    if tally.approved_by is None or tally.approve == tally.reject:
        return msg("{yes:Words} in favour. {no:Words} against.", yes=tally.approve, no=tally.reject)
    if tally.approved:
        return msg("Against: {names}.", names=names(tally.rejected_by))
    return msg("In favour: {names}.", names=names(tally.approved_by))


def results(missions: Iterable[Card | None], title: Message | None = None) -> Results:
    return Results(
        tuple(None if each is None else each is Card.SUCCESS for each in missions), title
    )


def fail_cards(fails: int) -> Message:
    return plural("{count:Words} Fail card.", "{count:Words} Fail cards.", fails)


def mission_result(ended: MissionEnded) -> Message:
    if ended.result is Card.FAIL:
        return msg("Mission {number} sabotaged", number=ended.mission)
    return msg("Mission {number} complete", number=ended.mission)


def fails_on(ended: MissionEnded) -> Message:
    if not ended.fails:
        return msg("Mission {mission}: no Fails", mission=ended.mission)
    return plural(
        "Mission {mission}: {count} Fail",
        "Mission {mission}: {count} Fails",
        ended.fails,
        mission=ended.mission,
    )


def pile_report(ended: MissionEnded, options: Options) -> Message:
    size, thirds = len(ended.pile), [options.terms[c].title for c in third_cards(ended.pile)]
    fails = plural(
        "{count:Words} Fail card among {size:words}.",
        "{count:Words} Fail cards among {size:words}.",
        ended.fails,
        size=size,
    )
    return sentences(
        fails if ended.fails else msg("No Fail cards among {size:words}.", size=size),
        msg("In the pile: {cards}.", cards=listed(thirds, "comma")) if thirds else None,
    )


def third_cards(cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card not in tuple(Card)]


def spread(turned: Sequence[str], size: int, options: Options, held: bool = False) -> Cards:
    faces = [
        options.is_good(c) if c in tuple(Card) else Special(options.is_good(c)) for c in turned
    ]
    terms = tuple(options.terms[card] for card in turned)
    return Cards((*faces, *[None] * (size - len(turned))), held, terms)


def marked(marks: Iterable[tuple[str, Seat]], options: Options) -> Parts:
    return tuple(Note(options.terms[key].short, seat, optional=True) for key, seat in marks)


def titles(keys: Iterable[str], options: Options) -> Parts:
    return tuple(Note(options.terms[key].title, optional=True) for key in dict.fromkeys(keys))


def explain(term: Term) -> Line:
    return Line(msg("{title:capital}. {rule}", title=term.phrase, rule=term.explanation))
