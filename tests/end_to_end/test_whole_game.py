"""The real process, with real pages, the real pad and display code, and a recorded speaker."""

import time

from playwright.sync_api import expect

from companion.narration.audio import pcm
from tests.support.browser import TV, pick, play_card, press, sees, token_of, vote
from tests.support.devtools import emulate_size
from tests.support.display import frame_of, qr_text, shows
from tests.support.pads import HOST, NEXT, NO, YES
from tests.support.server import CODE, eventually
from tests.support.sound import sound_card

PADS = (3, 4, 5)
"""Ann and Ben are in seats 1 and 2, so each pad's number is also its seat's."""

SETTLED = 0.5
"""A press in a question's first moments is taken as meant for the one before."""

LIFTED = 0.15
"""A finger's time off a button, well clear of a switch's bounce."""


class Evening:
    def __init__(self, served, devices):
        self.served = served
        self.tv = devices.tv(served, reduced_motion="reduce")
        emulate_size(self.tv, TV, shrunk=True)
        self.phones = {1: devices.phone(served, "Ann"), 2: devices.phone(served, "Ben")}
        self.frames = []

    def until(self, prompt, showing=None):
        """Watch the display until that prompt is open, or with None until the game is over."""

        def there():
            view = self.served.view()
            if (frame := frame_of(self.served.display())) not in self.frames[-1:]:
                self.frames.append(frame)
            asked = view["board"]["asking"] == prompt if prompt else view["outcome"]
            return asked and showing in (None, frame)

        eventually(there, prompt, seconds=90, every=0.1)

    def press(self, pad, key, done):
        """A press in a prompt's first moments is dropped, so press until it has counted."""
        eventually(lambda: done(self.served.board()) or self.served.tap(pad, key), f"pad {pad}")

    def pads_answer(self, pads, key):
        for count, pad in enumerate(pads, 1):
            self.press(pad, key, lambda b, count=count: b["answers_in"] >= count or not b["asking"])

    def propose(self, team):
        self.until("team")
        leader = self.served.board()["leader"]
        if leader in self.phones:
            names = [player["name"] for player in self.served.view()["players"]]
            pick(self.phones[leader], *(names[seat - 1] for seat in team))
            press(self.phones[leader], "Propose this team")
            return
        time.sleep(SETTLED)
        named = leader
        for seat in sorted(team, key=lambda seat: (seat - leader) % 5):
            for _ in range((seat - named) % 5):
                self.tap(leader, NO)
            self.tap(leader, YES)
            named = seat
        expect(self.tv.locator(".seat.drafted")).to_have_count(len(team))
        self.served.pin(leader, YES, down=True)
        eventually(lambda: self.served.board()["asking"] != "team", "the proposal")
        self.served.pin(leader, YES, down=False)

    def tap(self, pad, key):
        self.served.tap(pad, key)
        time.sleep(LIFTED)

    def vote(self, pads, phones):
        self.until("vote")
        team = self.served.board()["team"]
        *others, last = (self.served.view()["players"][seat - 1]["name"] for seat in team)
        # A vote that is over before the team has been read out drops that line.
        eventually(
            lambda: f"{others[-1]} and {last}" in " ".join(self.served.said()),
            "the team's line",
            90,
        )
        self.pads_answer(PADS, pads)
        eventually(lambda: shows(self.served.display(), "3/5 voted"), "the count")
        for phone in self.phones.values():
            vote(phone, phones)

    def mission(self, team, pads, phones):
        self.until("card")
        on_pads = [seat for seat in team if seat in PADS]
        self.pads_answer(on_pads, pads)
        for seat in set(team) - set(on_pads):
            play_card(self.phones[seat], phones)


def test_phones_and_pads_play_a_narrated_game_to_a_rematch(serve, devices):
    with sound_card() as card:
        served = serve("--bench", "--pace", "quick", "--audio", "auto", env=card.env)
        link = eventually(lambda: qr_text(served.display()), "the QR code")
        assert link == f"http://127.0.0.1:{served.port}/J/{CODE}"
        evening = Evening(served, devices)
        for pad in PADS:
            served.tap(pad, YES)
        sees(evening.tv, "Pad 5")
        # On a busy machine the voice takes a while to start, and the lobby has captions until then.
        eventually(lambda: served.said("Narrator") or served.tap(PADS[-1], YES), "the voice", 90)
        in_the_lobby = served.said("Caption")
        ann = evening.phones[1]
        served.post("/api/games", {"options": {"first_leader": 5}}, token_of(ann))

        eventually(lambda: any("ready" in line for line in served.said()), "the briefing")
        evening.pads_answer(PADS, YES)
        for phone in evening.phones.values():
            press(phone, "I am ready")
        sees(evening.tv, "Night")

        evening.until("team", showing="choosing")
        evening.propose([3, 4])
        evening.until("vote", showing="voting")
        evening.vote(pads=NO, phones="Approve")
        for team in ([1, 3], [1, 2, 4], [4, 5]):
            evening.propose(team)
            evening.vote(pads=YES, phones="Reject")
            evening.mission(team, pads=NO, phones="Success")
        evening.until(None)
        for page in (evening.tv, *evening.phones.values()):
            sees(page, "The spies win")
        eventually(lambda: frame_of(served.display()) == "spies win", "the winner's frame")
        eventually(lambda: "spies win" in " ".join(served.said("Narrator")), "the winner's line")
        assert pcm.seconds(card.heard()) > 30

        spoken = " ".join(served.said("Narrator"))
        assert in_order(
            spoken,
            "Five players: three Resistance, two spies.",
            "Everyone, close your eyes.",
            "open your eyes",
            "Everyone, open your eyes.",
            "Pad 3 and Pad 4",
            "Two in favour. Three against.",
            "Ann and Pad 3",
            "Three in favour. Two against.",
            "The mission is sabotaged.",
            "One Fail card.",
            "the spies win.",
        )
        assert served.said("Caption") == in_the_lobby
        assert in_order(
            " ".join(map(str, evening.frames)),
            *("night", "choosing", "voting", "rejected", "approved", "turning", "failure"),
        )

        eventually(lambda: served.board()["asking"] == "ready" or served.tap(HOST, NEXT))
        sees(ann, "Know your role")


def in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text.split(part, 1)[1]
    return True
