"""The words that rules are written in."""

# ruff: noqa: F403
from companion.script.data import *
from companion.script.debrief import *
from companion.script.game import *
from companion.script.options import *
from companion.script.requests import *
from companion.script.stand_ins import *
from companion.script.words import *
