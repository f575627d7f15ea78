"""The modules. Where two act at the same step, they act in this order, as the lobby lists them."""

from companion.games.resistance.modules.blind_spies import BLIND_SPIES
from companion.games.resistance.modules.characters import CHARACTERS
from companion.games.resistance.modules.inquisitor import INQUISITOR
from companion.games.resistance.modules.plots import PLOTS
from companion.games.resistance.modules.targeting import TARGETING

MODULES = (TARGETING, BLIND_SPIES, PLOTS, CHARACTERS, INQUISITOR)
