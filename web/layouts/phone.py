"""The page of a phone, or of any device that is passed round."""

from msgspec import structs

from companion.match.referee import Setup
from companion.match.scene import Prompt
from companion.messages import Seat, msg
from companion.moments.questions import Answering
from companion.moments.stage import Private
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from web.emblems import Names, emblem_of
from web.layouts import (
    Phone,
    PublicScene,
    Regions,
    awake,
    for_all_screens,
    names_of,
    progress,
    scene_of,
    script_of,
    sound_offer,
    still_scene,
)
from web.layouts.alerts import alerts
from web.layouts.lobby import between_games, one_device_form, regulars
from web.layouts.menu import menu, undo
from web.layouts.rotation import turns
from web.layouts.talk import talk_regions
from web.regions import Fragment, fragment


def phone_page(now: Snapshot, token: Token | None) -> Regions:
    phone, names = Phone(now, token), names_of(now)
    seat, eyes_open = phone.viewer, now.playing is not None and not now.night
    covered = msg("Shared screen") if phone.shared else msg("Covered") if phone.seats else None
    me = names[seat] if seat else covered
    emblem = emblem_of(names, seat) if seat else None
    if phone.people and not phone.seats:
        me, emblem = phone.people[0], emblem_of(Names(phone.people, now.evening), 1)
    screen, private = main(phone), now.private(seat)
    takers = may_take(phone, screen)
    shared = for_every_phone(now) | talk_regions(phone, screen)
    return shared | {
        # When this changes, the page throws away all that it holds.
        "viewer": fragment("common.plain", text=seat) if seat and now.playing else None,
        "header": fragment(
            "phone.header",
            me=me,
            emblem=emblem,
            host=phone.host,
            playing=bool(now.playing),
            at_the_door=bool(now.evening.players) and not (now.in_game or phone.belongs),
            troubled=phone.host and bool(now.machine.troubles),
        ),
        "sound": sound_offer(now) if phone.host else None,
        "alerts": alerts(phone),
        "board": board(phone, private) if eyes_open and now.game.has_map else None,
        "main": screen,
        "progress": progress(now)(own=screen.template == "parts/prompt.html"),
        "secrets": secrets(now, private) if private and private.peek and eyes_open else None,
        "take": take(now, takers, screen.inputs.get("due")),
        "holders": fragment("phone.holders", names=names, seats=takers) if takers else None,
        "undo": undo(now) if phone.host else None,
        "menu": menu(now, phone.people, host=phone.host),
        "together": one_device_form(phone),
        "awake": awake(now, buzz(phone)),
    }


@for_all_screens
def for_every_phone(now: Snapshot) -> Regions:
    scene = still_scene(now) if now.playing else None
    in_play = now.in_game and not (now.night or now.lesson)
    return {
        "game": fragment("common.plain", text=now.game.name),
        "tracks": fragment("phone.tracks", scene=scene) if scene and not now.night else None,
        "caption": fragment(
            "common.caption", text=now.caption, notice=now.notice, reason=now.reason
        ),
        "evidence": fragment("phone.evidence", scene=scene) if scene and in_play else None,
        "portraits": portraits(now.effective_setup),
        "recent": fragment("phone.recent", scene=scene) if scene else None,
        "history": fragment("phone.history", scene=scene) if scene else None,
        "rules": rules(now.effective_setup),
    }


@for_all_screens
def rules(setup: Setup) -> Fragment:
    return fragment("phone.rules", rules=setup.game.rules(setup.players, setup.options))


@for_all_screens
def portraits(setup: Setup) -> Fragment | None:
    """The portrait of every role in play, so that holding a card makes no telling request."""
    drawings = dict.fromkeys(term.portrait for term in setup.words.values() if term.portrait)
    return fragment("phone.portraits", drawings=list(drawings)) if drawings else None


def may_take(phone: Phone, screen: Fragment) -> list[Seat]:
    """The seats of a covered, shared device that have secrets to see, or an answer to give."""
    now = phone.now
    if not (phone.shared and now.in_game and now.is_covered(phone.token)) or now.night:
        return []
    passing = screen.macro == "cover"
    return [seat for seat in phone.seats if now.has_secrets(seat) or (passing and now.prompt(seat))]


