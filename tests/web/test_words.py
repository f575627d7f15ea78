"""No template or script has words of its own, even on a branch that the tour never takes."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from jinja2 import Environment, nodes

import web
from tests.support.pseudo import pseudo_language, translated
from web.app import FROM_A_PAGE, create_app

WEB = Path(web.__file__).parent
READ_OUT = {"aria-label", "title", "alt", "placeholder", "data-sure"}
LITERAL_ARGUMENTS = {"msg": 1, "msg_in": 2, "plural": 2}
EDITS = {"capitalize", "lower", "upper", "title", "replace", "removeprefix"}
PROSE = re.compile(r"^[A-Z][a-z]+\b(?!-)|[a-z] [a-z]+[.!?:…]|[.!?] [A-Za-z]")
KEYS = {"Enter", "Tab"}


class Readable(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts = []
        self.feed(html)
        self.close()

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        self.texts += [value for name, value in attrs if name in READ_OUT]


def printed(node):
    """The literal text that this can put on the page."""
    match node:
        case nodes.TemplateData():
            return node.data
        case nodes.Const():
            return str(node.value)
        case nodes.CondExpr():
            return printed(node.expr1) + printed(node.expr2)
        case nodes.Or() | nodes.Concat() | nodes.Output():
            return "".join(map(printed, node.iter_child_nodes()))
    return ""


def constants(node):
    """All but the text of messages."""
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        yield node.value
    children = list(node.iter_child_nodes())
    if isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name):
        children = children[1 + LITERAL_ARGUMENTS.get(node.node.name, 0) :]
    for child in (each for each in children if getattr(each, "key", None) != "avalon"):
        yield from constants(child)


def words_in_template(source):
    tree = Environment().parse(source)
    html = "".join(map(printed, tree.find_all(nodes.Output)))
    texts = Readable(html.replace("< ", "<unnamed ")).texts
    methods = (getattr(call.node, "attr", None) for call in tree.find_all(nodes.Call))
    used = {*methods, *(each.name for each in tree.find_all(nodes.Filter))}
    return {
        *(word for text in texts for word in re.findall("[A-Za-z]+", text)),
        *filter(PROSE.search, constants(tree)),
        *(used & EDITS),
    }


def words_in_script(source):
    code = re.sub(r"(^|\s)// .*", "", source)
    literals = (found[2] for found in re.finditer(r"""(["'`])(.*?)\1""", code, re.DOTALL))
    texts = (re.sub(r"\$\{.*?\}", "", literal) for literal in literals)
    return set(filter(PROSE.search, texts)) - KEYS


def words_in_style(source):
    return set(re.findall(r"""content: *["']([^"']*[A-Za-z][^"']*)""", source))


@pytest.mark.parametrize(
    ("pattern", "words_in"),
    [("*.html", words_in_template), ("*.js", words_in_script), ("*.css", words_in_style)],
)
def test_no_file_has_words_outside_a_message(pattern, words_in):
    found = {path.name: words_in(path.read_text("utf-8")) for path in WEB.rglob(pattern)}
    assert found
    assert {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize(
    ("words_in", "source", "word"),
    [
        (words_in_template, "{% if rare %}<p>{{ count }} left</p>{% endif %}", "left"),
        (words_in_template, '<img alt="map">', "map"),
        (words_in_template, '<p>{{ msg("Won") if won else "lost" }}</p>', "lost"),
        (words_in_template, '{{ act("Stop", "stop") }}', "Stop"),
        (words_in_template, '{{ msg("{side} won", side="Spies") }}', "Spies"),
        (words_in_template, "{{ card | capitalize }}", "capitalize"),
        (words_in_script, 'label = on ? "Drive" : say("walk");', "Drive"),
        (words_in_script, "text = `${space} is out of reach.`;", " is out of reach."),
        (words_in_style, 'b::after { content: "new"; }', "new"),
    ],
)
def test_stray_words_are_noticed(words_in, source, word):
    assert words_in(source) == {word}


def test_an_error_stays_english_for_programs_and_is_translated_for_pages(open_table):
    client = create_app(open_table(code="BCDFG", language=pseudo_language())).test_client()
    english, wrong = "That is not this table's code.", {"code": "XXXXX", "name": "Ann"}
    assert client.post("/api/join", json=wrong).json == {"error": english}
    for_a_page = client.post("/api/join", json=wrong, headers={FROM_A_PAGE: "1"}).json
    assert for_a_page == {"error": english, "message": translated(english)}
