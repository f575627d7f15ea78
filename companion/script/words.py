"""The verbs of a script, each used with `yield from`."""

from collections.abc import Iterable
from typing import TypeVar

from companion.script.data import Event, Seat
from companion.script.requests import (
    PASS,
    Ask,
    Audience,
    Pause,
    Question,
    Roll,
    Say,
    Script,
    Shuffle,
    Tell,
)

T = TypeVar("T")
Card = TypeVar("Card", bound=str)


def ask(
    seat: Seat, name: str, options: Iterable[T], *, secret: bool = False, glimpse: str | None = None
) -> Script[T]:
    answers: dict[Seat, T] = yield Ask(
        name, {seat: Question(tuple(options), glimpse=glimpse)}, secret
    )
    return answers[seat]


def ask_seat(
    seat: Seat, name: str, among: Iterable[Seat], *, anonymous: bool = False
) -> Script[Seat]:
    question = Question(tuple(among), of_seats=True)
    answers: dict[Seat, Seat] = yield Ask(name, {seat: question}, anonymous=anonymous)
    return answers[seat]


def offer(seats: Iterable[Seat], name: str, option: str) -> Script[list[Seat]]:
    """Open a short window in which each seat may take the option or pass. Returns the takers."""
    questions = dict.fromkeys(seats, Question((option, PASS)))
    answers = yield Ask(name, questions, secret=True, window=True)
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


def ask_seats(seat: Seat, name: str, among: Iterable[Seat], count: int) -> Script[tuple[Seat, ...]]:
    """Have one seat choose `count` seats."""
    answers = yield Ask(name, {seat: Question(tuple(among), count, of_seats=True)})
    return tuple(answers[seat])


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


def shuffle(name: str, cards: Iterable[Card]) -> Script[list[Card]]:
    """The pile is sorted first, so that the order it was built in cannot show through."""
    pile = sorted(cards)
    order = yield Shuffle(name, len(pile))
    return [pile[place] for place in order]


def roll(name: str, sides: int) -> Script[int]:
    result: int = yield Roll(name, sides)
    return result
