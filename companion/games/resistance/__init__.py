"""The Resistance."""

from companion.games.resistance.modules import MODULES
from companion.games.resistance.rulebook import Rulebook

RULEBOOK = Rulebook(MODULES)
RESISTANCE = RULEBOOK.game()
