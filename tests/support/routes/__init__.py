"""The routes of the tour in screens.py. Each starts at an empty table, in any language."""

from tests.support.routes import (
    ending,
    exploit,
    machine,
    modules,
    resistance,
    resistance_table,
    specter_ops,
    table,
    talk,
)

ROUTES = [
    table.getting_in,
    resistance.first_round,
    resistance.last_round,
    table.trouble,
    table.one_device,
    table.just_the_night,
    table.regulars,
    table.full_bench,
    table.small_group,
    machine.machine,
    resistance.variants,
    resistance.debrief,
    resistance_table.lesson,
    resistance_table.longest_game,
    resistance_table.unmasking,
    talk.claims_and_suspects,
    modules.hunter_dealt,
    modules.defector_from_the_box,
    modules.third_cards_from_the_box,
    ending.phone_ending,
    exploit.exploit,
    specter_ops.specter_ops,
]
