import sqlite3

import pytest

from companion.games.resistance import RULEBOOK
from companion.games.resistance.claims import judged, said_before
from companion.games.resistance.events import LookTaken, TeamProposed
from companion.script import Refused, WrongMoment
from companion.table.faults import NotAllowed
from companion.table.play.talk import MOST_CLAIMS
from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from companion.table.storage.salvage import salvage
from tests.support.tables import answer, answer_all, board, end_pauses, play_until, seat
from tests.support.talk import after_look, claim, looks, play_to, the_end

SAID = "Seat 5 says Seat 1 is a spy."


def lay(table, players=5, **options):
    tokens = seat(table, players)
    table.play.start(HOST_PAD, options={"first_leader": 1} | options)
    return tokens


def history(table):
    return [str(moment.record) for moment in table.snapshot.playing.scene.history]


def unsealed(table):
    play_to(table, the_end)
    table.unmasking.unmask(HOST_PAD)
    return table.history.look_up(1)[1]


def verdicts(record, roles):
    return [each.true for each in judged(record, RULEBOOK.options(record.options), roles)]


def test_the_whole_chain_is_kept_with_what_each_said_or_did_not(open_table):
    table = open_table(seed=1)
    lay(table, inquisitor=True)
    play_to(table, after_look())
    claim(table, looks(table.snapshot)[0], "spies")
    play_to(table, after_look(3))
    for said in ("spies", "resistance"):
        claim(table, looks(table.snapshot)[2], said)
    before = history(table)
    table = open_table()
    shown = table.snapshot.view()["claims"]
    assert [(c["seat"], c["target"], c["said"], c["revised"]) for c in shown] == [
        (5, 1, "spies", False),
        (1, 2, None, False),
        (2, 3, "resistance", True),
    ]
    assert history(table) == before
    assert before.index(SAID) == before.index("Seat 1 is now the Inquisitor.") + 1
    assert before[-1] == "A correction. Seat 2 says Seat 3 is loyal."
    pages = [str(page.lines[0].text) for page in table.snapshot.stage.past()]
    assert pages[::2] == [
        "Seat 2 says Seat 3 is loyal.",
        "Seat 1 has said nothing about Seat 2.",
        SAID,
        pages[6],
    ]


def test_a_claim_disturbs_no_answer_and_outlasts_an_undo(table):
    tokens = lay(table, characters=["commander"])
    play_until(table, "vote")
    answer(table, 1, "approve")
    before = table.snapshot.view(2)
    table.claims.make(tokens[2], "commander")
    assert table.snapshot.view(2) | {"claims": []} == before
    table.play.undo(HOST_PAD)
    assert board(table)["asking"] == "team"
    assert history(table) == ["Seat 3 claims to be the Commander."]
    record = unsealed(table)
    ((place, said),) = said_before(record, RULEBOOK.options(record.options)).items()
    assert list(map(str, said)) == ["Seat 3 claims to be the Commander."]
    assert place == [type(event) for event in record.events].index(TeamProposed)


def test_only_the_looker_claims_and_only_what_could_be_seen(table):
    tokens = lay(table, inquisitor=True)
    play_to(table, lambda now: now.playing.scene.play.asking == "look")
    with pytest.raises(Refused, match="nothing of that kind"):
        table.claims.make(tokens[4], "spies", 1)
    play_to(table, after_look())
    before = table.snapshot
    for by, said, look in [
        (0, "spies", 1),
        (4, "fail", 1),
        (4, "spies", 2),
        (4, "commander", None),
    ]:
        with pytest.raises(Refused):
            table.claims.make(tokens[by], said, look)
    with pytest.raises(NotAllowed):
        table.claims.make(tokens[0], "spies", 1, seat=5)
    table.claims.make(tokens[4], None, 1)
    assert table.snapshot is before
    for turn in range(MOST_CLAIMS):
        table.claims.make(tokens[4], None if turn % 2 else "spies", 1)
    assert history(table)[-1] == "Seat 5 takes back the claim about Seat 1."
    with pytest.raises(Refused, match="40 claims"):
        table.claims.make(tokens[4], "spies", 1)


def test_no_claim_is_taken_at_night_in_a_pause_or_after_the_result(open_table):
    table = open_table(Pace.QUICK)
    host, *_ = lay(table, characters=["commander"])

    def is_refused():
        with pytest.raises(WrongMoment):
            table.claims.make(host, "commander")

    answer_all(table, "ready")
    assert table.snapshot.night
    is_refused()
    end_pauses(table)
    table.hosting.set_paused(host, True)
    is_refused()
    table.hosting.set_paused(host, False)
    play_to(table, the_end)
    is_refused()


@pytest.mark.parametrize(
    "options",
    [
        {"inquisitor": True, "defector": True},
        {"plots": True},
        {"trapper": True},
        {"sergeant": True},
        {"hunter": True},
    ],
    ids=str,
)
def test_with_dealt_roles_a_claim_is_true_if_it_is_what_the_screen_showed(table, options):
    lay(table, 7, roles="dealt", **options)
    expected = []

    def claim_each_look(now):
        for topic in looks(now)[len(expected) :]:
            saw = now.view(topic.seat)["secrets"]["looks"][-1]["saw"]
            expected.append(truthful := len(expected) % 2 == 0)
            claim(table, topic, next(o.key for o in topic.options if (o.key == saw) == truthful))

    play_to(table, claim_each_look)
    assert len(expected) >= 2
    assert verdicts(unsealed(table), {}) == expected


