"""What players say that they saw or are, and at the end whether it was true."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct, structs

from companion.games.resistance import events
from companion.games.resistance.board import Board, Looking, Secret
from companion.games.resistance.missions import playable
from companion.games.resistance.module import LookKind, in_play, sides_shown
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import ROLE_TITLES, Role, Side
from companion.games.resistance.record import acting_after, possible_cards
from companion.messages import Message, Seat, msg, sentences, who
from companion.moments.talk import Saying, Talk, Topic
from companion.script import Claim, Event, Play, Record

SIDE = LookKind(lambda players, options: tuple(Side), lambda role, _, o: sides_shown(role, o))
LOOKS: dict[str, LookKind] = {
    Secret.SIDE: SIDE,
    Secret.SIDE_BY_HAND: SIDE,
    Secret.MISSION_CARD: LookKind(lambda players, options: tuple(playable(players, options))),
}


class Judged(Struct, frozen=True):
    seat: Seat
    sentence: Message
    true: bool | None
    """None where the roles that are known cannot tell."""
    target: Seat | None = None
    """None for a claim to a character."""


def kind_of(looking: Looking, options: Options) -> LookKind | None:
    own = (module.looks.get(looking.what) for module in in_play(options))
    return next(filter(None, own), LOOKS.get(looking.what))


def talk(play: Play[Board]) -> Talk:
    board = play.board
    told = talk_in(play.events, play.claims, board.players, board.options)
    if not board.looking:
        return told
    # Nothing can be said of a look until it is over, unless the host has taken its end back.
    last = max(topic.look or 0 for topic in told.topics) if told.topics else 0
    topics = (each for each in told.topics if each.look != last or each.said or each.revised)
    return Talk(tuple(topics), told.log)


def talk_in(told: Sequence[Event], claims: Sequence[Claim], players: int, options: Options) -> Talk:
    unsaid = *look_topics(told, players, options), *character_topics(players, options)
    topics, log = {(topic.seat, topic.look): topic for topic in unsaid}, []
    for claim in claims:
        if not (topic := topics.get((claim.seat, claim.look))):
            continue
        said = next((each for each in topic.options if each.key == claim.said), None)
        news = said.sentence if said else topic.taken_back
        changed = msg("A correction.") if said and topic.said else None
        log.append((claim.after, sentences(changed, news)))
        topics[claim.seat, claim.look] = structs.replace(
            topic,
            said=said,
            revised=topic.revised or bool(topic.said),
            at=topic.at if topic.look else claim.after,
        )
    return Talk(tuple(topics.values()), tuple(log))


def looks_in(told: Sequence[Event]) -> list[tuple[int, Looking]]:
    """Each look with its index in the events. A look cannot be undone, so the index is stable."""
    return [(at, e.looking) for at, e in enumerate(told) if isinstance(e, events.LookTaken)]


def look_topics(told: Sequence[Event], players: int, options: Options) -> Iterator[Topic]:
    for number, (at, looking) in enumerate(looks_in(told), 1):
        if not (kind := kind_of(looking, options)):
            continue
        name, target = who(looking.looker), who(looking.target)
        of_a_card = looking.what == Secret.MISSION_CARD
        yield Topic(
            looking.looker,
            number,
            looking.target,
            msg("{name}’s mission card", name=target)
            if of_a_card
            else msg("About {name}", name=target),
            tuple(saying(looking, str(key), options) for key in kind.answers(players, options)),
            msg("{name} has said nothing about {target}.", name=name, target=target),
            msg("{name} takes back the claim about {target}.", name=name, target=target),
            at,
            fresh=not any(isinstance(later, events.TeamProposed) for later in told[at:]),
        )


def saying(looking: Looking, key: str, options: Options) -> Saying:
    name, target, title = who(looking.looker), who(looking.target), options.terms[key].title
    if looking.what == Secret.MISSION_CARD:
        played = msg("{name} says {target} played {card}.", name=name, target=target, card=title)
        return Saying(key, title, played, options.is_good(key))
    if key == Side.RESISTANCE:
        loyal = msg("{name} says {target} is loyal.", name=name, target=target)
        return Saying(key, msg("Loyal"), loyal, good=True)
    if key == Side.SPIES:
        spy = msg(
            "{name} says {target} is a spy.",
            avalon="{name} says {target} is evil.",
            name=name,
            target=target,
        )
        return Saying(key, ROLE_TITLES[Side.SPIES], spy, good=False)
    seen = msg("{name} says of {target}: {seen}.", name=name, target=target, seen=title)
    return Saying(key, title, seen)


def character_topics(players: int, options: Options) -> Iterator[Topic]:
    terms = {str(role): options.terms[role] for role in options.characters}
    for seat in range(1, players + 1) if terms else ():
        name = who(seat)
        yield Topic(
            seat,
            None,
            None,
            msg("Claim a character"),
            tuple(
                Saying(
                    role,
                    term.title,
                    msg("{name} claims to be {title}.", name=name, title=term.phrase),
                )
                for role, term in terms.items()
            ),
            msg("{name} claims no character.", name=name),
            msg("{name} no longer claims a character.", name=name),
        )


def said_before(record: Record, options: Options) -> dict[int, list[Message]]:
    """Each claim's sentence, keyed by the index of the event that came next."""
    said: dict[int, list[Message]] = {}
    for at, sentence in talk_in(record.events, record.claims, record.players, options).log:
        said.setdefault(at, []).append(sentence)
    return said


def judged(record: Record, options: Options, roles: Mapping[Seat, Role]) -> list[Judged]:
    """The claims that stood at the end, in the order of play. The record must be unsealed."""
    topics = talk_in(record.events, record.claims, record.players, options).topics
    found = []
    for topic in sorted(topics, key=lambda topic: topic.at):
        if said := topic.said:
            truths = could_be_true(topic, record, options, roles)
            true = None if said.key in truths and len(truths) > 1 else said.key in truths
            found.append(Judged(topic.seat, said.sentence, true, topic.target))
    return found


def could_be_true(
    topic: Topic, record: Record, options: Options, roles: Mapping[Seat, Role]
) -> set[str]:
    """A look is judged by what was shown then, whatever has changed since."""
    held = possible_cards(record, options, roles)
    if not topic.look:
        return held[topic.seat]
    (_, looking), told = looks_in(record.events)[topic.look - 1], record.events
    if isinstance(shown := next(iter(told[topic.at + 1 :]), None), events.Saw):
        return {shown.looks[-1].saw}
    kind, acting = kind_of(looking, options), acting_after(told[: topic.at], options)
    if not (kind and kind.by_hand):
        return {each.key for each in topic.options}
    cards = held[looking.target]
    return {seen for card in cards for seen in kind.by_hand(acting[card], record.players, options)}
