from dataclasses import replace

from jinja2 import Environment

from companion.table.seating.evening import Evening, Player
from tests.support.tables import seat
from web.app import create_app
from web.emblems import Names
from web.templating import Templates


def test_a_macro_is_drawn_again_only_for_other_inputs():
    drawn, reuse = [], Templates(Environment())
    source = "{% macro item(text) %}{{ note(text) or '' }}<li>{{ text }}</li>{% endmacro %}"
    item = Environment(autoescape=True).from_string(source, {"note": drawn.append}).module.item
    assert reuse.each_reused(item, ["a", "<"]) == ["<li>a</li>", "<li>&lt;</li>"]
    assert reuse.each_reused(item, ["a", "b", "c"]) == ["<li>a</li>", "<li>b</li>", "<li>c</li>"]
    assert drawn == ["a", "<", "b", "c"]


def test_drawings_are_forgotten_between_games(table):
    app, drawn = create_app(table), []
    source = "{% macro item() %}{{ note(1) or '' }}{% endmacro %}"
    item = Environment().from_string(source, {"note": drawn.append}).module.item
    reused = app.extensions["site"].templates.reused
    reused(item), reused(item)
    assert len(drawn) == 1
    table.play.start(seat(table)[0], "resistance", {})
    app.extensions["site"].regions.page(lambda now: {}, table.snapshot)
    reused(item)
    assert len(drawn) == 2


def test_the_same_names_with_other_emblems_are_other_inputs():
    evening = Evening("BCDFG", players=(Player("Ann", emblem=1),))
    assert Names(["Ann"], evening) == Names(["Ann"], evening)
    assert Names(["Ann"], evening) != Names(
        ["Ann"], replace(evening, players=(Player("Ann", emblem=2),))
    )
