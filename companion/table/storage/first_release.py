"""The part of a stored evening that 0.1.0 can read. It takes anything more for damage.

These lists describe that release, and so never change.
"""

from collections.abc import Container, Mapping

from companion.script import Facts, Json

EVENING = ("code", "host", "game_on_table", "number", "shelf")
PLAYER = ("name", "token", "pad", "spoken")
DEVICE = ("token", "key")
ON_OR_OFF = (True, False)

Values = Mapping[str, tuple[Json, ...] | None]
"""By name, the values that it knows; None for free text."""

OPTIONS: Mapping[str, Values] = {
    "resistance": {
        "roles": ("box", "dealt"),
        "votes": ("anonymous", "open", "tokens"),
        "characters": ("commander", "body_guard", "false_commander", "deep_cover", "blind_spy"),
        **dict.fromkeys(["targeting", "blind_spies", "plots", "inquisitor"], ON_OR_OFF),
        **dict.fromkeys(["check_in", "night", "avalon_names"], ON_OR_OFF),
    },
    "exploit": {"mace_colours": ON_OR_OFF, "identity_names": None},
    "specter_ops": {"table_dice": ON_OR_OFF, "printed_setup": ON_OR_OFF, "board": None},
}
PREFERENCES: Values = {
    "pace": ("dramatic", "quick"),
    "volume": (20, 40, 60, 80, 100),
    "night_seconds": (3, 5, 8, 10),
    "discussion_minutes": (0, 1, 2, 3, 5, 10),
    "nudges": ON_OR_OFF,
}


def readable_part(state: Facts) -> Facts:
    return only(state, EVENING) | {
        "players": [only(player, PLAYER) for player in state["players"]],
        "devices": [only(device, DEVICE) for device in state["devices"]],
        "game": state["game"] if state.get("game") in OPTIONS else "resistance",
        "options": {
            game: {
                name: value for name, value in options.items() if has(OPTIONS[game], name, value)
            }
            for game, options in only(state.get("options", {}), OPTIONS).items()
        },
        "tunings": {
            name: change
            for name, change in only(state.get("tunings", {}), PREFERENCES).items()
            if has(PREFERENCES, name, change[0])
        },
    }


def only(facts: Facts, names: Container[str]) -> Facts:
    return {name: value for name, value in facts.items() if name in names}


def has(values: Values, name: str, value: Json) -> bool:
    if name not in values:
        return False
    known, given = values[name], value if isinstance(value, list) else [value]
    return known is None or all(each in known for each in given)
