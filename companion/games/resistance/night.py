"""The eyes-closed reveal. It is built from the options alone, so it tells nothing of the deal."""

from collections.abc import Iterator

from companion.games.resistance import events
from companion.games.resistance.module import in_play
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import Role, Side, Sight, apart_from
from companion.messages import Message, listed, msg
from companion.moments.lines import Line
from companion.script import Script, night


def who_sees_whom(players: int, options: Options) -> list[Sight]:
    """The sights in the order of the night. Both the narration and dealt roles come from them."""
    spies = options.roles_on(Side.SPIES)
    sights = [Sight(spies, spies, "spies")]
    sights += [sight for module in in_play(options) for sight in module.sights(players, options)]
    for module in in_play(options):
        sights = [module.hides(options, sight) for sight in sights]
    absent = apart_from(options.characters, tuple(options.character_cards))
    sights = [sight.without(*absent) for sight in sights]
    return [sight for sight in sights if sight.looking and sight.seen]


def reveal(players: int, options: Options) -> Script[None]:
    anything_to_see = opening(options) or who_sees_whom(players, options)
    if (options["night"] or options.roles is Roles.BOX) and anything_to_see:
        yield from night(events.NightFell(players, options))


def opening(options: Options) -> list[Line]:
    return [line for module in in_play(options) for line in module.opens_night(options)]


def night_lines(players: int, options: Options) -> Iterator[Line]:
    sights, first = who_sees_whom(players, options), opening(options)
    thumbs = bool(first) or not all(sight.mutual for sight in sights)
    yield from (line for module in in_play(options) for line in module.at_dusk(options))
    yield Line(msg("Everyone, close your eyes."), wait=1 if thumbs else 2)
    if thumbs:
        yield Line(msg("Hold out a fist."), wait=1.5)
    yield from first
    for sight in sights:
        yield from meeting(sight, options) if sight.mutual else look_at_thumbs(sight, options)
    yield Line(msg("Everyone, open your eyes."), wait=1)


def meeting(sight: Sight, options: Options) -> Iterator[Line]:
    # A bare "Spies" at the start of a line is heard as "Eyes".
    role = any_of(sight.looking, options)
    if others := spies_left_out(sight.looking, options):
        text = msg("All spies apart from {role}, open your eyes, and find the others.", role=others)
        brief = msg("All spies apart from {role}, open your eyes.", role=others)
    else:
        text = (
            msg("If you are {role}, open your eyes, and find the others.", role=role)
            if sight.for_spies
            else msg("If you are {role}, open your eyes, and find each other.", role=role)
        )
        brief = msg("If you are {role}, open your eyes.", role=role)
    yield Line(text, brief=brief, look=True)
    yield Line(msg("If you are {role}, close your eyes.", role=role), wait=2)


def look_at_thumbs(sight: Sight, options: Options) -> Iterator[Line]:
    if others := spies_left_out(sight.seen, options):
        yield Line(msg("All spies apart from {role}, raise your thumb.", role=others), wait=1.5)
    else:
        seen = any_of(sight.seen, options)
        yield Line(msg("If you are {role}, raise your thumb.", role=seen), wait=1.5)
    role, look = any_of(sight.looking, options), None
    if others := spies_left_out(sight.looking, options):
        look = msg("All spies apart from {role}, open your eyes, and look.", role=others)
    yield from glance(role, look)


def glance(role: Message, look: Message | None = None) -> Iterator[Line]:
    """The lines that have a role look at the raised thumbs. `look` replaces the first line."""
    yield Line(look or msg("If you are {role}, open your eyes, and look.", role=role), look=True)
    yield Line(msg("If you are {role}, close your eyes.", role=role), wait=1)
    yield Line(msg("Put your thumbs down."), wait=2)


def any_of(roles: tuple[Role, ...], options: Options) -> Message:
    """These roles as one phrase with "or". The phrase for a spy covers the spies' characters."""
    covered = options.roles_on(Side.SPIES)[1:] if Side.SPIES in roles else ()
    return listed((options.terms[role].phrase for role in roles if role not in covered), "or")


def spies_left_out(roles: tuple[Role, ...], options: Options) -> Message | None:
    others = [role for role in options.roles_on(Side.SPIES) if role not in roles]
    if Side.SPIES not in roles or not others:
        return None
    return listed(options.terms[role].phrase for role in others)
