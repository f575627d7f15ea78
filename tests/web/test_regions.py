from jinja2 import DictLoader, Environment

from web.regions import RegionRenderer, part

MACRO = "{% macro ask(prompt) %}{{ drawn() }}{{ prompt.id }}:{{ prompt.options }}{% endmacro %}"


def test_seats_share_the_drawing_of_a_question_but_keep_their_own_ids_and_options():
    drawings = []
    templates = Environment(loader=DictLoader({"parts/p.html": MACRO}), autoescape=True)
    templates.globals["drawn"] = lambda: drawings.append(1) or ""
    prompts = {"a": [1], "b": [1, 2], "c": [1], "d": [1, 2]}
    regions = {key: part("p.ask", prompt={"id": key, "options": o}) for key, o in prompts.items()}
    page = RegionRenderer(templates).page(lambda now: regions, None)
    assert [drawn.html for drawn in page.values()] == ["a:[1]", "b:[1, 2]", "c:[1]", "d:[1, 2]"]
    assert len({drawn.revision for drawn in page.values()}) == 4
    assert len(drawings) == 2
