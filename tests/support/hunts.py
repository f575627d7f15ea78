"""A game of Specter Ops on an open field, with figures put where a test wants them."""

from dataclasses import replace

from companion.games.specter_ops import SPECTER_OPS, events, rules
from companion.games.specter_ops.board import Options
from companion.games.specter_ops.board_text import write_board
from companion.games.specter_ops.grid import COLUMNS, ROWS
from companion.games.specter_ops.pieces import Hunter
from companion.games.specter_ops.set_up import lay_out
from companion.games.specter_ops.terrain import Terrain
from companion.match.chance import Chance
from companion.match.referee import Referee, Setup
from companion.script import PASS
from tests.support.moves import moves_due
from tests.support.records import Asked, Record, open_prompts, seen
from tests.support.tables import end_pauses, seat

SITES = {"B6": "1", "D6": "2", "C8": "3", "V30": "4"}
"""C7 is next to the first three."""
ROAD = {f"{column}{row}": "=" for column in "JK" for row in range(15, ROWS + 1)}
SPARE_CARDS = ("adrenal_surge", "stealth_field", "flash_bang", "smoke_grenade", "flash_bang_2")


def field(walls=""):
    marks = ROAD | SITES | dict.fromkeys(walls.split(), "#")
    rows = ("".join(marks.get(f"{x}{y + 1}", ".") for x in COLUMNS) for y in range(ROWS))
    return write_board(Terrain("Field", tuple(rows)))


def placing(at, hunters):
    """The real game, but for where the figures stand as the first round begins."""

    def script(hunt):
        play, reply = rules.play(hunt), None
        while True:
            try:
                request = play.send(reply)
            except StopIteration as end:
                return end.value
            if getattr(request, "event", None) == events.RoundBegan(1):
                hunt.agents[0].start = at
                for hunter in hunt.board.hunters:
                    if space := hunters.get(hunter.name):
                        hunter.at, hunter.inside = space, False
                hunt.show_sight()
            reply = yield request

    def set_up(players, options):
        hunt = lay_out(players, Options(**options))
        return hunt.board, script(hunt)

    return replace(SPECTER_OPS, set_up=set_up)


class Loaded(Chance):
    """Six-sided dice fall as listed, and one that is not listed is a fault."""

    def __init__(self):
        super().__init__(0)
        self.faces = []

    def draw(self, request, turn):
        key = f"{request.name} #{turn} of {request.sides}"
        if request.sides == 6 and key not in self.results:
            self.results[key] = self.faces.pop(0)
        return super().draw(request, turn)


class Chase:
    """Seat 1 is the agent. Hunters are named with their spaces; any others stay in the vehicle."""

    def __init__(
        self, at="N1", character="blue_jay", cards=(), *, players=3, traitor=None, **given
    ):
        places = {name: given.pop(name) for name in list(given) if name in list(Hunter)}
        players = 5 if traitor else players
        options = {"agent": 1, "board": field(given.pop("walls", "")), **given}
        game = placing(at, places) if at != "N1" or any(places.values()) else SPECTER_OPS
        self.chance, self.prompts = Loaded(), []
        self.referee = Referee(Setup.read(game, players, options), self.chance)
        self.witnessed = {viewer: [] for viewer in (None, *range(2, players + 1))}
        hunters = iter(dict.fromkeys([*places, "puppet", "gun", "beast", "prophet"]))
        while self.asking == "hunter":
            self.answer(next(hunters))
        self.answer(character)
        self.answer(list(dict.fromkeys([*cards, *SPARE_CARDS]))[: self.prompt.count])
        if traitor:
            self.answer(traitor)

    @property
    def board(self):
        return self.referee.scene.view()["board"]

    @property
    def agent(self):
        return self.board["agents"][0]

    @property
    def secrets(self):
        return self.referee.scene.view(1)["secrets"]

    @property
    def prompt(self):
        return next(iter(open_prompts(self.referee).values()), None)

    @property
    def asking(self):
        return self.prompt and self.prompt.name

    @property
    def orders(self):
        return [order for prompt in open_prompts(self.referee).values() for order in prompt.options]

    @property
    def record(self):
        return Record(self.referee.setup, dict(self.chance.results), tuple(self.prompts))

    def answer(self, value, seat=None):
        """Returns what the table is told."""
        referee, name = self.referee, self.asking
        seat = seat or next(iter(open_prompts(referee)))
        referee.answer(seat, value)
        self.prompts.append(Asked(name, {seat: value}))
        for viewer, sights in self.witnessed.items():
            for scene in referee.scenes:
                view = [referee.turn, referee.undoable, scene.view(viewer), scene.pause]
                if scene.news or not sights or sights[-1][0] != view:
                    sights.append((view, seen(scene, viewer)))
        news = [event for scene in referee.scenes for event in scene.news]
        cues = events.Asked | events.HuntersUp | events.RoundBegan | events.Unseen
        return [event for event in news if not isinstance(event, cues)]

    def move(self, to=(), dice=(), **answers):
        """An agent's whole turn, with answers by their prompts' names. The rest are passed."""
        self.chance.faces, answers["move"] = list(dice), to
        turn, news = self.referee.turn, []
        while self.referee.turn == turn:
            news += self.answer(answers.pop(self.asking, PASS))
        assert not answers, "some questions were never asked"
        assert not self.chance.faces, "some dice were never rolled"
        return news

    def order(self, order, dice=(), **answers):
        """A hunter's turn, as far as a table die. Their own move is left out of the news."""
        self.chance.faces = list(dice)
        name = order.split(":")[0]
        news = self.answer(
            order, next(h["seat"] for h in self.board["hunters"] if h["name"] == name)
        )
        while self.asking in ("reveal", "get_out", "act", "parry", "watch"):
            news += self.answer(answers.pop(self.asking, PASS))
        assert not answers, "some questions were never asked"
        assert not self.chance.faces, "some dice were never rolled"
        return [event for event in news if not isinstance(event, events.Moved | events.Drove)]

    def rest(self):
        """The hunters who have yet to go stay where they are."""
        news = []
        while self.asking == "hunt":
            hunter = next(hunter for hunter in self.board["hunters"] if not hunter["acted"])
            command = "wait" if hunter["inside"] else f"walk:{hunter['at']}"
            news += self.order(f"{hunter['name']}:{command}")
        return news


def expose_a_decoy(table):
    """Plays a game at a table until the hunters see through a decoy at L2."""
    host, *_ = seat(table, 3)
    table.play.start(host, "specter_ops", {"agent": 1, "board": field()})
    cards = ["holo_decoy", "flash_bang", "smoke_grenade"]
    moves = ["gun", "beast", "blue_jay", cards, "pass", "N2", "pass"]
    moves += ["gun:walk:L16", "north", "beast:wait", "holo_decoy", "L2", "N2"]
    for value in moves:
        actor, prompt = moves_due(table)[0]
        table.play.answer(actor, prompt.id, value)
        end_pauses(table)
