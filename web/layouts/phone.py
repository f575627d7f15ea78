"""The page of a phone, or of any device that is passed round."""

from functools import lru_cache

from companion.messages import msg
from companion.script import Answering, Facts, Game, Seat, to_facts
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from web.emblems import emblem_of
from web.layouts import (
    Regions,
    awake,
    for_all_screens,
    glossary,
    names_of,
    scene_of,
    script_of,
    sound_offer,
    words_of,
)
from web.layouts.alerts import alerts
from web.layouts.device import Phone
from web.layouts.lobby import between_games, one_device_form, regulars
from web.layouts.menu import menu, undo
from web.regions import Fragment, fragment

PROGRESS = {"answers_in", "waiting_for"}
"""Of the board. Secrets are not drawn again for these."""


def phone_page(now: Snapshot, token: Token | None) -> Regions:
    phone, view, names = Phone(now, token), now.view(now.viewer(token)), names_of(now)
    game, seat = now.game.name, view["seat"]
    eyes_open = now.playing is not None and not now.night
    covered = msg("Shared screen") if phone.shared else msg("Covered") if phone.seats else None
    screen = main(phone, view)
    takers = may_take(phone, screen)
    return {
        "game": fragment("common.plain", text=game),
        # When this changes, the page throws away all that it holds.
        "viewer": fragment("common.plain", text=seat) if seat and now.playing else None,
        "header": fragment(
            "phone.header",
            me=names[seat] if seat else covered,
            emblem=emblem_of(names, seat) if seat else None,
            host=phone.host,
            playing=bool(now.playing),
            at_the_door=bool(now.evening.players) and not (now.in_game or phone.belongs),
            troubled=phone.host and bool(now.machine.troubles),
        ),
        "tracks": fragment("phone.tracks", scene=scene_of(now)) if eyes_open else None,
        "caption": fragment("common.caption", text=now.caption, notice=now.notice),
        "sound": sound_offer(now) if phone.host else None,
        "alerts": alerts(phone),
        "board": board(phone, view) if eyes_open and now.game.has_map else None,
        "main": screen,
        "secrets": secrets(now, view) if view["secrets"] and eyes_open else None,
        "take": take(now, takers, screen.inputs.get("due")),
        "holders": fragment("phone.holders", names=names, seats=takers) if takers else None,
        "history": history(now),
        "rules": rules(now),
        "undo": undo(now) if phone.host else None,
        "menu": menu(now, phone.seats, host=phone.host),
        "together": one_device_form(phone),
        "awake": awake(now, buzz(phone)),
    }


def may_take(phone: Phone, screen: Fragment) -> list[Seat]:
    """The seats of a covered, shared device that have secrets to see, or an answer to give."""
    now = phone.now
    if not (phone.shared and now.in_game and now.is_covered(phone.token)) or now.night:
        return []
    passing = screen.macro == "cover"
    return [seat for seat in phone.seats if now.has_secrets(seat) or (passing and now.prompt(seat))]


def take(now: Snapshot, takers: list[Seat], due: Seat | None) -> Fragment | None:
    """For anyone but the player to whom the device is to be passed."""
    if not set(takers) - {due}:
        return None
    return fragment("phone.take", passing=bool(due), secrets=any(map(now.has_secrets, takers)))


def buzz(phone: Phone) -> str | None:
    """Only for what the whole table knows to be this phone's turn. A shared one is in hand."""
    now = phone.now
    if not now.playing or len(phone.seats) != 1:
        return None
    asked = phone.seats[0] in now.playing.publicly_asked or now.screen_prompt(phone.token)
    return now.playing.step if asked else None


def main(phone: Phone, view: Facts) -> Fragment:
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
    passed = phone.shared and now.in_game and bool(view["seat"])
    if now.paused_by_host:
        return fragment("phone.paused", host=phone.host, passed=passed)
    if now.lesson and phone.belongs:
        return fragment("phone.lesson", host=phone.host, passed=passed)
    return in_game(phone, view, passed) if now.in_game else between_games(phone)


def secrets(now: Snapshot, view: Facts) -> Fragment:
    names, words, board = names_of(now), words_of(now), view["board"]
    return fragment(
        "phone.secrets",
        game=now.game.name,
        secrets=view["secrets"],
        board={key: board[key] for key in now.game.dossier_reads or board.keys() - PROGRESS},
        names=names,
        words=words,
    )


