"""Games in which there is something to claim."""

from tests.support.tables import answer, board, end_pauses

CALM = {"vote": "approve", "side": "resistance", "card": "success", "accuse_early": "pass"}


def answer_calmly(table, spies=(1, 2)):
    """One answer. The spies go on every mission and sabotage every other, so the game runs long."""
    now = table.snapshot
    prompts = {seat: now.prompt(seat) for seat in range(1, now.playing.setup.players + 1)}
    seat, prompt = next((s, p) for s, p in prompts.items() if p and not p.answered)
    value = CALM.get(prompt.name, prompt.options[-1 if prompt.name == "switch" else 0])
    if prompt.count:
        dealt = {at for at in prompts if now.view(at)["secrets"].get("side") == "spies"}
        value = sorted(prompt.options, key=lambda at: at not in (dealt or spies))[: prompt.count]
    if prompt.name == "side" and seat in spies:
        value = "spies"
    if prompt.name == "card" and board(table)["mission"] % 2 == 0:
        value = "fail"
    answer(table, seat, value)


def play_to(table, reached, spies=(1, 2)):
    """Until that holds with no pause under way, or the game is over."""
    end_pauses(table)
    while table.snapshot.in_game and not reached(table.snapshot):
        answer_calmly(table, spies)
        end_pauses(table)


def looks(now):
    return [topic for topic in now.playing.scene.talk.topics if topic.look]


def after_look(number=1):
    """The next leader is choosing."""
    return lambda now: len(looks(now)) >= number and now.playing.scene.play.asking == "team"


def the_end(now):
    return False


def claim(table, topic, said):
    actor = table.snapshot.evening.player(topic.seat).actor
    table.claims.make(actor, said, topic.look, topic.seat)
