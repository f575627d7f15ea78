"""A phone while a finished game is on the table."""

from companion.messages import Message
from companion.table.state.presentation import SidesAsked
from web.layouts import names_of, scene_of
from web.layouts.device import Phone
from web.regions import Part, part


def ending(phone: Phone, obstacle: Message | None) -> Part:
    """`obstacle` is what keeps the next game from starting."""
    now, playing = phone.now, phone.now.playing
    assert playing
    if playing.sides_asked:
        return sides_asked(phone, playing.sides_asked, obstacle)
    scene, unmasking = scene_of(now), now.unmasking
    if unmasking and not unmasking.over:
        return part("ending.unmasking", scene=scene, host=phone.host, steps=unmasking.shown)
    seated = None if now.evening.names == playing.names else len(now.evening.players)
    common = {"scene": scene, "host": phone.host, "seated": seated, "obstacle": obstacle}
    if not playing.debrief:
        return part("ending.sealed", shows=now.game.debrief.shows, **common)
    timeline = f"/history/{playing.setup.number}?code={now.evening.code}"
    return part("ending.opened", steps=unmasking and unmasking.shown, timeline=timeline, **common)


def sides_asked(phone: Phone, asked: SidesAsked, obstacle: Message | None) -> Part:
    """By the seats of the finished game, which the lobby may since have changed."""
    now, names = phone.now, names_of(phone.now)
    token, answered = phone.token, set(asked.sides)
    own = [seat for seat in names if token and now.players[seat - 1].answers_on(token)]
    proof = asked.unknown.certain.get(own[0]) if len(own) == 1 else None
    return part(
        "ending.sides_asked",
        game=now.game.name,
        names=names,
        sides=asked.unknown.sides,
        heading=asked.unknown.heading,
        own=own,
        answered=answered.intersection(own),
        certain=proof and proof[1].naming(lambda seat: names[seat]),
        others=sorted(set(names) - answered - set(own)) if phone.host else [],
        answers_in=asked.answers_in,
        query=asked.query,
        host=phone.host,
        obstacle=obstacle,
    )
