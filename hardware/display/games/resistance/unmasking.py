"""The frames of the unmasking. They know only the steps that have been told."""

from collections.abc import Sequence

from companion.games.resistance.awards import EVERY_AWARD
from companion.games.resistance.pieces import Card, Side
from companion.messages import msg, msg_in, plural, sentences, who
from companion.script import Facts, Seat, Term
from hardware.display.frame import Drawing, Frame, Heading, Poster, Roster, Sides, Terms
from hardware.display.games.resistance.base_game import REASONS, SABOTAGED
from hardware.display.games.resistance.progress import tracks

MOST_ON_A_POSTER = 3
"""Names, which share one line there."""


def step(view: Facts, shown: Sequence[Facts], terms: Terms) -> Frame:
    match shown[-1]:
        case {"event": "shot_recalled"} as shot:
            return Frame(Heading(msg("Assassination")), (recalled(shot),))
        case {"event": "secret_told", "topic": topic, "seats": seats}:
            return secret(terms[topic], tuple(seats))
        case {"event": "turning_point"} as turn:
            return Frame(Heading(msg("Turning point")), (turning_point(turn),))
        case {"event": "award_given", "award": name, "seats": seats, "count": count}:
            award = EVERY_AWARD[name]
            poster = Poster(Drawing.MEDAL, tuple(seats), award.reason(count))
            return Frame(Heading(award.title), (poster,))
    known = loyalties(shown)
    sides = Sides(tuple(known.get(seat) for seat in range(1, view["board"]["players"] + 1)))
    return Frame(sides, (turning_over(shown[-1], terms),))


def secret(term: Term, seats: tuple[Seat, ...]) -> Frame:
    if len(seats) > MOST_ON_A_POSTER:
        return Frame(Heading(term.title), (Roster(seats, len(seats), roomy=True),))
    return Frame(Heading(term.title), (Poster(Drawing.MASK, seats, term.explanation),))


def summary(view: Facts, shown: Sequence[Facts], terms: Terms) -> Frame:
    winner = view["outcome"]["winner"]
    if alone := tuple(each["seat"] for each in shown if each.get("character") == winner):
        note = msg("{title}: {state}", title=terms[winner].title, state=msg("Won alone"))
        return Frame(tracks(view), (Poster(Drawing.MASK, alone, note),))
    spies = tuple(sorted(seat for seat, loyal in loyalties(shown).items() if not loyal))
    title = msg("Spies won") if winner == Side.SPIES else msg("Spies lost")
    return Frame(tracks(view), (Poster(Drawing.SPY, title, seats=spies, good=False),))


def loyalties(shown: Sequence[Facts]) -> dict[int, bool]:
    turned = (each for each in shown if each["event"] == "seat_turned")
    return {each["seat"]: each["side"] == Side.RESISTANCE for each in turned}


def turning_over(told: Facts, terms: Terms) -> Poster:
    match told:
        case {"event": "seat_turned", "seat": seat, "side": side, "character": character}:
            loyal = side == Side.RESISTANCE
            was = msg_in("under a name", "Was loyal") if loyal else msg_in("under a name", "A spy!")
            if character:
                word = msg_in("a side", "Loyal") if loyal else msg_in("a side", "Spy")
                was = msg("{side}: {title}", side=word, title=terms[character].title)
            return Poster(Drawing.SUNRISE if loyal else Drawing.SPY, (seat,), was, good=loyal)
        case {"event": "only_spies_left", "count": count}:
            left = plural("{count} left", "{count} left", count)
            return Poster(Drawing.MASK, left, msg("And now, the spies"), good=False)
    return Poster(Drawing.MASK, msg("Masks\noff"))


def recalled(shot: Facts) -> Poster:
    verdict = msg("The right target.") if shot["hit"] else msg("The wrong person.")
    by = msg("Named by {name}.", name=who(shot["assassin"])) if shot["assassin"] else None
    return Poster(Drawing.SIGHTS, (shot["named"],), sentences(verdict, by), good=not shot["hit"])


def turning_point(turn: Facts) -> Poster:
    title = msg("Mission {mission}", mission=turn["mission"])
    if turn["result"] is None:
        return Poster(Drawing.TURN, title, REASONS["rejections"], good=False)
    if turn["result"] == Card.FAIL:
        seats = tuple(turn["failed_by"])
        return Poster(
            Drawing.TURN, title, msg("Sabotaged by:") if seats else SABOTAGED, seats, False
        )
    return Poster(Drawing.TURN, title, msg("Completed by:"), tuple(turn["team"]), True)
