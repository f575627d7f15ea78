"""The page of a phone, or of any device that is passed round."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.messages import Message, msg
from companion.script import Facts, Game, Refused, Seat, to_facts
from companion.table.state.evening import Token
from companion.table.state.snapshot import Snapshot
from web.layouts import (
    Regions,
    for_all_screens,
    glossary,
    names_of,
    scene_of,
    script_of,
    sound_offer,
    words_of,
)
from web.layouts.menu import menu, undo
from web.regions import Part, part


@dataclass(frozen=True)
class Phone:
    now: Snapshot
    token: Token | None

    @cached_property
    def seats(self) -> list[Seat]:
        return self.now.evening.seats_of(self.token) if self.token else []

    @property
    def host(self) -> bool:
        return self.token is not None and self.now.evening.is_host(self.token)

    @property
    def shared(self) -> bool:
        return len(self.seats) > 1


def phone_page(now: Snapshot, token: Token | None) -> Regions:
    phone, view, names = Phone(now, token), now.view(now.viewer(token)), names_of(now)
    game, seat, words = now.game.name, view["seat"], words_of(now)
    awake = now.playing is not None and not now.night
    me = names[seat] if seat else msg("Shared screen") if phone.shared else None
    return {
        "game": part("common.plain", text=game),
        "header": part(
            "phone.header",
            me=me,
            host=phone.host,
            playing=bool(now.playing),
            troubled=phone.host and bool(now.troubles),
        ),
        "tracks": part("phone.tracks", scene=scene_of(now)) if awake else None,
        "caption": part("common.caption", text=now.caption, notice=now.notice),
        "sound": sound_offer(now) if phone.host else None,
        "alerts": alerts(phone),
        "board": board(phone, view) if awake and now.game.has_map else None,
        "main": main(phone, view),
        "secrets": (
            part("phone.secrets", game=game, secrets=view["secrets"], names=names, words=words)
            if view["secrets"] and awake
            else None
        ),
        "history": part("phone.history", game=game, events=now.events(), names=names, words=words),
        "rules": rules(now),
        "undo": undo(now) if phone.host else None,
        "menu": menu(now, phone.seats, host=phone.host),
        "together": None if now.in_game or phone.seats else together(phone),
    }


def main(phone: Phone, view: Facts) -> Part:
    now = phone.now
    if now.night:
        # With no game there may be no host: whoever asked for the night runs it.
        runs_it = phone.host or not now.in_game
        script = script_of(now) if runs_it else ()
        return part("phone.night", runs_it=runs_it, in_game=now.in_game, script=script)
    if now.paused_by_host:
        return part("phone.paused", host=phone.host)
    if now.in_game:
        return in_game(phone, view)
    if not (phone.seats or phone.host):
        return part(
            "lobby.join", code=now.evening.code, seated=len(now.evening.players), game=now.game
        )
    if now.playing:
        return part(
            "phone.over",
            scene=scene_of(now),
            host=phone.host,
            number=now.playing.setup.number,
            shows=now.game.debrief.shows,
            opened=bool(now.playing.debrief),
            code=now.evening.code,
        )
    if now.roll_call is not None:
        return part(
            "lobby.roll_call",
            names=names_of(now),
            called=now.roll_call,
            own=phone.seats,
            host=phone.host,
        )
    return part(
        "lobby.seated",
        names=names_of(now),
        own=phone.seats,
        host=phone.host,
        host_name=host_name(now),
        game=now.game,
        options=now.effective_setup.options,
        obstacle=obstacle_to_start(now),
        advice=list(now.game.advice(now.effective_setup.players, now.effective_setup.options)),
        code=now.evening.code,
        reciting=now.pause is not None,
    )


def board(phone: Phone, view: Facts) -> Part:
    prompts = [] if phone.now.paused_by_host else prompts_on(phone, view)
    return part("phone.board", scene=scene_of(phone.now), secrets=view["secrets"], prompts=prompts)


def prompts_on(phone: Phone, view: Facts) -> list[Facts]:
    """Its seat's prompt. A covered device has those of its seats' choices that are made openly."""
    if view["seat"]:
        return [view["prompt"]] if view["prompt"] else []
    named = view["board"]["waiting_for"]
    prompts = filter(None, (phone.now.prompt(seat) for seat in phone.seats if seat in named))
    return [vars(prompt) for prompt in prompts if not prompt.secret and len(prompt.options) > 1]


def in_game(phone: Phone, view: Facts) -> Part:
    now, scene = phone.now, scene_of(phone.now)
    passed = phone.shared and bool(view["seat"])
    if shown := prompts_on(phone, view):
        # Whoever chooses in the open may want to look at their secrets first.
        asked = [] if view["seat"] else filter(now.prompt, phone.seats)
        lookers = [seat for seat in asked if now.has_secrets(seat)]
        return part("prompt.prompt", prompt=shown[0], scene=scene, passed=passed, lookers=lookers)
    if not phone.shared or view["seat"]:
        return part("phone.watching", scene=scene, seated=bool(phone.seats), passed=passed)
    prompts = {seat: prompt for seat in phone.seats if (prompt := now.prompt(seat))}
    unanswered = [seat for seat, prompt in prompts.items() if not prompt.answered]
    # With nothing to hide, one tap says that everyone on the device is ready.
    plain = unanswered and not any(map(now.has_secrets, prompts))
    if plain and len(prompts[unanswered[0]].options) == 1:
        for_all = vars(prompts[unanswered[0]]) | {"id": " ".join(p.id for p in prompts.values())}
        return part("prompt.prompt", prompt=for_all, scene=scene, passed=False)
    return part(
        "phone.cover",
        scene=scene,
        due=unanswered,
        others=[
            s for s in phone.seats if s not in unanswered and (now.has_secrets(s) or s in prompts)
        ],
    )


def alerts(phone: Phone) -> Part:
    now, claims = phone.now, phone.now.open_claims
    return part(
        "phone.alerts",
        restored=now.restored and ("game" if now.in_game else "seats"),
        may_object=(
            now.takeover is not None
            and now.takeover.token != phone.token
            and (phone.host or bool(phone.seats))
        ),
        asked=[(claim.number, claim.name) for claim in claims if phone.host],
        asking=[(claim.number, claim.name) for claim in claims if claim.token == phone.token],
    )


def together(phone: Phone) -> Part:
    now, starts = phone.now, phone.host or phone.now.evening.host is None
    return part("lobby.together", game=now.game, options=now.effective_setup.options, starts=starts)


def host_name(now: Snapshot) -> str | None:
    seats = now.evening.seats_of(now.evening.host) if now.evening.host else []
    return now.evening.player(seats[0]).name if seats else None


def obstacle_to_start(now: Snapshot) -> Message | None:
    try:
        now.setup_for(now.game)
    except Refused as refusal:
        return refusal.message
    return None


@for_all_screens
def rules(now: Snapshot) -> Part:
    setup = now.effective_setup
    return rules_sheet(setup.game, setup.players, tuple(setup.options.items()))


@lru_cache(maxsize=1)
def rules_sheet(game: Game, players: int, options: tuple[tuple[str, object], ...]) -> Part:
    return part(
        "phone.rules",
        game=game.name,
        board=to_facts(game.set_up(players, dict(options))[0]),
        words=glossary(game, options),
        terms=list(game.rules_text(players, dict(options))),
    )
