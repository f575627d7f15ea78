"""What the rulebook shows each character of The Resistance at night. It uses none of the game."""

SPIES_AMONG = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
SPY_ROLES = {
    "spies",
    "false_commander",
    "deep_cover",
    "blind_spy",
    "spy_defector",
    "spy_reverser",
    "spy_rogue",
    "spy_chief",
    "spy_hunter",
    "deep_agent",
    "trickster",
    "lunatic",
    "brute",
    "revealer",
}


def side_of(role):
    return "spies" if role in SPY_ROLES else "resistance"


def side_checked(role, wish):
    """What a loyalty check shows, of a player who would like to show `wish`."""
    return {"troublemaker": "spies", "trickster": wish}.get(role, side_of(role))


def role_cards(players, options):
    """One for each seat. A plain card goes by the name of its side."""
    cards = [card for card in options["characters"] if card != "lovers"]
    if "lovers" in options["characters"]:
        cards += ["lover", "lover"]
    if options["defector"]:
        cards += ["resistance_defector", "spy_defector"]
    if options["hunter"]:
        cards += ["resistance_hunter", "spy_hunter"]
        cards += ["resistance_chief"] * (2 if players >= 8 else 1)
        cards += ["spy_chief"] * (2 if players == 10 else 1)
    cards += ["spies"] * (SPIES_AMONG[players] - sum(card in SPY_ROLES for card in cards))
    return cards + ["resistance"] * (players - len(cards))


def spies_who_meet(options):
    if options["blind_spies"]:
        return set()
    blind = {"blind_spy", "spy_reverser"} if options["blind_reverser"] else {"blind_spy"}
    return SPY_ROLES - blind - {"spy_rogue", "spy_defector", "deep_agent"}


def roles_shown_to(role, options):
    """Groups of roles. Whoever is shown a group cannot tell its members apart."""
    if role in (meeting := spies_who_meet(options)):
        return {
            "spies": meeting,
            "defectors": {"spy_defector"},
            "deep_agents": {"deep_agent", "pretender"},
            "chiefs": {"spy_chief"},
        }
    match role:
        case "commander":
            return {"spies": SPY_ROLES - {"deep_cover", "spy_rogue"}}
        case "body_guard":
            return {"commanders": {"commander", "false_commander"}}
        case "resistance_defector" | "spy_defector" if options["defectors_meet"]:
            return {"defectors": {"resistance_defector", "spy_defector"}}
        case "lover":
            return {"lovers": {"lover"}}
        case "resistance_chief":
            return {"chiefs": {"resistance_chief"}, "coordinators": {"coordinator"}}
    return {}


def shown_to(seat, roles, options):
    """The groups of other seats that this one is shown, given each seat's role. None is empty."""
    groups = {
        name: frozenset(other for other, role in roles.items() if role in group and other != seat)
        for name, group in roles_shown_to(roles[seat], options).items()
    }
    return {name: group for name, group in groups.items() if group}
