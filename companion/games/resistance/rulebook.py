"""The base game and its modules, put together as one `Game`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from companion.games.resistance import rules
from companion.games.resistance.boxes import boxes, in_neither
from companion.games.resistance.claims import talk
from companion.games.resistance.deal import cards_to_take
from companion.games.resistance.debrief import debrief_with
from companion.games.resistance.events import NightFell
from companion.games.resistance.lesson import lesson
from companion.games.resistance.module import BOXES, Module, titles_in_play
from companion.games.resistance.moments import describe
from companion.games.resistance.options import (
    SPIES,
    TABLE_DEFAULTS,
    Options,
    Roles,
    describe_options,
    in_box,
)
from companion.games.resistance.pieces import Side
from companion.games.resistance.reading.stand_ins import stand_in_rules, suspicion
from companion.games.resistance.setups import advice, check, setups
from companion.games.resistance.sheets import private, rules_sheet
from companion.games.resistance.stage import stage
from companion.games.resistance.staging import staged
from companion.messages import Message, Theme, msg
from companion.script import PASS, UNDO_LOOK, Facts, Game, Undo

AVALON_WORDS = {
    "mission": "quest",
    "missions": "quests",
    "Resistance": "Good",
    "the Resistance": "Good",
    "spy": "evil player",
    "a spy": "an evil player",
    "spies": "evil players",
    "Spy": "Evil",
    "a Spy": "an Evil",
    "Spies": "Evil",
    "for the spies": "for Evil",
    "by the spies": "by Evil",
    "the spies win": "Evil wins",
    "the spies name": "Evil names",
    "the spies named": "Evil named",
    "the spies'": "Evil's",
    "the spies’": "Evil’s",
}
PROMPTS = {
    "ready": Undo(
        msg("Take back the start of the game"),
        msg("The host has taken back the start of the game."),
    ),
    "side": Undo(msg("Take back the check-in"), msg("The host has taken back the check-in.")),
    "team": Undo(msg("Take back the team"), msg("The host has taken back the team.")),
    "vote": Undo(msg("Take back the vote"), msg("The host has taken back the vote.")),
    "tally": Undo(msg("Take back the tally"), msg("The host has taken back the tally.")),
    "card": Undo(
        msg("Take back the mission cards"), msg("The host has taken back the mission cards.")
    ),
    "look": UNDO_LOOK,
}
WINNERS: dict[str, Message] = {
    Side.RESISTANCE: msg("Won by the Resistance"),
    Side.SPIES: msg("Won by the spies"),
}


def made_up_side(view: Facts, chance: Random) -> str | None:
    """Random answers would seldom pass a check-in, so the first seats say that they are spies."""
    if view["prompt"]["name"] != "side":
        return None
    return "spies" if view["seat"] <= view["board"]["spy_count"] else "resistance"


@dataclass(frozen=True)
class Rulebook:
    modules: tuple[Module, ...]

    def options(self, values: Mapping[str, Any]) -> Options:
        return Options(values, self.modules)

    @cached_property
    def avalon(self) -> Theme:
        return Theme(
            AVALON_WORDS | {old: new for m in self.modules for old, new in m.avalon.items()}
        )

    def game(self) -> Game:
        read = self.options
        return Game(
            name="resistance",
            title=msg("The Resistance", avalon="Avalon"),
            summary=msg("Find the spies before they sabotage three missions."),
            version=1,
            players=range(min(SPIES), max(SPIES) + 1),
            options=describe_options(self.modules),
            set_up=lambda players, values: rules.set_up(players, read(values)),
            prompts=PROMPTS
            | {name: undo for m in self.modules for name, undo in m.prompts.items()},
            describe=lambda event, values: describe(event, read(values)),
            stage=stage,
            private=private,
            rules=lambda players, values: rules_sheet(players, read(values)),
            lesson=lambda players, values: lesson(players),
            needs_screens=lambda values: values["roles"] == Roles.DEALT,
            debrief=debrief_with(read),
            bot=made_up_side,
            demo=(7, {"roles": "dealt", "votes": "open"}),
            groups=tuple(in_box(box, self.modules) for box in BOXES),
            boxes=boxes(self.modules),
            house_rules=tuple(o.name for group in in_neither(self.modules) for o in group.options),
            table_defaults=TABLE_DEFAULTS,
            theme=lambda values: self.avalon if values["avalon_names"] else None,
            option_titles={PASS: msg("Nobody")},
            glossary=lambda values: read(values).terms,
            check=lambda players, values: check(players, read(values)),
            advice=lambda players, values: advice(players, read(values)),
            night=lambda players, values: NightFell(players, read(values)),
            night_options=(
                "characters",
                *(name for module in self.modules for name in module.night_options),
                "avalon_names",
            ),
            role_cards=lambda players, values: cards_to_take(players, read(values)),
            setups=lambda players, screens, values: setups(players, screens, read(values)),
            staged=staged,
            talk=talk,
            has_suspects=True,
            suspicion=suspicion,
            stand_in=stand_in_rules(read),
            in_play=lambda values: titles_in_play(read(values)),
            winners=WINNERS
            | {name: each for m in self.modules for name, each in m.winners.items()},
        )
