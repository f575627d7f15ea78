"""The ending: each seat turns over with its line, spies last; then claims and a turning point."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from companion.games.resistance.board import Team
from companion.games.resistance.claims import Judged
from companion.games.resistance.feats import HONOURS, Feat, feats_of
from companion.games.resistance.module import in_play
from companion.games.resistance.operations import operation
from companion.games.resistance.options import Options
from companion.games.resistance.phrases import mission_title
from companion.games.resistance.pieces import ROLE_TITLES, SLIP, Role, Side
from companion.games.resistance.review import chances_in, turning_point
from companion.games.resistance.story import Story
from companion.messages import Message, Seat, msg, msg_in, names, plural, sentences, who
from companion.moments.figures import LineUp, RoleCard, Stamped, Text
from companion.moments.lines import Line, Sound
from companion.moments.moment import Moment, Setting, roster
from companion.moments.parts import Drawing, Heading, Poster
from companion.script import Event

MOST_LETTERS = 320
"""In English, for seven players: about 27 seconds of the natural voice."""
A_SENTENCE = 25
MOST_ON_A_POSTER = 3
"""Names, which share one line there."""


class UnmaskingBegan(Event, tag="unmasking_began", frozen=True):
    pass


class SeatTurned(Event, tag="seat_turned", frozen=True):
    seat: Seat
    side: Side
    """That on which it ended."""
    character: Role | None
    feat: Feat
    looked: tuple[int, ...] = ()
    """Its chance of being a spy, in per cent: at the start, and after each mission."""
    hurried: bool = False
    """The character is left to the screens."""


class OnlySpiesLeft(Event, tag="only_spies_left", frozen=True):
    count: int


class SecretTold(Event, tag="secret_told", frozen=True):
    """A module's, or a slip: the glossary says what these seats did."""

    topic: str
    seats: tuple[Seat, ...]


class TurningPoint(Event, tag="turning_point", frozen=True):
    mission: int
    leader: Seat
    team: Team
    failed_by: tuple[Seat, ...]
    seat: Seat
    """Whom the table came to see most differently."""
    spy: bool
    rose: bool
    """They looked more like a spy after it."""
    game_number: int = 1
    hurried: bool = False
    """It is left to the screens."""


class ClaimsJudged(Event, tag="claims_judged", frozen=True):
    claims: tuple[Judged, ...]


def secret_told(topic: str, seats: Iterable[Seat]) -> list[SecretTold]:
    """The step that says this of these seats, or no step if there are none."""
    return [SecretTold(topic, found)] if (found := tuple(sorted(set(seats)))) else []


