"""The rulebook's account of a game of The Resistance: what counts, and who may learn of it."""

from collections import Counter
from dataclasses import dataclass

from tests.support.nights import role_cards, shown_to, side_checked, side_of

DEFECTORS = {"resistance_defector": "spy_defector", "spy_defector": "resistance_defector"}
CHIEFS = {"resistance_chief", "spy_chief"}
QUARRY = {"resistance": {"spy_chief"}, "spies": {"resistance_chief", "coordinator"}}
OPPOSITE = {"success": "fail", "fail": "success"}
LARGE_TABLE = 7


@dataclass(frozen=True)
class Deal:
    """Roles where they are dealt, sides after a check-in, and otherwise nothing."""

    players: int
    options: dict
    roles: dict

    @property
    def dealt(self):
        return self.options["roles"] == "dealt"

    @property
    def spies(self):
        return {seat for seat, role in self.roles.items() if side_of(role) == "spies"}

    def role(self, seat, board):
        """As it is now. A check-in does not say who has changed sides, so then None."""
        role, crossed = self.roles.get(seat), sum(board.get("defections", ())) == 1
        if not crossed:
            return role
        return DEFECTORS.get(role, role) if self.dealt else None

    def counted(self, seat, card, board):
        role = self.role(seat, board)
        if role is None:
            return card
        if not self.dealt:
            cards = (role, *role_cards(self.players, self.options))
            allowed = any(may_play(each, card) for each in cards if side_of(each) == role)
            return card if allowed else "success"
        if role == "lunatic":
            return "fail"
        if role == "brute" and board["mission"] > 3:
            return "success"
        if role == "spy_chief" and card == "fail" and self.players >= LARGE_TABLE:
            return "chief_fail"
        watched = card == "rogue_success" and board["duties"].get("watch") == seat
        return card if may_play(role, card) and not watched else "success"

    def may_accuse_early(self, seat, cards, board):
        """The cards are those that went into the pile, as they were played."""
        role = self.role(seat, board)
        if not self.dealt:
            return role != "resistance"
        by_chiefs = {card for at, card in cards.items() if self.roles[at] == "spy_chief"}
        return role == "spy_hunter" and bool(by_chiefs & {"fail", "chief_fail"})

    def investigated(self, seat, pose):
        role = self.roles[seat]
        if role == "dummy_agent" and pose == "chief":
            role = "resistance_chief"
        return role in CHIEFS and (role if self.players >= LARGE_TABLE else "chief")


def may_play(role, card):
    match card:
        case "fail":
            return side_of(role) == "spies" and role != "spy_reverser"
        case "reverse":
            return role in ("resistance_reverser", "spy_reverser")
        case "rogue_success":
            return role == "resistance_rogue"
        case "chief_fail":
            return role == "spy_chief"
    return True


@dataclass(frozen=True)
class Handling:
    """What is done, in the open, to the cards of one prompt."""

    switched: int | None
    trapped: int | None

    @classmethod
    def of(cls, later_prompts):
        picked = {}
        for asked in later_prompts:
            if asked.name in ("card", "team"):
                break
            picked[asked.name] = next(iter(asked.answers.values()))
        return cls(picked.get("switch"), picked.get("trap"))

    def kept(self, cards):
        return {seat: card for seat, card in cards.items() if seat != self.trapped}

    def pile(self, cards):
        kept = self.kept(cards).items()
        return Counter(OPPOSITE[card] if seat == self.switched else card for seat, card in kept)


def learnt(deal, prompts, boards):
    """For each seat, all that it has been shown in private by the end."""
    known, cards, pose = {seat: [] for seat in range(1, deal.players + 1)}, {}, None
    for seat, role in deal.roles.items() if deal.dealt else ():
        known[seat] += [role, shown_to(seat, deal.roles, deal.options)]
    wishes = (wish for each in prompts if each.name == "appear" for wish in each.answers.values())
    if deal.dealt and "cleric" in deal.options["characters"]:
        [cleric] = [seat for seat, role in deal.roles.items() if role == "cleric"]
        known[cleric].append(side_checked(deal.roles[boards[0]["leader"]], next(wishes, None)))
    for asked, board in zip(prompts, boards, strict=True):
        if asked.name == "card":
            cards = {seat: deal.counted(seat, card, board) for seat, card in asked.answers.items()}
        elif asked.name == "pose":
            [pose] = asked.answers.values()
        elif asked.name == "look":
            looker, target, what = (board["looking"][key] for key in ("looker", "target", "what"))
            if what == "side":
                known[looker].append(side_checked(deal.role(target, board), next(wishes, None)))
            elif what == "mission card":
                known[looker].append(cards[target])
            elif what == "investigation":
                known[looker].append(deal.investigated(target, pose))
    return known
