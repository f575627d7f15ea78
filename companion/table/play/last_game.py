"""Taking a game off the table, and keeping the latest finished one within reach."""

from dataclasses import replace
from functools import partial
from math import inf

from companion.games import GAMES
from companion.games.resistance import RESISTANCE
from companion.table.change import Change
from companion.table.faults import logging_faults
from companion.table.play.cards import Cards
from companion.table.play.standings import Past, Result
from companion.table.seating.evening import Wish
from companion.table.seating.rotation import turn_given_back, with_chairs
from companion.table.storage.archive import Entry

GAMES_IN_STANDINGS = 200
"""The latest. A limit keeps the start of a game as quick after years as on the first night."""


def move_on(change: Change) -> None:
    """The game on the table can no longer be taken back, so it counts, unmasked or not."""
    if playing := change.now.playing:
        change.journal.archive.count(playing.setup.number)


def clear_table(change: Change) -> None:
    move_on(change)
    if (playing := change.now.playing) and not (playing.scene, *playing.upcoming)[-1].outcome:
        change.set(evening=turn_given_back(change.now.evening))
    change.set(playing=None, pause=None, paused_by_host=False, notice=None, caption=None)
    change.set_seating(restored=False, uncovered={}, covered=frozenset())
    change.set_evening(game_on_table=None, reseated=False)
    seat_the_bench(change)
    note_last_game(change)


def seat_the_bench(change: Change) -> None:
    """If there is room for everyone, and nothing to announce, the lobby can arrange them."""
    evening = change.now.evening
    if len(evening.present) <= GAMES[evening.game].players[-1] and not evening.vacated:
        ready = [p for p in evening.waiting if (p.token or p.pad) and p.wish is not Wish.SIT_OUT]
        bench = tuple(each for each in evening.waiting if each not in ready)
        change.set_evening(players=tuple(with_chairs(list(evening.players), ready)), waiting=bench)
    change.set(evening=change.now.evening.with_stand_ins())


def note_last_game(change: Change) -> None:
    now, archive = change.now, change.journal.archive
    entry, marking = archive.last_finished(but=now.live_game), None
    if entry and not GAMES[entry.game].needs_screens(entry.options):
        with logging_faults("Reading the last game"):
            marking = GAMES[entry.game].debrief.marking(archive.record(entry))
    past = Past(
        last_finished=entry.number if entry else None,
        last_unsealed=bool(entry and entry.unsealed),
        last_marking=marking,
        results=latest_results(change, entry),
        known_names=tuple(person.name for person in archive.people.everyone()),
        cards=cards_of(change, entry) if entry and entry.unsealed else None,
    )
    change.set(past=past)


def cards_of(change: Change, entry: Entry) -> Cards | None:
    archive, kept, names = change.journal.archive, change.now.past.cards, tuple(entry.names)
    if not GAMES[entry.game].debrief.report:
        return None
    if kept and (kept.number, kept.record.entered) == (entry.number, entry.entered):
        return replace(kept, names=names)
    with logging_faults("Reading the last game"):
        record, tokens = archive.record(entry), [each.token for each in change.now.evening.devices]
        voters = change.journal.steps.sole_seats(entry.number, "vote", tokens)
        cast = archive.own_votes(entry)
        votes = {(token, seat): cast[seat] for token, seat in voters.items()}
        marks = {t: marked for t in tokens if (marked := archive.watchers_suspects(entry, t))}
        return Cards(entry.game, entry.number, names, record, votes, marks)
    return None


def latest_results(change: Change, last: Entry | None) -> tuple[Result, ...]:
    """A game that has just ended is put before those in hand, so that its last answer is quick."""
    now, tallies = change.now, change.journal.archive.tallies
    read = partial(tallies.results, RESISTANCE.name, now.evening.number, now.live_game)
    if last and now.playing and (now.past.last_finished or inf) < last.number:
        ended = read(most=1) if last.game == RESISTANCE.name else []
        return (*ended, *now.past.results)[:GAMES_IN_STANDINGS]
    return tuple(read(GAMES_IN_STANDINGS))
