"""Giving a seat a name: what the table remembers of that person, and says to introduce them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from companion.messages import Message, Seat, msg, sentences, who
from companion.table.change import Change
from companion.table.play.last_game import note_last_game
from companion.table.seating.evening import Player
from companion.table.seating.names import free_emblem, name_key, visible
from companion.table.snapshot import Snapshot

HOW_TO_MEND = msg("To change how a name is said, open the menu.")


def called(change: Change, player: Player, name: str) -> Player:
    """With that person's spoken spelling, and their emblem unless it is in use at the table."""
    people = change.journal.archive.people
    person, owned = people.named(name), [each.emblem for each in people.everyone()]
    here = [each.emblem for each in change.now.evening.everyone if each is not player]
    emblem = person and person.emblem
    if emblem is None and player.emblem not in owned:
        emblem = player.emblem
    if emblem is None or emblem in here:
        emblem = free_emblem(name, [*here, *owned])
    return replace(player, name=name, spoken=person and person.spoken, emblem=emblem)


def recognised(change: Change, player: Player) -> Player:
    return called(change, player, player.name)


def rename(change: Change, player: Player, name: str) -> None:
    """Rename a player. Only this evening's games move to the new name."""
    evening = change.now.evening
    evening.with_person(player, name=name)  # Refuses a name that is in use.
    change.journal.archive.people.rename_seat(player, name, evening.number)
    renamed = called(change, player, name)
    change.set(evening=evening.with_each(lambda each: renamed if each is player else each))
    playing = change.now.playing
    if playing and player.first_game and player.first_game <= playing.setup.number:
        rename_in_game(change, player.name, name)
    follow_name(change, player.name, name)


def rename_in_game(change: Change, old: str, new: str) -> None:
    if playing := change.now.playing:
        names = (new if name_key(name) == name_key(old) else name for name in playing.names)
        change.playing = replace(change.playing, names=tuple(names))


def follow_name(change: Change, old: str, new: str) -> None:
    """After a rename, keep open requests for that seat pointing at it."""
    claims, takeover = change.now.seating.claims, change.now.seating.takeover
    change.set_seating(claims=tuple(replace(c, name=new) if c.name == old else c for c in claims))
    if takeover and takeover.seat == old:
        change.set_seating(takeover=replace(takeover, seat=new))
    note_last_game(change)


SAME_SOUNDS = (
    (r"(?<=[a-z])ph(?=en\b)", "v"),  # Stephen, Steven
    (r"ph", "f"),  # Philip, Filip
    (r"\bs(ean|haun)\b", "shawn"),
    (r"ch(?=[rl])|ck|q(?!u)|c(?![eiyh])", "k"),  # Chris, Kris; Marc, Mark
    (r"c(?=[eiy])", "s"),
    (r"(?<=[aeiou])h(?![aeiouy])", ""),  # John, Jon; Sarah, Sara
    (r"(?<=[a-z][^aeiou ])(ie|ey|ee)\b|y", "i"),  # Katie, Katy; Bryan, Brian
    (r"(?<=nn)e\b", ""),  # Anne, Ann
    (r"([a-z])\1(?<![eo]{2})", r"\1"),  # Matt, Mat
)
"""Spellings of one sound, in the order that they are replaced."""


def sound_alikes(players: Sequence[Player]) -> list[tuple[Seat, Seat]]:
    """A name with no letters is said as its seat, so it is like no other."""
    sounds = enumerate((sound_of(player.spoken or player.name) for player in players), 1)
    pairs = combinations(sounds, 2)
    return [(first, second) for (first, one), (second, other) in pairs if one and one == other]


@lru_cache(maxsize=256)
def sound_of(name: str) -> str:
    letters = (each if unicodedata.category(each)[0] in "LMN" else " " for each in visible(name))
    sound = "".join(letters)
    if not sound.isascii():
        from anyascii import anyascii  # Most tables never need its tables.

        sound = anyascii(sound)
    sound = sound.lower()
    for spelling, same in SAME_SOUNDS:
        sound = re.sub(spelling, same, sound)
    return re.sub("[^a-z0-9]", "", sound)


def introduction(now: Snapshot, name: str) -> Message:
    if not now.evening.has_name(name):
        return msg("{name} is on the bench.", name=now.evening.named(name).name)
    seat = now.evening.seat_named(name)
    return sentences(msg("{name} is playing.", name=who(seat)), alike_warning(now, seat))


def alike_warning(now: Snapshot, seat: Seat | None = None) -> Message | None:
    """Of a pair that this seat is in or, with no seat, of every pair."""
    pairs = [pair for pair in sound_alikes(now.evening.players) if seat in (None, *pair)]
    warnings = [
        msg("{name} and {other} sound alike.", name=who(first), other=who(second))
        for first, second in (pairs[:1] if seat else pairs)
    ]
    # A phone has the means beside its own warning.
    on_pads = any(now.evening.player(each).pad for pair in pairs for each in pair)
    return sentences(*warnings, HOW_TO_MEND if on_pads else None) if warnings else None