@for_all_screens
def history(now: Snapshot) -> Fragment:
    return fragment(
        "phone.history",
        game=now.game.name,
        events=now.events(),
        evidence=now.evidence,
        names=names_of(now),
        words=words_of(now),
    )


def board(phone: Phone, view: Facts) -> Fragment:
    prompts = [] if phone.now.paused_by_host else prompts_on(phone, view)
    return fragment(
        "phone.board", scene=scene_of(phone.now), secrets=view["secrets"], prompts=prompts
    )


def prompts_on(phone: Phone, view: Facts) -> list[Facts]:
    """Its seat's prompt. A shared device has those of its seats' choices that are made openly."""
    if for_all := phone.now.screen_prompt(phone.token):
        return [vars(for_all)]
    if view["seat"] or not phone.shared:
        return [view["prompt"]] if view["prompt"] else []
    named = view["board"]["waiting_for"]
    prompts = filter(None, (phone.now.prompt(seat) for seat in phone.seats if seat in named))
    return [vars(prompt) for prompt in prompts if not prompt.secret and len(prompt.options) > 1]


def open_votes(phone: Phone) -> Fragment | None:
    """On a shared device, one screen for all its seats. It shows who has voted, but not how."""
    now = phone.now
    prompts = {seat: prompt for seat in phone.seats if (prompt := now.prompt(seat))}
    names, options = {prompt.name for prompt in prompts.values()}, now.effective_setup.options
    if not phone.shared or {now.game.answering(n, options) for n in names} != {Answering.OPENLY}:
        return None
    return fragment(
        "prompt.together",
        prompts={seat: vars(prompt) for seat, prompt in prompts.items()},
        scene=scene_of(now),
    )


def in_game(phone: Phone, view: Facts, passed: bool) -> Fragment:
    now, scene = phone.now, scene_of(phone.now)
    if disguised := now.screen_prompt(phone.token):
        return fragment(
            "prompt.prompt", prompt=vars(disguised), scene=scene, passed=passed, decoy=True
        )
    if not phone.shared and now.is_covered(phone.token):
        return fragment("phone.covered", scene=scene, seat=phone.seats[0])
    if (one_device_form := open_votes(phone)) and not view["seat"]:
        return one_device_form
    if shown := prompts_on(phone, view):
        return fragment(
            "prompt.prompt",
            prompt=shown[0],
            scene=scene,
            passed=passed,
            voter=scene["names"][view["seat"]] if passed else None,
            answering=now.game.answering(shown[0]["name"], now.effective_setup.options),
        )
    if not phone.seats:
        return fragment(
            "door.watching",
            scene=scene,
            evidence=now.evidence if now.draft and now.evidence.get("proposals") else None,
            waiting=phone.waiting,
            regulars=regulars(now),
        )
    if not phone.shared or view["seat"]:
        arguing = now.draft and now.evidence.get("proposals") and not passed
        evidence = now.evidence if arguing else None
        return fragment(
            "phone.watching",
            scene=scene,
            passed=passed,
            evidence=evidence,
        )
    prompts = {seat: prompt for seat in phone.seats if (prompt := now.prompt(seat))}
    unanswered = [seat for seat, prompt in prompts.items() if not prompt.answered]
    # With nothing to hide, one tap says that everyone on the device is ready.
    plain = unanswered and not any(map(now.has_secrets, prompts))
    if plain and len(prompts[unanswered[0]].options) == 1:
        for_all = vars(prompts[unanswered[0]]) | {"id": " ".join(p.id for p in prompts.values())}
        return fragment("prompt.prompt", prompt=for_all, scene=scene, passed=False)
    return fragment("phone.cover", scene=scene, due=next(iter(unanswered), None))


@for_all_screens
def rules(now: Snapshot) -> Fragment:
    setup = now.effective_setup
    return rules_sheet(setup.game, setup.players, tuple(setup.options.items()))


@lru_cache(maxsize=1)
def rules_sheet(game: Game, players: int, options: tuple[tuple[str, object], ...]) -> Fragment:
    return fragment(
        "phone.rules",
        game=game.name,
        board=to_facts(game.set_up(players, dict(options))[0]),
        words=glossary(game, options),
        terms=list(game.rules_text(players, dict(options))),
    )
