"""Claims and suspects. Neither is a step of the rules, so the table never waits for them."""

from dataclasses import replace

from companion.messages import Seat, listed, msg
from companion.script import Claim, Json, Refused, WrongMoment
from companion.table.change import Change
from companion.table.cues import Aside, Notice
from companion.table.faults import NotAllowed
from companion.table.play.pad_hints import seats_in_the_round
from companion.table.seating.evening import Actor, Pad, Token
from companion.table.snapshot import Snapshot
from companion.table.storage.talk import Marker
from companion.table.writer import Writer

MOST_CLAIMS = 40
"""By one seat in one game, corrections included."""
NO_GAME = msg("No game is under way.")


class Claims:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def make(
        self, by: Actor, said: Json, look: int | None = None, seat: Seat | None = None
    ) -> None:
        """About a look or, with none, the seat's character. Saying None takes the claim back."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            seat = own_seat(now, by, seat)
            if not (now.playing and now.in_game):
                raise WrongMoment(NO_GAME)
            if not now.takes_claims:
                raise WrongMoment(msg("Claims must wait until the game goes on."))
            scene = now.playing.scene
            if not (topic := scene.talk.topic(seat, look)):
                raise Refused(msg("There is nothing of that kind for you to claim."))
            if said not in (None, *(offered := [each.key for each in topic.options])):
                keys = listed(offered, "comma")
                raise Refused(msg("That is not on offer: choose from {offered}.", offered=keys))
            if said == (topic.said and topic.said.key):
                return
            if sum(each.seat == seat for each in scene.play.claims) >= MOST_CLAIMS:
                raise Refused(msg("A seat can make {most} claims in a game.", most=MOST_CLAIMS))
            self._add(change, Claim(seat, look, said, len(scene.play.events)))

    def _add(self, change: Change, claim: Claim) -> None:
        playing = change.playing
        change.journal.archive.talk.add_claim(playing.setup.number, claim)
        claims = *playing.scene.play.claims, claim
        scene, *upcoming = (each.with_claims(claims) for each in (playing.scene, *playing.upcoming))
        change.playing = replace(playing, scene=scene, upcoming=tuple(upcoming))
        _, news = scene.talk.log[-1]
        # An aside would break into a reveal, so during one the claim waits its turn.
        change.say(Notice(news, lasting=False) if change.now.pause else Aside(news))


class Suspects:
    """Marks go to the journal and never into a snapshot, so no listener learns of them."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def mark(self, by: Token, seats: Json, seat: Seat | None = None) -> None:
        """They are taken until the table is told the result, so a refusal cannot foretell it."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            marker = own_seat(now, by, seat) if seat is not None or now.evening.seats_of(by) else by
            game, last = game_to_mark(now), len(now.evening.players)
            if not isinstance(seats, list):
                raise Refused(msg("Give the suspects as a list of seats."))
            if not all(type(each) is int and 1 <= each <= last for each in seats):
                raise Refused(msg("Seats run from 1 to {last}.", last=last))
            change.journal.archive.talk.mark(game, marker, seats)

    def marked(self, by: Token) -> list[Seat]:
        """Never on a shared or covered screen, which anyone may be holding."""
        with self._writer.change() as (now, change):
            now.evening.check_known(by)
            game, seats = game_to_mark(now), now.evening.seats_of(by)
            if len(now.evening.holders(by)) > 1 or now.is_covered(by):
                raise NotAllowed(msg("A shared or covered screen does not show suspects."))
            marker: Marker = seats[0] if seats else by
            return sorted(change.journal.archive.talk.suspects(game, marker))

    def answer_round(self, pad: Pad, suspect: Seat, suspected: bool) -> None:
        """A press out of turn is ignored, because a spoken refusal would give it away."""
        with self._writer.change() as (now, change):
            for seat in set(now.evening.seats_of(pad)) & set(seats_in_the_round(now)):
                talk, game = change.journal.archive.talk, change.playing.setup.number
                others = talk.suspects(game, seat) - {suspect}
                talk.mark(game, seat, others | {suspect} if suspected else others)


def game_to_mark(now: Snapshot) -> int:
    if not now.live_game:
        raise WrongMoment(NO_GAME)
    if not now.game.has_suspects:
        raise WrongMoment(msg("This game has no suspects."))
    return now.live_game


def own_seat(now: Snapshot, by: Actor, seat: Seat | None) -> Seat:
    """A device with several seats must say which, unless it is uncovered for one."""
    seats = now.evening.seats_of(by)
    if not seats:
        raise NotAllowed(msg("Only a player can do that."))
    if seat is None:
        seat = seats[0] if len(seats) == 1 or not isinstance(by, str) else now.viewer(by)
    if seat is None:
        raise Refused(msg("This device has several seats. Say which one."))
    if seat not in seats:
        raise NotAllowed(msg("That seat plays on another device."))
    return seat
