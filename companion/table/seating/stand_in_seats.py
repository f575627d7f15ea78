"""Adding stand-ins to a table, and handing one the seat of someone who has to leave."""

from companion.games import GAMES
from companion.messages import Message, msg
from companion.script import Refused
from companion.table.change import Change
from companion.table.play.commands import remember_options
from companion.table.play.game_runner import introduce
from companion.table.seating.evening import Actor, Evening, Player
from companion.table.seating.latecomers import Latecomers
from companion.table.seating.next_game import chosen_options
from companion.table.seating.rotation import in_line
from companion.table.seating.stand_ins import MOST_STAND_INS, ON_SCREENS, cast, objection
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer


class StandInSeats:
    def __init__(self, writer: Writer, latecomers: Latecomers) -> None:
        self._writer = writer
        self._latecomers = latecomers

    def choose(self, by: Actor, count: int) -> None:
        """Seat that many stand-ins, from the next game on."""
        with self._writer.for_host(by) as (now, change):
            if not 0 <= count <= MOST_STAND_INS:
                raise Refused(msg("A table takes 0 to {most} stand-ins.", most=MOST_STAND_INS))
            if count and (screenless := [p.name for p in now.evening.people if not p.token]):
                raise Refused(
                    msg(
                        "Stand-ins need roles on screens, and {name} has only a pad.",
                        name=screenless[0],
                    )
                )
            want(change, count)

    def make_up(self, by: Actor) -> None:
        """Add as many as the next game is short of, if that is few enough."""
        with self._writer.for_host(by) as (now, _):
            if 0 < (needed := short_of_a_game(now.evening)) <= most_on_offer(now.evening):
                self.choose(by, needed)

    def fill(self, players: int) -> None:
        """A table of nothing but stand-ins, to be watched."""
        with self._writer.change() as (_, change):
            want(change, players)

    def take_over(self, by: Actor, leaving: str) -> None:
        """With its role and any open prompt. If the table is then short, it stays for the next."""
        with self._writer.for_host(by) as (now, change):
            if obstacle := why_not_take_over(now):
                raise Refused(obstacle)
            seat = now.evening.seat_named(leaving)
            free = next(each for each in cast(now.game) if not now.evening.has_name(each.name))
            self._latecomers.give_seat(seat, Player(**free._asdict()))
            evening = change.now.evening
            needed = min(short_of_a_game(evening), MOST_STAND_INS)
            change.set_evening(stand_ins=max(evening.stand_ins, needed))
            introduce(change)


def want(change: Change, count: int) -> None:
    now, game = change.now, change.now.next_game
    change.set_evening(stand_ins=count)
    if count and game.stand_in:
        options = chosen_options(now.evening, game) | ON_SCREENS
        remember_options(change, game, game.read_options(options, game.players[-1]))
        change.set_evening(lesson_first=now.evening.lesson_first)
    if not now.playing:
        change.set(evening=change.now.evening.with_stand_ins())
        change.set_seating(roll_call=None, uncovered={})
        introduce(change)


def short_of_a_game(evening: Evening) -> int:
    return max(0, GAMES[evening.game].players[0] - len(in_line(evening)))


def most_on_offer(evening: Evening) -> int:
    game = GAMES[evening.game]
    return (
        max(0, min(MOST_STAND_INS, game.players[-1] - len(evening.people))) if game.stand_in else 0
    )


def to_make_up(evening: Evening) -> int:
    """The count that would make the table big enough. Zero if it is, or if none would."""
    needed = short_of_a_game(evening)
    return needed if evening.stand_ins < needed <= most_on_offer(evening) else 0


def why_not_take_over(now: Snapshot) -> Message | None:
    playing, evening = now.playing, now.evening
    if not (playing and now.in_game):
        return msg("No game is under way.")
    setup = playing.setup
    if obstacle := objection(setup.game, setup.players, setup.options):
        return obstacle
    if now.night or (setup.options.get("night") and playing.scene.play.asking == "ready"):
        return msg("A seat can be handed on during a game, but not at night.")
    if len(evening.players) - len(evening.people) >= MOST_STAND_INS:
        return msg("A table takes 0 to {most} stand-ins.", most=MOST_STAND_INS)
    return None
