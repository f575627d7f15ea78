"""The game that Start would begin: who plays it, with which options, and why it cannot be."""

from dataclasses import replace

from companion.match.referee import Setup
from companion.messages import listed, msg
from companion.script import Game, Refused, SeatChoice
from companion.script.game import Box
from companion.table.seating.evening import Evening, Options, Wish
from companion.table.seating.rotation import Rotation, rotate
from companion.table.seating.stand_ins import objection


def next_seating(evening: Evening, game: Game, needs_screens: bool | None = None) -> Rotation:
    """Unless told whether every seat needs a screen, it goes by the remembered options."""
    if needs_screens is None and (evening.waiting or any(p.borrowing for p in evening.players)):
        chosen = game.table_defaults | evening.options.get(game.name, {})
        needs_screens = game.needs_screens(game.read_options(chosen, game.players[-1]))
    rotation = rotate(replace(evening, game=game.name), game.players[-1], bool(needs_screens))
    return Rotation(rotation.evening.with_stand_ins(), rotation.swaps)


def named_box(evening: Evening, game: Game) -> Box | None:
    """The one that the table has said it owns."""
    return next((box for box in game.boxes if box.name == evening.box), None)


def chosen_options(evening: Evening, game: Game) -> Options:
    """What the host last set, over the defaults of the lobby and the pads."""
    offered = {option.name for option in game.options if isinstance(option, SeatChoice)}
    marked = any(each.chosen_as for each in evening.everyone)
    seats = enumerate(next_seating(evening, game).evening.players if marked else (), 1)
    chosen = {p.chosen_as: seat for seat, p in seats if p.chosen_as and p.chosen_as in offered}
    settled = box.options if (box := named_box(evening, game)) else {}
    return game.table_defaults | evening.options.get(game.name, {}) | settled | chosen


def setup_for(evening: Evening, game: Game, options: Options | None = None) -> Setup:
    """A game for those whose turn it is, by default with its remembered options, or why not."""
    if options is None:
        options = chosen_options(evening, game)
    players = next_seating(evening, game, needs_screens=True).evening.players
    out = [each.name for each in evening.everyone if each.wish is Wish.SIT_OUT]
    if len(players) < game.players[0] <= len(players) + len(out):
        raise Refused(
            msg("Too few are left to play. Sitting out: {names}.", names=listed(out, "comma"))
        )
    setup = Setup.read(game, len(players), options)
    with_stand_ins = any(player.stand_in for player in players)
    if with_stand_ins and (obstacle := objection(game, setup.players, setup.options)):
        raise Refused(obstacle)
    screenless = [p.name for p in players if not (p.token or p.stand_in)]
    if screenless and game.needs_screens(setup.options):
        raise Refused(
            msg(
                "Every seat needs a screen for this, and {name} has only a pad.",
                name=screenless[0],
            )
        )
    return setup