def unmasking(story: Story, game_number: int) -> list[Event]:
    """Where there is too much to say, characters' titles go unsaid, from the last one back.

    Never that of one who saw the spies: the table has been waiting to hear it.
    """
    steps = list(every_step(story, game_number))
    allowed = max(MOST_LETTERS, MOST_LETTERS * story.record.players // 7)
    for at, step in reversed(list(enumerate(steps))):
        if (
            isinstance(step, SeatTurned)
            and step.character
            and step.seat not in story.seers
            and letters(steps, story.options) > allowed
        ):
            steps[at] = structs.replace(step, hurried=True)
    if isinstance(last := steps[-1], TurningPoint) and letters(steps, story.options) > allowed:
        steps[-1] = structs.replace(last, hurried=True)
    return steps


def letters(steps: list[Event], options: Options) -> int:
    """The length of what these steps say aloud. A module's own step counts as a short sentence."""
    moments = (describe(step, options) for step in steps)
    return sum(sum(len(str(line.text)) for line in m.lines) if m else A_SENTENCE for m in moments)


def every_step(story: Story, game_number: int) -> Iterator[Event]:
    roles, feats, chances = story.roles, feats_of(story), chances_in(story)

    def turned(seats: Iterable[Seat], side: Side) -> Iterator[SeatTurned]:
        """Turns plain cards first, then characters, and last those with an honour."""
        for seat in sorted(seats, key=lambda s: (bool(feats[s].honour), roles[s] != side, s)):
            character = None if roles[seat] == side else roles[seat]
            yield SeatTurned(seat, side, character, feats[seat], chances[seat])

    yield UnmaskingBegan()
    yield from turned(story.loyal, Side.RESISTANCE)
    yield OnlySpiesLeft(len(story.spies))
    yield from turned(story.spies, Side.SPIES)
    for module in in_play(story.options):
        yield from module.unmasking(story.record, story.options, roles)
    yield from secret_told(SLIP, (seat for each in story.proposals for seat in each.slips))
    if story.claims:
        yield ClaimsJudged(tuple(story.claims))
    if turn := turning_point(story, chances):
        mission, spy = turn.mission, turn.seat in story.spies
        told = mission.mission, mission.leader, mission.team, tuple(mission.saboteurs)
        yield TurningPoint(*told, turn.seat, spy, turn.rose, game_number)


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case UnmaskingBegan():
            said = Line(msg("First, the loyal."), sound=Sound.DRUM)
            return turning_over(True, said, Poster(Drawing.MASK, msg("Masks\noff")))
        case SeatTurned():
            return role_of(event, options)
        case OnlySpiesLeft(count):
            said = Line(msg("Now, the spies.", avalon="Now, Evil."), sound=Sound.DRUM)
            left = plural("{count} left", "{count} left", count)
            note = msg("And now, the spies", avalon="And now, Evil")
            return turning_over(False, said, Poster(Drawing.SPY, left, note, good=False))
        case SecretTold(topic, seats):
            term = options.terms[topic]
            poster = Poster(Drawing.MASK, seats, term.explanation)
            return Moment(
                term.title,
                (LineUp(seats), Text(term.explanation)),
                (Line(named(term.title, seats), 0.3, sound=Sound.STAMP),),
                (roster(seats, roomy=True) if len(seats) > MOST_ON_A_POSTER else poster,),
                setting=Setting.STORY,
                band=Heading(term.title),
            )
        case ClaimsJudged(claims):
            return tell_claims(claims)
        case TurningPoint():
            return tell_turn(event)
    return None


def named(title: Message, seats: Iterable[Seat]) -> Message:
    return msg("{award}: {names}.", award=title, names=names(seats))


def turning_over(loyal: bool, said: Line, poster: Poster) -> Moment:
    headline = (
        msg("Who was telling the truth?")
        if loyal
        else msg("And the spies", avalon="And the evil ones")
    )
    return Moment(headline, (), (said,), (poster,), good=loyal, setting=Setting.ROLES)


def role_of(turned: SeatTurned, options: Options) -> Moment:
    """The moment at which a seat's role is shown. The voice has already said which side it is."""
    seat, feat, loyal = turned.seat, turned.feat, turned.side is Side.RESISTANCE
    honour = HONOURS[feat.honour] if feat.honour else None
    card = RoleCard(seat, ROLE_TITLES[turned.side], loyal, None, feat.line, honour, turned.looked)
    called = msg("{names}.", names=who(seat))
    was = (
        msg_in("under a name", "Was loyal")
        if loyal
        else msg_in("under a name", "A spy!", avalon="Evil!")
    )
    if turned.character:
        term = options.terms[turned.character]
        side = msg_in("a side", "Loyal") if loyal else msg_in("a side", "Spy")
        crossed = options.side_of(turned.character) is not turned.side
        ended = msg("Ended loyal") if loyal else msg("Ended as a spy")
        card = structs.replace(card, title=term.title, side=ended if crossed else side)
        if not turned.hurried:
            called = msg("{name}, {title}.", name=who(seat), title=term.title)
        was = msg("{side}: {title}", side=side, title=term.title)
    text = sentences(called, honour and msg("{card}.", card=honour), feat.line)
    said = Line(text, sound=Sound.AWARD if honour else Sound.STAMP)
    drawing = Drawing.SPY if not loyal else Drawing.MEDAL if honour else Drawing.SUNRISE
    moment = turning_over(loyal, said, Poster(drawing, (seat,), feat.line, good=loyal))
    return structs.replace(moment, figures=(card,), band=Heading(honour or was))


def stamped(claims: Iterable[Judged]) -> tuple[Stamped, ...]:
    return tuple(Stamped(each.sentence, each.true) for each in claims)


def tell_claims(claims: tuple[Judged, ...]) -> Moment:
    """Every claim is stamped on the screens. The voice names only those who lied."""
    title, caught = msg("The claims"), msg("Caught lying")
    liars = tuple(sorted({each.seat for each in claims if each.true is False}))
    if liars:
        text = named(caught, liars)
    else:
        text = (
            msg("Every claim was true.") if all(c.true for c in claims) else msg("No proven lies.")
        )
    poster = Poster(Drawing.MASK, liars, good=False) if liars else Poster(Drawing.MASK, title, text)
    return Moment(
        title,
        stamped(claims),
        (Line(text, 0.3, sound=Sound.STAMP),),
        (roster(liars, roomy=True) if len(liars) > MOST_ON_A_POSTER else poster,),
        setting=Setting.CLAIMS,
        band=Heading(caught) if liars else None,
    )


def tell_turn(turn: TurningPoint) -> Moment:
    name, won = who(turn.seat), turn.spy is turn.rose
    how = {
        (True, True): msg("It gave {name} away.", name=name),
        (False, False): msg("It cleared {name}.", name=name),
        (False, True): msg("It put the blame on {name}.", name=name),
        (True, False): msg("It made {name} look loyal.", name=name),
    }[turn.spy, turn.rose]
    poster = Poster(Drawing.TURN, mission_title(turn.mission), how, good=won)
    chosen = msg("{name} chose the team.", name=who(turn.leader))
    said = msg("It turned on mission {number:words}.", number=turn.mission)
    called = operation(turn.game_number, turn.mission).title
    return Moment(
        msg("The turning point"),
        (LineUp(turn.team, turn.failed_by), Text(sentences(chosen, how))),
        () if turn.hurried else (Line(said),),
        (poster,),
        record=sentences(said, chosen, how),
        eyebrow=msg("Mission {number}: {operation}", number=turn.mission, operation=called),
        good=won,
        setting=Setting.STORY,
        band=Heading(msg("Turning point")),
    )
