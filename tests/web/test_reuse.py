from dataclasses import replace

from jinja2 import Environment

from companion.messages import ENGLISH, Language
from companion.table.seating.evening import Evening, Player
from web.app import create_app, forget_drawings
from web.emblems import Names
from web.reuse import Reuse


def test_a_macro_is_drawn_again_only_for_other_inputs():
    drawn, reuse = [], Reuse()
    source = "{% macro item(text) %}{{ note(text) or '' }}<li>{{ text }}</li>{% endmacro %}"
    item = Environment(autoescape=True).from_string(source, {"note": drawn.append}).module.item
    assert reuse.each(item, ["a", "<"]) == ["<li>a</li>", "<li>&lt;</li>"]
    assert reuse.each(item, ["a", "b", "c"]) == ["<li>a</li>", "<li>b</li>", "<li>c</li>"]
    assert drawn == ["a", "<", "b", "c"]


def test_drawings_are_forgotten_in_every_language(table):
    app, drawn = create_app(table), []
    source = "{% macro item() %}{{ note(1) or '' }}{% endmacro %}"
    item = Environment().from_string(source, {"note": drawn.append}).module.item
    pages = [
        app.extensions["site"].templates.in_language(each) for each in (ENGLISH, Language("de"))
    ]
    for page in pages * 2:
        page.globals["reused"](item)
    assert len(drawn) == 2
    forget_drawings(app)
    for page in pages:
        page.globals["reused"](item)
    assert len(drawn) == 4


def test_the_same_names_with_other_emblems_are_other_inputs():
    evening = Evening("BCDFG", players=(Player("Ann", emblem=1),))
    assert Names(["Ann"], evening) == Names(["Ann"], evening)
    assert Names(["Ann"], evening) != Names(
        ["Ann"], replace(evening, players=(Player("Ann", emblem=2),))
    )
