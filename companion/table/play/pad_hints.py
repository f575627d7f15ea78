"""What a player on a pad must be told to answer. It goes by the public board and draft alone."""

from typing import NamedTuple

from companion.games import GAMES
from companion.messages import Message, Seat, Value, listed, msg, plural, sentences, verbatim, who
from companion.moments.talk import Topic
from companion.script import Game, Json
from companion.script.debrief import Marking
from companion.table.play.playing import Draft
from companion.table.snapshot import Snapshot


class Hint(NamedTuple):
    key: str | None
    """A hint with a key is given once in an evening."""
    text: Message


REMATCH = Hint(
    "rematch",
    msg("On the host pad, press back to unmask. For another game, press next."),
)
MARKING = Hint("marking", msg("On the host pad, press back to mark the spies."))
SUSPECTS = msg("To name your suspects first, hold next.")


def marking_wanted(now: Snapshot) -> Marking | None:
    """For the finished game on the table, while its sides are unknown."""
    marking = now.past.last_marking
    return marking if now.playing and not now.in_game and marking and marking.wanted else None


def opening_hint(now: Snapshot) -> Hint | None:
    """What to press, said after the question that has just been put or after the result."""
    hint = hint_for(now) if pad_is_asked(now) else None
    hint = None if hint is None or hint.key in now.hints_given else hint
    if offers := claims_on_offer(now):
        return Hint(hint and hint.key, sentences(claim_hint(offers[0]), hint and hint.text))
    if hint and seats_in_the_round(now):
        return Hint(hint.key, sentences(hint.text, SUSPECTS))
    return hint


def claims_on_offer(now: Snapshot) -> list[Topic]:
    """To pads that have just had a look, once the table is arguing and no secret press is due."""
    playing = now.playing
    if not (playing and now.draft and playing.choices.argued and now.takes_claims) or now.pause:
        return []
    return [topic for topic in playing.scene.talk.offers if now.evening.player(topic.seat).pad]


def claim_hint(topic: Topic) -> Message:
    name, subject = who(topic.seat), msg("{title}.", title=topic.title)
    if len(topic.options) != 2:
        return sentences(msg("{name}, to say what you saw, hold yes.", name=name), subject)
    yes, no = (each.label for each in topic.options)
    how = msg("Hold yes for {first}, or no for {second}.", first=yes, second=no)
    return sentences(msg("{name}, you may say what you saw.", name=name), subject, how)


def seats_in_the_round(now: Snapshot) -> list[Seat]:
    """Of suspects, after the result and before the roles: pads with no screen of their own."""
    playing, evening = now.playing, now.evening
    if not (playing and now.game.has_suspects) or now.in_game or now.past.last_unsealed:
        return []
    marked = now.past.last_marking and now.past.last_marking.known_spies
    players = () if evening.reseated or marked else evening.players[: playing.setup.players]
    return [
        seat
        for seat, player in enumerate(players, 1)
        if player.pad and not (player.token and evening.seats_of(player.token) == [seat])
    ]


def pad_is_asked(now: Snapshot) -> bool:
    """Whether the game waits for a seat that has a pad, or has ended at a table with one."""
    if not now.playing:
        return False
    if not now.in_game:
        return any(player.pad for player in now.evening.players)
    return any(now.evening.player(seat).pad for seat in now.playing.publicly_asked)


def hint_for(now: Snapshot) -> Hint | None:
    if not now.playing or not now.in_game:
        return MARKING if marking_wanted(now) else REMATCH
    if buttons := now.playing.choices.buttons:
        # A window is rare and soon over, so it is explained every time.
        key = None if now.playing.scene.play.window else str(buttons.spoken)
        return None if now.glimpsing else Hint(key, buttons.spoken)
    option = named_option(now)
    if option is None:
        return Hint("screen", msg("Answer this one on your screen."))
    if not now.draft:
        return Hint(None, msg("{option}? Press yes.", option=option))
    if now.draft.wanted > 1:
        how = msg("{option}? Yes picks, and no names the next.", option=option)
        return Hint("several", sentences(how, msg("When you have them all, hold yes.")))
    if now.draft.prompt.of_seats:
        how = msg(
            "{option}? Yes picks, and holding yes confirms. No names the next.", option=option
        )
        return Hint(None, how)
    return Hint(None, msg("{option}? Yes takes it. No names the next.", option=option))


def named_option(now: Snapshot) -> Message | None:
    """In a public choice, the option under the cursor, or the only one that there is."""
    if now.draft:
        return verbatim(spoken(now, now.draft.cursor, now.draft.prompt.of_seats))
    playing = now.playing
    if not playing or playing.progress.answers_due != 1 or playing.choices.buttons:
        return None
    prompt = now.prompt(next(iter(playing.progress.waiting_for), None))
    if not prompt or prompt.secret or len(prompt.options) != 1:
        return None
    return verbatim(spoken(now, prompt.options[0], prompt.of_seats))


def seating_hint(now: Snapshot) -> Message | None:
    """What to press, said after a pad sits down. It stops after the evening's first game."""
    players = now.evening.players
    if now.hints_given:
        return None
    if len(players) >= now.next_game.players[0]:
        return msg("When everyone is in, press next on the host pad.")
    if sum(bool(player.pad) for player in players) == 1:
        return msg("Everyone else, press yes to sit.")
    return None


def games_that_fit(now: Snapshot) -> list[Game]:
    """For a group that is too small for the next game."""
    players = now.rotation.evening.players
    if now.in_game or len(players) >= now.next_game.players[0]:
        return []
    people = len(now.rotation.evening.people)
    return [game for game in GAMES.values() if people in game.players]


def small_group_hint(now: Snapshot) -> Message | None:
    if not (games := games_that_fit(now)):
        return None
    return msg(
        "On phones, a group this size can play {games}, or add stand-ins.",
        games=listed((game.title for game in games), "comma"),
    )


def choosing_hint(now: Snapshot, draft: Draft) -> Message | None:
    """What to press, said after a chooser adds or drops a seat."""
    if (extra := len(draft.chosen) - draft.wanted) > 0:
        return plural("That is {count:words} too many.", "That is {count:words} too many.", extra)
    if draft.complete and draft.prompt.of_seats and now.evening.player(draft.chooser).pad:
        return msg("{name}, hold yes to confirm.", name=who(draft.chooser))
    return None


def spoken(now: Snapshot, option: Json, is_seat: bool) -> Value:
    """Numbers and spaces on a map have no title. An order, "gun:walk:K15", is read in parts."""
    if is_seat and isinstance(option, int):
        return who(option)
    terms = now.effective_setup.words
    titles = {**now.game.option_titles, **{key: term.title for key, term in terms.items()}}
    return listed((titles.get(part, part) for part in str(option).split(":")), "comma")
