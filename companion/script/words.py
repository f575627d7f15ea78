"""The verbs of a script, each used with `yield from`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import structs

from companion.messages import Seat
from companion.script.data import Event, Json
from companion.script.requests import (
    PASS,
    Ask,
    Audience,
    Pause,
    Question,
    Request,
    Roll,
    Say,
    Script,
    Shuffle,
    T,
    Tell,
)

CardT = TypeVar("CardT", bound=str)


def ask(
    seat: Seat,
    name: str,
    options: Iterable[T],
    *,
    secret: bool = False,
    anonymous: bool = False,
    glimpse: str | None = None,
    about: object = None,
) -> Script[T]:
    question = Question(tuple(options), glimpse=glimpse, about=about)
    answers: dict[Seat, T] = yield Ask(
        name, {seat: question}, secret, anonymous, disguised=anonymous
    )
    return answers[seat]


def ask_with(
    seat: Seat, name: str, options: Iterable[Json], check: Callable[[Json], T], *, about: object
) -> Script[T]:
    """For an answer that needs a check of its own. Every option must pass it."""
    question = Question(tuple(options), about=about, check=check)
    answers: dict[Seat, T] = yield Ask(name, {seat: question})
    return answers[seat]


def ask_some(seat: Seat, name: str, options: Iterable[T], count: int) -> Script[tuple[T, ...]]:
    answers = yield Ask(name, {seat: Question(tuple(options), count)})
    return tuple(answers[seat])


def ask_first(name: str, options: Mapping[Seat, Iterable[T]]) -> Script[T]:
    """Offer each seat its own options, and take whichever answer comes first."""
    questions = {seat: Question(tuple(offered)) for seat, offered in sorted(options.items())}
    answers: dict[Seat, T] = yield Ask(name, questions, first=True)
    return next(iter(answers.values()))


def ask_seat(
    seat: Seat, name: str, among: Iterable[Seat], *, anonymous: bool = False
) -> Script[Seat]:
    question = Question(tuple(among), of_seats=True)
    answers: dict[Seat, Seat] = yield Ask(
        name, {seat: question}, anonymous=anonymous, disguised=anonymous
    )
    return answers[seat]


def ask_seat_or_pass(seat: Seat, name: str, among: Iterable[Seat]) -> Script[Seat | None]:
    answers = yield Ask(name, {seat: Question((PASS, *among), of_seats=True)})
    return None if answers[seat] == PASS else int(answers[seat])


def offer(
    seats: Iterable[Seat], name: str, option: str, *, anonymous: bool = False
) -> Script[list[Seat]]:
    """Open a short window in which each seat may take the option or pass. Returns the takers."""
    questions = dict.fromkeys(seats, Question((option, PASS)))
    answers = yield Ask(name, questions, secret=True, anonymous=anonymous, window=True)
    return [seat for seat, answer in answers.items() if answer != PASS]


def ask_each(
    seats: Iterable[Seat],
    name: str,
    options: Iterable[T],
    *,
    secret: bool = False,
    anonymous: bool = False,
) -> Script[dict[Seat, T]]:
    """Put one question to several seats at once."""
    questions = dict.fromkeys(seats, Question(tuple(options)))
    answers: dict[Seat, T] = yield Ask(name, questions, secret, anonymous)
    return answers


def ask_seats(
    seat: Seat, name: str, among: Iterable[Seat], count: int, *, anonymous: bool = False
) -> Script[tuple[Seat, ...]]:
    """Have one seat choose `count` seats."""
    question = Question(tuple(among), count, of_seats=True)
    answers = yield Ask(name, {seat: question}, anonymous=anonymous, disguised=anonymous)
    return tuple(answers[seat])


def screened(name: str, script: Script[T]) -> Script[T]:
    """Play a script behind a screen. The table sees one question, and hears the rest at its end."""
    held_back: list[Request] = []
    reply: Any = None
    while True:
        try:
            request = script.send(reply)
        except StopIteration as end:
            yield from held_back
            result: T = end.value
            return result
        reply = None
        match request:
            case Ask():
                reply = yield structs.replace(request, secret=True, screen=name)
            case Tell(to=Audience.EVERYONE) | Say() | Pause():
                held_back.append(request)
            case _:
                reply = yield request


def tell(event: Event) -> Script[None]:
    """Tell everyone, for the record."""
    yield Tell(event, Audience.EVERYONE)


def confide(seat: Seat, event: Event) -> Script[None]:
    """Tell one seat. The event's fields join its secrets, and undo cannot go back past this."""
    yield Tell(event, seat)


def seal(event: Event) -> Script[None]:
    """Tell nobody until the debrief."""
    yield Tell(event, Audience.DEBRIEF)


def say(event: Event) -> Script[None]:
    """Give the narrator something that is not worth a record."""
    yield Say(event)


def announce(event: Event) -> Script[None]:
    """Tell everyone, and wait until it has been heard."""
    yield from tell(event)
    yield Pause()


def pause(event: Event) -> Script[None]:
    """Say something, and wait until it has been heard."""
    yield Say(event)
    yield Pause()


def night(event: Event) -> Script[None]:
    """A pause with eyes closed: it can be started again, but never joined half way."""
    yield Say(event)
    yield Pause(night=True)


def shuffle(name: str, cards: Iterable[CardT]) -> Script[list[CardT]]:
    """The pile is sorted first, so that the order it was built in cannot show through."""
    pile = sorted(cards)
    order = yield Shuffle(name, len(pile))
    return [pile[place] for place in order]


def roll(name: str, sides: int) -> Script[int]:
    result: int = yield Roll(name, sides)
    return result