def take(now: Snapshot, takers: list[Seat], due: Seat | None) -> Fragment | None:
    """Lets a player take a shared device when it is not their turn to be passed it."""
    if not set(takers) - {due}:
        return None
    return fragment("phone.take", passing=bool(due), secrets=any(map(now.has_secrets, takers)))


def buzz(phone: Phone) -> str | None:
    """A value that changes when the whole table knows that this phone is asked.

    A shared device never buzzes, since someone is already holding it.
    """
    now = phone.now
    if not now.playing or len(phone.seats) != 1:
        return None
    asked = phone.seats[0] in (
        *now.playing.publicly_asked,
        *now.playing.awaited,
    ) or now.screen_prompt(phone.token)
    return now.playing.step if asked else None


def main(phone: Phone) -> Fragment:
    now = phone.now
    if now.night:
        # With nobody seated there is no host: whoever asked for the night runs it.
        runs_it = phone.host or not now.evening.players
        return fragment(
            "phone.night",
            runs_it=runs_it,
            belongs=phone.belongs,
            in_game=now.in_game,
            script=script_of(now),
        )
    passed = phone.shared and now.in_game and bool(phone.viewer)
    if now.paused_by_host:
        return fragment("phone.paused", host=phone.host, passed=passed)
    if now.lesson and phone.belongs:
        return fragment("phone.lesson", host=phone.host, passed=passed)
    return in_game(phone, passed) if now.in_game else between_games(phone)


def secrets(now: Snapshot, private: Private) -> Fragment:
    return fragment("phone.secrets", game=now.game.name, private=private, names=names_of(now))


def board(phone: Phone, private: Private | None) -> Fragment:
    prompts = [] if phone.now.paused_by_host else prompts_on(phone)
    return fragment("phone.board", scene=scene_of(phone.now), private=private, prompts=prompts)


def prompts_on(phone: Phone) -> list[Prompt]:
    """Its seat's prompt. A shared device has those of its seats' choices that are made openly."""
    now = phone.now
    if for_all := now.screen_prompt(phone.token):
        return [for_all]
    if phone.viewer or not phone.shared or not now.playing:
        return list(filter(None, [now.prompt(phone.viewer)]))
    named = now.playing.progress.waiting_for
    prompts = filter(None, (now.prompt(seat) for seat in phone.seats if seat in named))
    timed = now.playing.choices.seconds
    return [each for each in prompts if not each.secret and (timed or len(each.options) > 1)]


def question(
    scene: PublicScene, prompt: Prompt, private: Private | None = None, **inputs: object
) -> Fragment:
    """Seats with nothing private in their question share one drawing of it."""
    moment = (private and private.question) or scene.moment
    own = private if private and private.pieces else None
    return fragment(
        "prompt.prompt", prompt=prompt, scene=scene, moment=moment, private=own, **inputs
    )


def in_game(phone: Phone, passed: bool) -> Fragment:
    now, scene, seat = phone.now, scene_of(phone.now), phone.viewer
    if disguised := now.screen_prompt(phone.token):
        return question(scene, disguised, passed=passed, decoy=True)
    if not phone.shared and now.is_covered(phone.token):
        return fragment("phone.covered", scene=scene, seat=phone.seats[0])
    between_hands = phone.shared and not seat
    prompts = {each: p for each in phone.seats if between_hands and (p := now.prompt(each))}
    if prompts and scene.moment.choices.answering is Answering.OPENLY:
        # One screen for all its seats. It shows who has voted, but not how.
        return fragment("prompt.together", prompts=prompts, scene=scene)
    if shown := prompts_on(phone):
        voter = scene.names[seat] if seat and passed else None
        return question(scene, shown[0], now.private(seat), passed=passed, voter=voter)
    if not phone.seats:
        own = next(iter(phone.people), None)
        return fragment(
            "door.watching", scene=scene, own=own, turns=turns(now), regulars=regulars(now)
        )
    if not between_hands:
        return fragment("phone.watching", scene=scene, passed=passed)
    unanswered = [each for each, prompt in prompts.items() if not prompt.answered]
    # With nothing to hide, one tap says that everyone on the device is ready.
    plain = unanswered and not any(map(now.has_secrets, prompts))
    if plain and len(prompts[unanswered[0]].options) == 1:
        ids = " ".join(prompt.id for prompt in prompts.values())
        return question(scene, structs.replace(prompts[unanswered[0]], id=ids))
    return fragment("phone.cover", scene=scene, due=next(iter(unanswered), None))
