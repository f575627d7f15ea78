"""The base game and its modules, put together as one `Game`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from companion.games.resistance import bot, mixes, rules
from companion.games.resistance.deal import cards_to_take
from companion.games.resistance.debrief import debrief_with
from companion.games.resistance.events import NightFell
from companion.games.resistance.lesson import lesson
from companion.games.resistance.lines import lines
from companion.games.resistance.module import BOXES, Module
from companion.games.resistance.options import (
    SPIES,
    TABLE_DEFAULTS,
    Options,
    Roles,
    Votes,
    describe_options,
    in_box,
)
from companion.games.resistance.prompts import PROMPTS
from companion.games.resistance.record import evidence
from companion.games.resistance.setups import setups
from companion.games.resistance.staging import staged
from companion.messages import Theme
from companion.script import PASS, Answering, Game, Term, msg

AVALON = Theme("companion.games.resistance", "avalon.toml")


def theme(values: Mapping[str, Any]) -> Theme | None:
    return AVALON if values["avalon_names"] else None


def answering(prompt: str, values: Mapping[str, Any]) -> Answering:
    if prompt == "vote" and values["votes"] == Votes.OPEN:
        return Answering.OPENLY
    return Answering.ONE_TAP if prompt in ("vote", "side") else Answering.CONFIRMED


@dataclass(frozen=True)
class Rulebook:
    modules: tuple[Module, ...]

    def options(self, values: Mapping[str, Any]) -> Options:
        return Options(values, self.modules)

    def rules_text(self, players: int, values: Mapping[str, Any]) -> Iterator[Term]:
        options = self.options(values)
        for module in options.in_play:
            own = (*module.cast, *module.characters)
            yield from (options.terms[role] for role in own if role in options.characters)
            yield from module.rules_text(players, options)

    def game(self) -> Game:
        read = self.options
        return Game(
            name="resistance",
            title=msg("The Resistance"),
            summary=msg("Find the spies before they sabotage three missions."),
            version=1,
            players=range(min(SPIES), max(SPIES) + 1),
            options=describe_options(self.modules),
            set_up=lambda players, values: rules.set_up(players, read(values)),
            prompts=PROMPTS
            | {name: undo for m in self.modules for name, undo in m.prompts.items()},
            lines=lambda event, values: lines(event, read(values)),
            lesson=lambda players, values: lesson(players),
            needs_screens=lambda values: values["roles"] == Roles.DEALT,
            debrief=debrief_with(read),
            bot=bot.choose,
            demo=(7, {"roles": "dealt", "votes": "open"}),
            groups=tuple(in_box(box, self.modules) for box in BOXES),
            table_defaults=TABLE_DEFAULTS,
            theme=theme,
            option_titles={PASS: msg("Nobody")},
            glossary=lambda values: read(values).terms,
            check=lambda players, values: mixes.check(players, read(values)),
            advice=lambda players, values: mixes.advice(players, read(values)),
            rules_text=self.rules_text,
            night=lambda players, values: NightFell(players, read(values)),
            night_options=(
                "characters",
                *(name for module in self.modules for name in module.night_options),
                "avalon_names",
            ),
            role_cards=lambda players, values: cards_to_take(players, read(values)),
            setups=setups,
            answering=answering,
            staged=staged,
            evidence=lambda board, events: evidence(board, events, read(board["options"])),
        )
