"""What a pad calls the hunters' open choices, and the parts of an order."""

from companion.script import PASS, msg_in

OPTION_TITLES = {
    PASS: msg_in("do nothing", "Pass"),
    "north": msg_in("direction", "North"),
    "east": msg_in("direction", "East"),
    "south": msg_in("direction", "South"),
    "west": msg_in("direction", "West"),
    "wait": msg_in("hunter's order", "Wait"),
    "walk": msg_in("hunter's order", "Walk"),
    "enter": msg_in("hunter's order", "Enter"),
    "drive": msg_in("hunter's order", "Drive"),
    "sense": msg_in("hunter's order", "Sense"),
    "foresee": msg_in("hunter's order", "Foresee"),
    "attack": msg_in("hunter's order", "Attack"),
    "accuse": msg_in("hunter's order", "Accuse"),
    "agent": msg_in("target of an attack", "Agent"),
    "traitor": msg_in("target of an attack", "Traitor"),
}
