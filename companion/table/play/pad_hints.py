"""What a player on a pad must be told to answer. It goes by the public board and draft alone."""

from typing import NamedTuple

from companion.messages import Message, Value, listed, msg, plural, sentences, verbatim
from companion.script import Facts, Json, who
from companion.script.debrief import Marking
from companion.table.play.draft import Draft
from companion.table.snapshot import Snapshot


class Hint(NamedTuple):
    key: str | None
    """A hint with a key is given once in an evening."""
    text: Message


class Buttons(NamedTuple):
    """What Yes and No mean at a prompt that they answer outright."""

    shown: Message
    spoken: Message


I_AM = Buttons(
    msg("Yes: I am  No: I am not"), msg("On a pad, press yes if you are, or no if you are not.")
)
ONE_PRESS = {
    "ready": Buttons(msg("Then press Yes"), msg("On a pad, yes means ready.")),
    "look": Buttons(msg("Then press Yes"), msg("On a pad, press yes.")),
    "side": Buttons(
        msg("Yes: Resistance  No: spy"),
        msg("On a pad, press yes for the Resistance, or no for the spies."),
    ),
    "vote": Buttons(
        msg("Yes: approve  No: reject"), msg("On a pad, press yes to approve, or no to reject.")
    ),
    "card": Buttons(
        msg("Yes: success  No: fail"), msg("On a pad, press yes for success, or no for fail.")
    ),
    "was_commander": I_AM,
    "was_chief": I_AM,
    "pose": Buttons(
        msg("Yes: truth  No: Chief"),
        msg("On a pad, press yes for the truth, or no to pose as a Chief."),
    ),
    "accuse_early": Buttons(
        msg("Yes: accuse  No: pass"), msg("On a pad, press yes to accuse, or no to pass.")
    ),
    "challenge": Buttons(
        msg("Yes: believe  No: liar"), msg("On a pad, press yes to believe it, or no to call it.")
    ),
    "block": Buttons(
        msg("Yes: block  No: allow"), msg("On a pad, press yes to block, or no to allow it.")
    ),
    "swap": Buttons(
        msg("Yes: keep  No: swap"), msg("On a pad, press yes to keep your old one, or no to swap.")
    ),
}
PLAY_OR_PASS = Buttons(msg("Yes: play it  No: pass"), msg("Press yes to play it, or no to pass."))
REMATCH = Hint(
    "rematch",
    msg("On the host pad, press back to unmask. For another game, press next."),
)
MARKING = Hint("marking", msg("On the host pad, press back to mark the spies."))


def marking_wanted(now: Snapshot) -> Marking | None:
    """For the finished game on the table, while its sides are unknown."""
    marking = now.past.last_marking
    return marking if now.playing and not now.in_game and marking and marking.wanted else None


def opening_hint(now: Snapshot) -> Hint | None:
    """To follow the question that has just been put, or the result."""
    hint = hint_for(now) if pad_is_asked(now) else None
    return None if hint is None or hint.key in now.hints_given else hint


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
    board = now.playing.scene.board
    if buttons := buttons_for(now):
        said = None if now.glimpsing else buttons.spoken
        # A window is rare and soon over, so it is explained every time.
        key = None if board["window"] else third_card(board) or board["asking"]
        return Hint(key, said) if said else None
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


def buttons_for(now: Snapshot) -> Buttons | None:
    """None for a choice that is gone through an option at a time."""
    board = now.view()["board"]
    if card := third_card(board):
        title = now.game.glossary(now.effective_setup.options)[card].title
        return Buttons(
            msg("Yes Yes: success  No No: fail  Yes No: {card}", card=title),
            msg(
                "On a pad, every card is two presses. Yes twice for success, no twice for fail,"
                " or one of each for {card}.",
                card=title,
            ),
        )
    return ONE_PRESS.get(board["asking"], PLAY_OR_PASS if board["window"] else None)


def third_card(board: Facts) -> str | None:
    """While mission cards are asked for, and there are three to choose from."""
    return next(iter(board["mission_cards"][2:]), None) if board["asking"] == "card" else None


def named_option(now: Snapshot) -> Message | None:
    """In a public choice, the option under the cursor, or the only one that there is."""
    if now.draft:
        return verbatim(spoken(now, now.draft.cursor, now.draft.prompt.of_seats))
    board = now.view()["board"]
    if not board or board["answers_due"] != 1 or board["asking"] in ONE_PRESS:
        return None
    prompt = now.prompt(next(iter(board["waiting_for"]), None))
    if not prompt or prompt.secret or len(prompt.options) != 1:
        return None
    return verbatim(spoken(now, prompt.options[0], prompt.of_seats))


def seating_hint(now: Snapshot) -> Message | None:
    """To follow a pad's sitting down, until the evening's first game."""
    players = now.evening.players
    if now.hints_given:
        return None
    if len(players) >= now.next_game.players[0]:
        return msg("When everyone is in, press next on the host pad.")
    if sum(bool(player.pad) for player in players) == 1:
        return msg("Everyone else, press yes to sit.")
    return None


def choosing_hint(now: Snapshot, draft: Draft) -> Message | None:
    """To follow a change to a choice of seats."""
    if (extra := len(draft.chosen) - draft.wanted) > 0:
        return plural("That is {count:words} too many.", "That is {count:words} too many.", extra)
    if draft.complete and draft.prompt.of_seats and now.evening.player(draft.chooser).pad:
        return msg("{name}, hold yes to confirm.", name=who(draft.chooser))
    return None


def spoken(now: Snapshot, option: Json, is_seat: bool) -> Value:
    """Numbers and spaces on a map have no title. An order, "gun:walk:K15", is read in parts."""
    if is_seat and isinstance(option, int):
        return who(option)
    terms = now.game.glossary(now.effective_setup.options)
    titles = {**now.game.option_titles, **{key: term.title for key, term in terms.items()}}
    return listed((titles.get(part, part) for part in str(option).split(":")), "comma")
