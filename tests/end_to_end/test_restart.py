from tests.support.browser import press, sees, vote
from tests.support.server import eventually


def test_a_kill_in_mid_vote_loses_nothing(serve, devices):
    served = serve()
    served.join("Ann", "Ben", "Cleo", "Dev")
    eva = devices.phone(served, "Eva")
    options = {"roles": "dealt", "votes": "open", "first_leader": 1}
    served.post("/api/games", {"game": "resistance", "options": options}, served.tokens[0])
    press(eva, "I am ready")
    served.play_until("vote")
    served.answer(served.tokens[0], "reject")
    served.answer(served.tokens[1], "approve")
    before = [served.view(token) for token in (None, *served.tokens)]

    served.kill()
    served.start()

    assert [served.view(token) for token in (None, *served.tokens)] == before
    vote(eva, "Approve")
    eventually(lambda: served.board()["answers_in"] == 3)
    served.answer_all(vote="reject")
    assert served.board()["last_vote"] == {"approve": 2, "reject": 3, "approved_by": [2, 5]}
    served.tokens.append(eva.context.cookies()[0]["value"])
    outcome = served.play_until()["outcome"]
    assert outcome == {"winner": "resistance", "reason": "missions"}
    sees(eva, "The Resistance wins")


def test_a_signal_stops_it_cleanly_with_streams_open(serve, devices):
    served = serve("--bench")
    sees(devices.tv(served), "more players needed")
    served.process.terminate()
    assert served.process.wait(timeout=20) == 0