def test_a_defector_from_the_box_is_judged_by_their_side_at_the_look(open_table):
    for seed in range(20):
        table = open_table(seed=seed)
        table.hosting.new_evening(HOST_PAD)
        lay(table, 7, inquisitor=True, defector=True)
        play_to(table, after_look(2))
        if board(table)["defections"][0]:
            break
    for topic in looks(table.snapshot):
        claim(table, topic, "spies")
    play_to(table, the_end)
    table.unmasking.unmask(HOST_PAD)
    _, record = table.history.look_up(seed + 1)
    assert [e.looking.target for e in record.events if isinstance(e, LookTaken)][:2] == [1, 2]
    sides = dict.fromkeys(range(1, 8), "resistance") | dict.fromkeys((1, 2, 3), "spies")
    assert verdicts(record, {}) == [None, None]
    assert verdicts(record, sides) == [True, None]
    assert verdicts(record, sides | {1: "spy_defector"}) == [True, True]
    assert verdicts(record, sides | {2: "spy_defector"}) == [True, False]


def test_a_character_from_the_box_is_judged_as_far_as_the_marks_go(table):
    tokens = lay(table, characters=["commander"])
    for token in tokens[1:]:
        table.claims.make(token, "commander")
    table.claims.make(tokens[4], None)
    record = unsealed(table)
    sides = {1: "spies", 2: "spies", 3: "resistance", 4: "resistance", 5: "resistance"}
    assert verdicts(record, sides) == [False, None, None]
    assert verdicts(record, sides | {3: "commander"}) == [False, True, False]


def test_an_investigation_by_hand_allows_for_the_dummy_agents_pose(table):
    lay(table, 6, hunter=True, characters=["dummy_agent"])
    play_to(table, after_look())
    (topic,) = looks(table.snapshot)
    claim(table, topic, "chief")
    record = unsealed(table)
    cards = "spy_chief", "spy_hunter", "dummy_agent"
    assert [verdicts(record, {topic.target: card}) for card in cards] == [[True], [False], [None]]


def test_marks_are_taken_until_the_result_is_told_and_again_after_an_undo(open_table):
    table = open_table(Pace.DRAMATIC)
    tokens = lay(table)
    play_to(table, lambda now: now.view()["board"]["mission"] == 5)
    play_until(table, "card")
    answer_all(table, "success")
    assert table.snapshot.playing.upcoming[-1].outcome
    table.suspects.mark(tokens[2], [1, 3, 4])
    end_pauses(table)
    with pytest.raises(WrongMoment):
        table.suspects.mark(tokens[2], [1, 2])
    assert table.history.look_up(1)[1].suspects == {}
    table.play.undo(HOST_PAD)
    table.suspects.mark(tokens[3], [2])
    table.suspects.mark(tokens[4], [2])
    table.suspects.mark(tokens[4], [])
    assert unsealed(open_table()).suspects == {3: {1, 4}, 4: {2}}


def test_a_seat_is_handed_on_with_its_claims_and_the_newcomers_own_marks(table):
    tokens = lay(table, characters=["commander"])
    table.claims.make(tokens[1], "commander")
    table.suspects.mark(tokens[1], [5])
    _, late = table.latecomers.join_or_wait("Zoe")
    table.suspects.mark(late, [2, 3])
    table.latecomers.hand_seat(HOST_PAD, "Ben", "Zoe")
    assert table.suspects.marked(late) == [3]
    table.claims.make(late, None)
    assert history(table)[-1] == "Seat 2 no longer claims a character."


def test_a_seats_own_votes_are_those_that_were_counted(table):
    lay(table)
    play_until(table, "vote")
    answer_all(table, "reject")
    table.play.undo(HOST_PAD)
    answer(table, 2, "reject")
    answer_all(table, "approve")
    play_to(table, the_end)
    entry, _ = table.history.look_up(1)
    with table._writer.change() as (_, change):
        assert change.journal.archive.own_votes(entry)[2] == (False, True, True, True, True)


def test_both_survive_a_salvage_and_go_with_their_game(table, open_table, tmp_path):
    def rows(path):
        sql = sqlite3.connect(path)
        found = [sql.execute(f"SELECT * FROM {each}").fetchall() for each in ("claims", "suspects")]
        sql.close()
        return found

    tokens = lay(table, characters=["commander"])
    table.claims.make(tokens[1], "commander")
    table.suspects.mark(tokens[1], [5])
    play_to(table, the_end)
    table.close()
    (journal,) = (tmp_path / "data").glob("*.sqlite3")
    stored = rows(journal)
    assert stored == [[(1, 1, 2, None, "commander", 1)], [(1, 2, "", 5)]]
    damaged = tmp_path / "damaged"
    damaged.write_bytes(bytes(4096) + journal.read_bytes()[4096:])
    salvage(damaged, tmp_path / "draft")
    assert rows(tmp_path / "draft") == stored
    open_table().history.delete(HOST_PAD, 1)
    assert rows(journal) == [[], []]
