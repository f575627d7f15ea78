"""What a phone opens over the game: the player's dossier, and the rules."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import structs

from companion.games.resistance import events
from companion.games.resistance.board import MISSIONS, Board, Look
from companion.games.resistance.common_steps import SawAtNight
from companion.games.resistance.house_rules import fifth_team_goes
from companion.games.resistance.module import in_play
from companion.games.resistance.moments import head_count
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Side
from companion.games.resistance.rules import set_up
from companion.messages import Message, Seat, msg, msg_in, names, plural, sentences, styled, who
from companion.moments.parts import Term
from companion.moments.stage import Private, Rules, Section
from companion.script import Event, Play, Question

SEEN_AS: dict[str, Message] = {
    Side.SPIES: msg("a spy", avalon="evil"),
    Side.RESISTANCE: msg("loyal"),
}


def private(play: Play[Board], confided: Sequence[Event], question: Question | None) -> Private:
    role, looks, options = None, None, play.board.options
    at_night: Sequence[Look] = ()
    for event in confided:
        match event:
            case events.RoleDealt():
                role = event
            case events.SideHeld(side) if role:
                role = structs.replace(role, side=side)
            case events.Saw():
                looks = event.looks[len(at_night) :]
            case SawAtNight():
                at_night = event.looks
    sections = [*about_role(role, at_night, options)] if role else []
    card = options.terms[role.character or role.side] if role else None
    if not looks:
        return Private(msg("Hold to see your role") if role else None, tuple(sections), card=card)
    seen = Section(
        msg("You have seen, latest first"),
        tuple(what_was_seen(look, options) for look in reversed(looks)),
        "seen",
    )
    # The looks take the place of the tip.
    return Private(msg("Hold to see your secrets"), (*sections[:-1], seen), card=card)


def what_was_seen(look: Look, options: Options) -> Message:
    whose = msg("{name}, mission {number}:", name=who(look.seat), number=look.mission)
    return sentences(styled(whose, "whose"), SEEN_AS.get(look.saw) or options.terms[look.saw].title)


def about_role(
    role: events.RoleDealt, at_night: Sequence[Look], options: Options
) -> Iterator[Section]:
    """Both sides get the same lines in the same places."""
    spy, modules = role.side is Side.SPIES, in_play(options)
    if role.character:
        title = options.terms[role.character].phrase
        tip = options.character_cards[role.character].tip
        side = (
            msg(
                "You are one of the spies, as {character}",
                avalon="You are on the side of Evil, as {character}",
                character=title,
            )
            if spy
            else msg(
                "You are with the Resistance, as {character}",
                avalon="You are on the side of Good, as {character}",
                character=title,
            )
        )
    elif spy:
        side = msg("You are one of the spies", avalon="You are on the side of Evil")
        tip = msg("Playing Success now and then is how you get picked again.")
    else:
        side = msg("You are with the Resistance", avalon="You are on the side of Good")
        tip = msg("Rejecting a team now and then is how you learn who wants it.")
    lines: dict[str, Callable[[Sequence[Seat]], Message]] = {
        "spies": lambda seats: msg(
            "As spies: {names}", avalon="As evil: {names}", names=names(seats)
        )
    }
    for module in modules:
        lines |= module.shown
    shown = tuple(
        line(sorted(seats)) for key, line in lines.items() if (seats := role.shown.get(key))
    )
    shown += tuple(
        sentences(msg("{name} leads first:", name=who(look.seat)), SEEN_AS[look.saw])
        for look in at_night
    )
    goals = (module.goal(role.side, role.character, options) for module in modules)
    goal = (
        msg("Sabotage three missions before three are complete.")
        if spy
        else msg("Complete three missions before three are sabotaged.")
    )
    yield Section(msg("Your side"), (side,))
    yield Section(msg("Shown to you"), shown or (msg("Nobody was shown to you"),))
    yield Section(msg("Your goal"), (next(filter(None, goals), goal),))
    yield Section(msg("A tip"), (tip,))


def rules_sheet(players: int, options: Options) -> Rules:
    board, modules = set_up(players, options)[0], in_play(options)
    night = next((m.night_rule for m in modules if m.night_rule), None)
    end = next((m.end_rule for m in modules if m.end_rule), None)
    terms = [
        Term.of(msg("Night"), night or msg("The spies learn who they are.")),
        Term.of(msg("Team"), msg("The leader picks a team, with or without themselves.")),
        Term.of(
            msg_in("a step of the game", "Vote"),
            msg(
                "More than half must approve. Otherwise the lead passes clockwise,"
                " and the fifth team goes without a vote."
            )
            if fifth_team_goes(options)
            else msg(
                "More than half must approve. Otherwise the lead passes clockwise,"
                " and a fifth rejection in a row hands the spies the game.",
                avalon="More than half must approve. Otherwise the lead passes clockwise,"
                " and a fifth rejection in a row hands Evil the game.",
            ),
        ),
        Term.of(
            msg("Mission"),
            msg(
                "Each member plays a card in secret."
                " The Resistance must play Success; a spy may play either."
            ),
        ),
        Term.of(
            msg_in("a step of the game", "End"),
            end
            or msg(
                "Three complete missions win it for the Resistance,"
                " three sabotaged ones for the spies."
            ),
        ),
    ]
    for module in modules:
        own = (*module.cast, *module.characters)
        terms += (options.terms[role] for role in own if role in options.characters)
        terms += module.rules_text(players, options)
    table = (
        (msg("Mission"), tuple(MISSIONS)),
        (msg("Team size"), board.team_sizes),
        (msg("Fails to sabotage it"), board.fails_needed),
    )
    title = plural(
        "{count} player: {sides}", "{count} players: {sides}", players, sides=head_count(players)
    )
    return Rules(title, table, tuple(terms))
