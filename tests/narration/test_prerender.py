from itertools import islice

import pytest

from companion.messages import ENGLISH, msg, who
from companion.narration.playback.phrases import marked, phrases_of
from companion.narration.speech.prerender import phrases_ahead, repertoire
from companion.table.preferences import Pace
from companion.table.seating.evening import Player
from tests.support.tables import answer_all, board, play_until, propose


@pytest.mark.parametrize("pace", [Pace.QUICK, Pace.DRAMATIC])
def test_what_is_prerendered_in_the_lobby_covers_a_whole_game(open_room, pace):
    room = open_room(pace).start(7)
    now = room.table.snapshot
    prerendered = list(repertoire(now.effective_setup, now.evening.players, pace, now.language))
    answers = {"ready": "ready", "vote": "approve", "card": "success"}
    while room.listen() is not None and (asking := board(room.table)["asking"]):
        propose(room.table) if asking == "team" else answer_all(room.table, answers[asking])
    assert set(room.ordered) - set(prerendered) == set()
    assert prerendered[0] == room.ordered[0]
    assert len(prerendered) < 200


@pytest.mark.parametrize(
    ("player", "phrase"),
    [
        (Player("Zoë"), "Zoë, you lead."),
        (Player("Siobhán", spoken="Shiv awn"), "Shiv awn, you lead."),
        (Player("Max 🎲"), "Max, you lead."),
        (Player("[[h@'loU]]"), "h 'loU, you lead."),
        (Player("李明"), "Lee Ming, you lead."),
        (Player("!!!"), "Seat one, you lead."),
    ],
)
def test_a_name_is_spoken_as_spelt_or_becomes_its_seat(player, phrase):
    assert phrases_of("{1}, you lead.", [player], ENGLISH) == (phrase,)


def test_spaces_and_hard_words_are_respelt_for_the_voice_but_not_in_names():
    text, players = "{1} saw Oberon at A 12.", [Player("Oberon B 2")]
    assert phrases_of(text, players, ENGLISH) == ("Oberon B 2 saw Oba-ron at Alpha, 12.",)


def test_a_name_that_looks_like_a_mark_stays_a_name():
    assert marked(msg("{a} and {b}.", a=who(1), b="{2}"), ENGLISH) == "{1} and 2."


def test_an_unmasking_is_rendered_ahead_word_for_word(room):
    play_until(room.start(roles="dealt").table)
    room.listen()
    room.ordered.clear()
    room.table.unmasking.unmask(room.host)
    ahead = phrases_ahead(room.table.snapshot)
    room.listen()
    assert list(islice(ahead, len(room.ordered))) == room.ordered != []
