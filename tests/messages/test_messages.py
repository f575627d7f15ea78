import ast
import pickle
from string import Formatter

import pytest

from companion import Refused
from companion.messages import ENGLISH, listed, msg, msg_in, plural, sentences, verbatim, who
from tests.support.catalogue import ROOT, NotLiteral, catalogue, messages_in, sources
from tests.support.pseudo import bare_english, pseudo_language, translated


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (plural("{count:Words} spy.", "{count:Words} spies.", 1), "One spy."),
        (plural("{count:words} spy", "{count:words} spies", 11), "11 spies"),
        (listed("A"), "A"),
        (listed("ABC"), "A, B and C"),
        (listed("AB", "or"), "A, or B"),
        (sentences(msg("Yes."), None, msg("No.")), "Yes. No."),
        (msg("{title:capital} sees.", title=msg("the Commander")), "The Commander sees."),
        (msg("{name:capital} sees.", name="bell"), "bell sees."),
        (msg("{name} leads.", name="{name} {0} %s"), "{name} {0} %s leads."),
        (verbatim(who(3)), "Seat 3"),
    ],
)
def test_english(message, text):
    assert str(message) == text


def test_a_name_is_put_in_at_the_edge_or_beforehand():
    team, names = msg("The team: {names}.", names=listed(map(who, (2, 1)))), {1: "Ann", 2: "Ben"}
    assert (
        ENGLISH.render(team, names.get) == str(team.naming(names.get)) == "The team: Ben and Ann."
    )


def test_a_refusal_is_english_and_keeps_its_message():
    refusal = pickle.loads(pickle.dumps(Refused(msg("The game is over."))))
    assert refusal.args == ("The game is over.",)
    assert pseudo_language().render(refusal.message) == translated("The game is over.")


def test_the_pseudo_language_is_longer_and_leaves_only_what_was_missed():
    english = [each.id for each in catalogue() if each.id and "{" not in str(each.id)]
    assert sum(len(translated(text)) for text in english) > 1.35 * sum(map(len, english))
    known = sentences(msg("Mission {number:words}.", number=2), msg_in("side", "Spies"))
    assert bare_english(pseudo_language().render(known)) == []
    missed = sentences(known, msg("Never extracted"), verbatim("Ann"))
    assert bare_english(pseudo_language().render(missed), ["Ann"]) == ["Never", "extracted"]


@pytest.mark.parametrize(
    ("name", "source"), [("a.py", 'msg(f"{a} wins")'), ("a.html", '{{ msg("A " ~ b) }}')]
)
def test_a_spliced_message_cannot_be_extracted(tmp_path, name, source):
    (tmp_path / name).write_text(source)
    with pytest.raises(NotLiteral):
        messages_in(tmp_path / name)


def calls():
    for path in sources():
        if path.suffix == ".py":
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                    yield path.relative_to(ROOT).as_posix(), node


def test_every_placeholder_is_given_a_value():
    wanted = [(path, call) for path, call in calls() if call.func.id in ("msg", "msg_in", "plural")]
    assert len(wanted) > 500
    for path, call in wanted:
        given = {keyword.arg for keyword in call.keywords} - {"avalon"}
        texts = [arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant)]
        used = {key for text in texts for _, key, _, _ in Formatter().parse(text) if key}
        counted = {"count"} if call.func.id == "plural" else set()
        assert None in given or used | counted == given | counted, f"{path}:{call.lineno}"
        themed = (keyword.value for keyword in call.keywords if keyword.arg == "avalon")
        texts = [node.value for each in themed for node in ast.walk(each) if hasattr(node, "value")]
        in_avalon = {key for text in texts for _, key, _, _ in Formatter().parse(text) if key}
        assert in_avalon <= used | counted, f"{path}:{call.lineno}"


ONLY_ON_THE_COMMAND_LINE = (
    "companion/appliance/network.py",
    "companion/cli/",
    "companion/settings/",
    "companion/narration/voices/",
    "companion/table/storage/database.py",
    "companion/table/storage/backups.py",
    "hardware/display/",
)
REFUSALS = {"Refused", "WrongMoment", "NotAllowed", "UnknownDevice", "NotSaved", "NoSuchGame"}


def test_a_refusal_that_a_player_can_meet_is_a_message():
    plain = [
        ast.unparse(call)
        for path, call in calls()
        if call.func.id in REFUSALS and not path.startswith(ONLY_ON_THE_COMMAND_LINE)
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr | ast.BinOp)
    ]
    assert plain == ["Refused(f'A join code is {CODE_LENGTH} letters, from A to Z.')"]
