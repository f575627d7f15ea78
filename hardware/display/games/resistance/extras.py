"""What any module may add to the base game's frames: duties, marks and third cards."""

from collections.abc import Iterable, Mapping

from companion.games.resistance import RULEBOOK
from companion.games.resistance.pieces import Card
from companion.script import Facts, Seat
from hardware.display.frame import Face, Note, Parts, Special, Terms


def marked(marks: Mapping[str, Seat | None], terms: Terms) -> Parts:
    return tuple(Note(terms[key].short, seat, optional=True) for key, seat in marks.items() if seat)


def titles(keys: Iterable[str], terms: Terms) -> Parts:
    return tuple(Note(terms[key].title, optional=True) for key in dict.fromkeys(keys))


def third_cards(cards: Iterable[str]) -> list[str]:
    return [card for card in cards if card not in tuple(Card)]


def is_good(card: str, board: Facts) -> bool | None:
    """None for a card that counts as neither a Success nor a Fail."""
    counts_as = RULEBOOK.options(board["options"]).counts_as(card)
    return None if counts_as is None else counts_as is Card.SUCCESS


def face_of(card: str, board: Facts) -> Face:
    good = is_good(card, board)
    return good if card in tuple(Card) else Special(good)
