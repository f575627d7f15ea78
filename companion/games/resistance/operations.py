"""The missions' names, and how each can end. A game takes the five after the last game's."""

from typing import NamedTuple

from companion.games.resistance.board import MISSIONS
from companion.messages import Message, msg


class Operation(NamedTuple):
    title: Message
    complete: Message
    sabotaged: Message


OPERATIONS = (
    Operation(
        msg("The Radio Tower"),
        msg("The whole city hears the truth."),
        msg("The only thing on the air is static."),
    ),
    Operation(
        msg("The Night Train"),
        msg("It arrives on time, and empty."),
        msg("The train was full of soldiers."),
    ),
    Operation(
        msg("The Printing Press"),
        msg("Ten thousand posters by morning."),
        msg("Someone had taken all the ink."),
    ),
    Operation(
        msg("The Old Bridge"),
        msg("Nothing will cross that river for months."),
        msg("The bridge is still standing."),
    ),
    Operation(
        msg("The Prison Gate"), msg("Every cell is empty."), msg("The door locked behind you.")
    ),
    Operation(
        msg("The Power Station"),
        msg("The palace is eating by candle light."),
        msg("Every light came on at once."),
    ),
    Operation(
        msg("The Secret Files"),
        msg("Your names are no longer on the list."),
        msg("The list has grown longer."),
    ),
    Operation(
        msg("The Grand Hotel"),
        msg("The general talks in his sleep."),
        msg("Your room had already been searched."),
    ),
    Operation(
        msg("The Fishing Boat"),
        msg("The cargo is safely on the beach."),
        msg("It came home with nothing but fish."),
    ),
    Operation(
        msg("The Clock Tower"),
        msg("The signal goes out at midnight."),
        msg("The bell rang an hour early."),
    ),
    Operation(
        msg("The Bank Job"),
        msg("We can finally pay the rent."),
        msg("The money had left the day before."),
    ),
    Operation(
        msg("The Border Post"),
        msg("The guard never looked up."),
        msg("Your papers were not in order."),
    ),
    Operation(
        msg("The Opera House"),
        msg("The minister left without his briefcase."),
        msg("The police had the best seats."),
    ),
    Operation(
        msg("The Mountain Road"),
        msg("The convoy took a very wrong turn."),
        msg("They were waiting at the top."),
    ),
    Operation(
        msg("The Post Office"),
        msg("Their orders are lost in the mail."),
        msg("They have been reading our letters."),
    ),
    Operation(
        msg("The Airfield"), msg("Nothing is flying today."), msg("The planes had already gone.")
    ),
    Operation(
        msg("The Garden Party"),
        msg("Nobody noticed the extra waiter."),
        msg("Your name was not on the guest list."),
    ),
    Operation(
        msg("The Tunnel"),
        msg("It comes up in exactly the right place."),
        msg("It comes up in the police station."),
    ),
    Operation(
        msg("The Flower Shop"),
        msg("The message has been delivered."),
        msg("The shop is under new management."),
    ),
    Operation(
        msg("The Lighthouse"),
        msg("Their ships are going around in circles."),
        msg("Someone left the light on."),
    ),
    Operation(
        msg("The Museum"),
        msg("The map is ours, and they have a copy."),
        msg("The alarm was working after all."),
    ),
    Operation(
        msg("The Hospital"),
        msg("The patient has left by the window."),
        msg("The doctor was one of theirs."),
    ),
    Operation(
        msg("The Weather Station"),
        msg("They are expecting sunshine."),
        msg("They knew which way the wind was blowing."),
    ),
    Operation(
        msg("The Football Match"),
        msg("The crowd carried our friend to safety."),
        msg("Someone blew the whistle."),
    ),
    Operation(msg("The Last Ferry"), msg("Everyone is on board."), msg("It sailed without you.")),
)


def operation(game_number: int, mission: int) -> Operation:
    return OPERATIONS[((game_number - 1) * len(MISSIONS) + mission - 1) % len(OPERATIONS)]
