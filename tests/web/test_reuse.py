from dataclasses import replace

from jinja2 import Environment

from companion.table.state.evening import Evening
from web.emblems import Names
from web.reuse import Reuse


def test_a_macro_is_drawn_again_only_for_other_inputs():
    drawn, reuse = [], Reuse()
    source = "{% macro item(text) %}{{ note(text) or '' }}<li>{{ text }}</li>{% endmacro %}"
    item = Environment(autoescape=True).from_string(source, {"note": drawn.append}).module.item
    assert reuse.each(item, ["a", "<"]) == ["<li>a</li>", "<li>&lt;</li>"]
    assert reuse.each(item, ["a", "b", "c"]) == ["<li>a</li>", "<li>b</li>", "<li>c</li>"]
    assert drawn == ["a", "<", "b", "c"]


def test_the_same_names_with_other_emblems_are_other_inputs():
    evening = Evening("BCDFG", emblems={"ann": [1, 1]})
    assert Names(["Ann"], evening) == Names(["Ann"], evening)
    assert Names(["Ann"], evening) != Names(["Ann"], replace(evening, emblems={"ann": [2, 1]}))
