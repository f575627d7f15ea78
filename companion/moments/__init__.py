"""What a game tells every device, as typed records with no I/O."""

# ruff: noqa: F403
from companion.moments.figures import *
from companion.moments.lines import *
from companion.moments.moment import *
from companion.moments.parts import *
from companion.moments.questions import *
from companion.moments.stage import *
