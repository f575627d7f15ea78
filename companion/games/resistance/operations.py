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
        msg("The Radio Tower", avalon="The Holy Grail"),
        msg("The whole city hears the truth.", avalon="It was at the back of a cupboard."),
        msg("The only thing on the air is static.", avalon="You came home with an ordinary cup."),
    ),
    Operation(
        msg("The Night Train", avalon="The Sleeping Dragon"),
        msg("It arrives on time, and empty.", avalon="It never opened an eye."),
        msg("The train was full of soldiers.", avalon="Somebody sneezed."),
    ),
    Operation(
        msg("The Printing Press", avalon="The Green Knight"),
        msg("Ten thousand posters by morning.", avalon="You kept your word, and your heads."),
        msg("Someone had taken all the ink.", avalon="He knew that you were coming."),
    ),
    Operation(
        msg("The Old Bridge", avalon="The Sword Bridge"),
        msg("Nothing will cross that river for months.", avalon="Everyone is safely across."),
        msg("The bridge is still standing.", avalon="Someone had sharpened it."),
    ),
    Operation(
        msg("The Prison Gate", avalon="The Dark Tower"),
        msg("Every cell is empty.", avalon="The prisoners are free."),
        msg("The door locked behind you."),
    ),
    Operation(
        msg("The Power Station", avalon="The Black Castle"),
        msg("The palace is eating by candle light.", avalon="Our banner flies from the wall."),
        msg("Every light came on at once.", avalon="The drawbridge never came down."),
    ),
    Operation(
        msg("The Secret Files", avalon="The Lost Scroll"),
        msg("Your names are no longer on the list.", avalon="The spell is broken."),
        msg("The list has grown longer.", avalon="Someone had lit the fire with it."),
    ),
    Operation(
        msg("The Grand Hotel", avalon="The Royal Feast"),
        msg("The general talks in his sleep.", avalon="The king's cup was clean."),
        msg("Your room had already been searched.", avalon="The wine was poisoned."),
    ),
    Operation(
        msg("The Fishing Boat", avalon="The Misty Lake"),
        msg("The cargo is safely on the beach.", avalon="The boat was waiting for you."),
        msg("It came home with nothing but fish.", avalon="The boat had a hole in it."),
    ),
    Operation(
        msg("The Clock Tower", avalon="The Bell Tower"),
        msg("The signal goes out at midnight.", avalon="The whole valley has been warned."),
        msg("The bell rang an hour early.", avalon="The rope had been cut."),
    ),
    Operation(
        msg("The Bank Job", avalon="The King's Gold"),
        msg("We can finally pay the rent.", avalon="Every coin is back in the chest."),
        msg("The money had left the day before.", avalon="The chest was full of stones."),
    ),
    Operation(
        msg("The Border Post", avalon="The Northern Wall"),
        msg("The guard never looked up.", avalon="The gate held all night."),
        msg("Your papers were not in order.", avalon="The gate was opened from inside."),
    ),
    Operation(
        msg("The Opera House", avalon="The Tournament"),
        msg("The minister left without his briefcase.", avalon="Our champion wins the day."),
        msg("The police had the best seats.", avalon="Someone had loosened the saddle."),
    ),
    Operation(
        msg("The Mountain Road", avalon="The Mountain Pass"),
        msg("The convoy took a very wrong turn.", avalon="The army is through before the snow."),
        msg("They were waiting at the top."),
    ),
    Operation(
        msg("The Post Office", avalon="The Queen's Letter"),
        msg("Their orders are lost in the mail.", avalon="The seal is unbroken."),
        msg("They have been reading our letters."),
    ),
    Operation(
        msg("The Airfield", avalon="The White Stag"),
        msg("Nothing is flying today.", avalon="It led you straight to the shrine."),
        msg("The planes had already gone.", avalon="It led you into a swamp."),
    ),
    Operation(
        msg("The Garden Party", avalon="The Enchanted Forest"),
        msg("Nobody noticed the extra waiter.", avalon="The trees let you pass."),
        msg("Your name was not on the guest list.", avalon="You have passed that oak three times."),
    ),
    Operation(
        msg("The Tunnel", avalon="The Crystal Cave"),
        msg("It comes up in exactly the right place.", avalon="The old magic is ours."),
        msg("It comes up in the police station.", avalon="The roof came down."),
    ),
    Operation(
        msg("The Flower Shop", avalon="The Wounded King"),
        msg("The message has been delivered.", avalon="The land is green again."),
        msg("The shop is under new management.", avalon="Nobody asked the right question."),
    ),
    Operation(
        msg("The Lighthouse", avalon="The Beacon"),
        msg("Their ships are going around in circles.", avalon="Help is on its way."),
        msg("Someone left the light on.", avalon="The wood was wet."),
    ),
    Operation(
        msg("The Museum", avalon="The Giant's Hall"),
        msg("The map is ours, and they have a copy.", avalon="He never missed the key."),
        msg("The alarm was working after all.", avalon="He was home after all."),
    ),
    Operation(
        msg("The Hospital", avalon="The Healing Well"),
        msg("The patient has left by the window.", avalon="The village is cured."),
        msg("The doctor was one of theirs.", avalon="The well had been drained."),
    ),
    Operation(
        msg("The Weather Station", avalon="The Witch's Hut"),
        msg("They are expecting sunshine.", avalon="The curse is lifted."),
        msg("They knew which way the wind was blowing.", avalon="One of you is now a frog."),
    ),
    Operation(
        msg("The Football Match", avalon="The Siege"),
        msg("The crowd carried our friend to safety.", avalon="The enemy has gone home."),
        msg("Someone blew the whistle.", avalon="The food ran out first."),
    ),
    Operation(
        msg("The Last Ferry", avalon="The Last Boat"),
        msg("Everyone is on board."),
        msg("It sailed without you."),
    ),
)


def operation(game_number: int, mission: int) -> Operation:
    return OPERATIONS[((game_number - 1) * len(MISSIONS) + mission - 1) % len(OPERATIONS)]
