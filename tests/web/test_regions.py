from jinja2 import DictLoader, Environment

from companion.match.scene import Prompt
from companion.messages import ENGLISH, msg
from companion.table.preferences import Preferences
from companion.table.seating.evening import Evening
from companion.table.snapshot import Snapshot
from tests.support.pseudo import pseudo_language, translated
from web.regions import RegionRenderer, fragment
from web.templating import Templates

MACRO = "{% macro ask(prompt) %}{{ drawn() }}{{ prompt.id }}:{{ prompt.options }}{% endmacro %}"

LOBBY = Snapshot(Evening("BCDFG"), Preferences())


def test_seats_share_the_drawing_of_a_question_but_keep_their_own_ids_and_options():
    drawings = []
    templates = Environment(loader=DictLoader({"parts/p.html": MACRO}), autoescape=True)
    templates.globals["drawn"] = lambda: drawings.append(1) or ""
    prompts = {"a": [1], "b": [1, 2], "c": [1], "d": [1, 2]}
    regions = {
        key: fragment("p.ask", prompt=Prompt(key, "p", o, None, True, False, False, None, {}))
        for key, o in prompts.items()
    }
    page = RegionRenderer(Templates(templates)).page(lambda now: regions, LOBBY, ENGLISH)
    assert [drawn.html for drawn in page.values()] == ["a:[1]", "b:[1, 2]", "c:[1]", "d:[1, 2]"]
    assert len({drawn.revision for drawn in page.values()}) == 4
    assert len(drawings) == 2


def drawing(body):
    """Draws a macro of `text`, again and again with one renderer."""
    loader = DictLoader({"parts/p.html": f"{{% macro show(text) %}}{body}{{% endmacro %}}"})
    renderer = RegionRenderer(Templates(Environment(loader=loader, autoescape=True)))

    def draw(text, language=ENGLISH):
        page = renderer.page(lambda now: {"a": fragment("p.show", text=text)}, LOBBY, language)
        return page["a"].html

    return draw


def test_readers_of_different_languages_share_no_drawing():
    draw = drawing('{{ text }} {{ msg("Close") }}')
    drawn = [draw(msg("Rules"), language) for language in (ENGLISH, pseudo_language(), ENGLISH)]
    assert drawn == ["Rules Close", translated("Rules") + " " + translated("Close"), "Rules Close"]


def test_wording_and_typed_text_are_escaped_but_markup_is_kept():
    draw = drawing('{{ msg("<{a}> {b}", a=text, b=listed([name({1: text}, 1), text])) }}')
    typed = "&lt;i&gt;{b}&#34;"
    assert draw('<i>{b}"') == f'&lt;{typed}&gt; <bdi translate="no">{typed}</bdi> and {typed}'
