"""The host's corrections to who is who, across every evening: respelling, merging and removing."""

from dataclasses import replace

from msgspec import Struct

from companion.messages import Message, msg, plural, sentences
from companion.script import Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import Notice
from companion.table.seating.evening import Actor
from companion.table.seating.names import name_key, read_name
from companion.table.seating.naming import called, follow_name, rename_in_game
from companion.table.storage.people import Person, nameless
from companion.table.writer import Writer

FOR_GOOD = msg("This cannot be undone.")


class Correction(Struct, frozen=True):
    """What giving a person a name would do. If someone has that name, the two become one."""

    person: Person
    name: str
    into: Person | None
    preview: Message


class People:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def everyone(self) -> list[Person]:
        """In the order of the alphabet."""
        with self._writer.change() as (_, change):
            return sorted(change.journal.archive.people.everyone(), key=lambda p: p.name.casefold())

    def preview(self, by: Actor, person_id: int, new_name: str) -> Correction:
        with self._writer.for_host(by) as (now, change):
            people, person = change.journal.archive.people, find(change, person_id)
            name, games = read_name(new_name), people.games_of(person.id)
            into = people.named(name)
            here = {name_key(player.name) for player in now.evening.everyone}
            both = {name_key(person.name), name_key(name)}
            if len(both & here) == 2:
                raise Refused(msg("Someone else at the table is called {name}.", name=name))
            if name == person.name:
                raise Refused(msg("That is how it is spelt already."))
            if into in (None, person):
                preview = plural(
                    "{old} will be called {name}, in {count} game.",
                    "{old} will be called {name}, in {count} games.",
                    len(games),
                    old=person.name,
                    name=name,
                )
                return Correction(person, name, None, preview)
            assert into
            if games & (theirs := people.games_of(into.id)):
                raise Refused(
                    msg(
                        "{old} and {name} have played in the same game, so they are two people.",
                        old=person.name,
                        name=into.name,
                    )
                )
            preview = msg(
                "{old} and {name} will be one person, called {name}. Games: {first} and {second},"
                " which makes {both}.",
                old=person.name,
                name=into.name,
                first=len(games),
                second=len(theirs),
                both=len(games | theirs),
            )
            return Correction(person, into.name, into, sentences(preview, FOR_GOOD))

    def respell(self, by: Actor, person_id: int, new_name: str) -> None:
        with self._writer.change() as (_, change):
            correction = self.preview(by, person_id, new_name)
            if correction.into:
                raise WrongMoment(msg("Someone else is called {name} now.", name=correction.name))
            change.journal.archive.people.respell(correction.person, correction.name)
            old, name = correction.person.name, correction.name
            self._tell(change, old, name, msg("{old} is now called {name}.", old=old, name=name))

    def merge(self, by: Actor, person_id: int, into_id: int) -> None:
        with self._writer.for_host(by) as (_, change):
            correction = self.preview(by, person_id, find(change, into_id).name)
            if not correction.into:
                raise Refused(msg("Choose two different people."))
            change.journal.archive.people.merge(correction.person, correction.into)
            change.journal.archive.has_deleted = True
            old, name = correction.person.name, correction.name
            news = msg("The games of {old} now count for {name}.", old=old, name=name)
            self._tell(change, old, name, news)

    def preview_removal(self, by: Actor, person_id: int) -> Message:
        with self._writer.for_host(by) as (now, change):
            person = find(change, person_id)
            if name_key(person.name) in (name_key(each.name) for each in now.evening.everyone):
                raise WrongMoment(
                    msg("{name} is at the table. Empty that seat first.", name=person.name)
                )
            preview = plural(
                "{name} will be taken out of the scores, and out of {count} game.",
                "{name} will be taken out of the scores, and out of {count} games.",
                len(change.journal.archive.people.games_of(person.id)),
                name=person.name,
            )
            return sentences(preview, msg("Everyone else keeps their results."), FOR_GOOD)

    def remove(self, by: Actor, person_id: int) -> None:
        with self._writer.change() as (now, change):
            self.preview_removal(by, person_id)
            person = find(change, person_id)
            change.journal.archive.people.remove(person)
            change.journal.archive.has_deleted = True
            played = [name_key(name) for name in now.playing.names] if now.playing else []
            seat = played.index(key) + 1 if (key := name_key(person.name)) in played else 0
            news = msg("The host has taken {name} out of the scores.", name=person.name)
            self._tell(change, person.name, nameless(seat), news)

    def _tell(self, change: Change, old: str, new: str, news: Message) -> None:
        """Their seat, if they have one, is called by the new name too."""
        if change.now.night:
            raise WrongMoment(msg("Wait for the night to end."))
        evening = change.now.evening
        players, waiting = (
            tuple(called(change, p, new) if name_key(p.name) == name_key(old) else p for p in group)
            for group in (evening.players, evening.waiting)
        )
        change.set(evening=replace(evening, waiting=waiting).with_players(players))
        rename_in_game(change, old, new)
        follow_name(change, old, new)
        change.say(Notice(news))


def find(change: Change, person_id: int) -> Person:
    for person in change.journal.archive.people.everyone():
        if person.id == person_id:
            return person
    raise WrongMoment(msg("That person is no longer in the scores."))
