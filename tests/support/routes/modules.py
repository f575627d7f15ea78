"""The expansion modules: every screen that each adds, once."""

from tests.support.routes.resistance import missions_played, seat_ten
from tests.support.routes.steps import SEATS, asked, holding, start
from tests.support.snapshots import steps_shown
from tests.support.tables import answer, board, count_answers, end_pauses

HUNTER = {"hunter": True, "trapper": True, "defector": True, "defectors_meet": True}
AGENTS = ["dummy_agent", "coordinator", "pretender"]
SHOWN_ELSEWHERE = {"ready", "night_fell", "votes_in", "vote_counted"}


def role_of(table, seat):
    secrets = table.snapshot.view(seat)["secrets"]
    return secrets.get("character") or secrets.get("side")


def tour_game(tour, name, move, again=()):
    """Each new kind of moment, on the table page and on a phone that is asked or watching."""
    table, met = tour.table, set(SHOWN_ELSEWHERE)
    while table.snapshot.in_game:
        now, seats = board(table), list(asked(table))
        moment = now["showing"]["event"] if now["showing"] else now["asking"]
        turning = moment == "cards_turned" and len(now["showing"]["cards"]) < now["showing"]["pile"]
        kind = (moment, missions_played(table) >= 3) if moment in again else moment
        if kind not in met and not turning:
            met.add(kind)
            yield from tour.both(f"{name}-{moment}", tour.token(seats[0]) if seats else None)
        if pause := table.snapshot.pause:
            table.presenter.end_pause(pause.id)
        for seat, prompt in asked(table).items() if seats else ():
            first = prompt.options[: prompt.count] if prompt.count else prompt.options[0]
            answer(table, seat, move(seat, prompt) or first)
        count_answers(table)
    yield from tour.both(f"{name}-over")


def tour_ending(tour, name):
    table = tour.table
    while table.snapshot.pause:
        if (step := steps_shown(table.snapshot.unmasking)[-1])["event"] == "secret_told":
            yield tour.tv(f"{name}-{step['topic']}")
        table.presenter.end_pause(table.snapshot.pause.id)
    yield from tour.both(f"{name}-summary")
    yield tour.visit(f"{name}-debrief", f"/history/{table.snapshot.playing.setup.number}")


def hunter_dealt(tour):
    """With Trapper and Defector. The Spy Hunter is wrong early, and right at the end."""
    table = tour.table
    seat_ten(tour)
    table.play.prepare(tour.host, "resistance", HUNTER | {"characters": AGENTS[:2]})
    for fold in ("more", "variants"):
        tour.phone("boxes", tour.host).page.locator(f"[data-key$={fold}] > summary").click()
    yield from tour.both("boxes")
    start(tour, roles="dealt", votes="open", characters=AGENTS, **HUNTER | {"defector": False})
    seat_of = {role_of(table, seat): seat for seat in SEATS}
    chiefs = [seat for seat in SEATS if role_of(table, seat) == "spy_chief"]
    yield from holding(tour, "chiefs-dossier", tour.token(seat_of["spy_hunter"]))

    def move(seat, prompt):
        early = missions_played(table) == 1
        return {
            "team": lambda: sorted(SEATS, key=lambda at: at not in chiefs)[: prompt.count],
            "card": lambda: "chief_fail",
            "trap": lambda: (
                chiefs[0] if early else next(s for s in prompt.options if s not in chiefs)
            ),
            "accuse": lambda: seat_of["dummy_agent" if early else "coordinator"],
        }.get(prompt.name, lambda: None)()

    yield from tour_game(tour, "hunter", move, again=("vote", "card"))
    table.unmasking.unmask(tour.host)
    yield from tour_ending(tour, "hunter")


def defector_from_the_box(tour):
    """With Sergeant, to the last mission, by which time a switch is likely."""
    table = tour.table
    seat_ten(tour)
    start(tour, defector=True, sergeant=True)

    def move(seat, prompt):
        if prompt.name == "switch" and missions_played(table) in (0, 2):
            return prompt.options[1]
        return None

    yield from tour_game(tour, "sergeant", move, again=("team",))
    assert any(board(table)["defections"])
    table.unmasking.unmask(tour.host)
    yield from tour.both("who-defected")
    table.unmasking.mark(tour.host, [7, 8, 9, 10], {"resistance_defector": 1, "spy_defector": 10})
    yield from tour_ending(tour, "defector")


def third_cards_from_the_box(tour):
    """A Rogue wins; a Reverse turns a mission over, in Avalon's words; a Chief owns up."""
    table = tour.table
    seat_ten(tour)

    def third_card(seat, prompt):
        if prompt.name == "accuse_early":
            return "pass"
        return prompt.options[-1] if prompt.name == "card" and seat == 1 else None

    start(tour, characters=["resistance_rogue", "spy_rogue"])
    yield from tour_game(tour, "rogue", third_card)
    table.unmasking.unmask(tour.host)
    table.unmasking.mark(tour.host, [7, 8, 9, 10])
    end_pauses(table)
    yield tour.tv("rogue-summary")
    for name, options, wanted in (
        (
            "reverser",
            {"characters": ["spy_reverser"], "avalon_names": True},
            ("cards_turned", "mission_ended", "over"),
        ),
        ("chief", {"hunter": True, "characters": ["coordinator"]}, ("look", "accuse", "was_chief")),
    ):
        start(tour, **options)
        yield from (s for s in tour_game(tour, name, third_card) if s.name.endswith(wanted))
