"""The modules. Where two act at the same step, they act in this order."""

from companion.games.resistance.modules.blind_spies import BLIND_SPIES
from companion.games.resistance.modules.brute import BRUTE
from companion.games.resistance.modules.characters import CHARACTERS
from companion.games.resistance.modules.characters.lovers import LOVERS
from companion.games.resistance.modules.cleric import CLERIC
from companion.games.resistance.modules.defector import DEFECTOR
from companion.games.resistance.modules.going_round import GOING_ROUND
from companion.games.resistance.modules.house_rules import HOUSE_RULES
from companion.games.resistance.modules.hunter import HUNTER
from companion.games.resistance.modules.inquisitor import INQUISITOR
from companion.games.resistance.modules.lunatic import LUNATIC
from companion.games.resistance.modules.plots import PLOTS
from companion.games.resistance.modules.revealer import REVEALER
from companion.games.resistance.modules.reverser import REVERSER
from companion.games.resistance.modules.rogue import ROGUE
from companion.games.resistance.modules.sergeant import SERGEANT
from companion.games.resistance.modules.targeting import TARGETING
from companion.games.resistance.modules.trapper import TRAPPER
from companion.games.resistance.modules.trickster import TRICKSTER
from companion.games.resistance.modules.troublemaker import TROUBLEMAKER

MODULES = (
    *HOUSE_RULES,
    GOING_ROUND,
    TARGETING,
    BLIND_SPIES,
    CHARACTERS,
    CLERIC,
    TROUBLEMAKER,
    TRICKSTER,
    LUNATIC,
    BRUTE,
    REVEALER,
    DEFECTOR,
    SERGEANT,
    ROGUE,
    PLOTS,
    TRAPPER,
    REVERSER,
    HUNTER,
    INQUISITOR,
    LOVERS,
)
