import pytest
from jinja2 import DictLoader, Environment

from web.templating import CompiledTemplates


def templates(folder, source="{{ 6 * 7 }} seats"):
    return Environment(loader=DictLoader({"t": source}), bytecode_cache=CompiledTemplates(folder))


def test_a_second_start_compiles_nothing(tmp_path):
    templates(tmp_path).get_template("t")
    again = templates(tmp_path)
    again.compile = None
    assert again.get_template("t").render() == "42 seats"


def test_a_changed_template_is_compiled_again(tmp_path):
    templates(tmp_path).get_template("t")
    assert templates(tmp_path, "new").get_template("t").render() == "new"


@pytest.mark.parametrize("kept", [0, 20, -3])
def test_a_half_written_template_is_compiled_again(tmp_path, kept):
    templates(tmp_path).get_template("t")
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:kept] + b"\xff" * 3)
    assert templates(tmp_path).get_template("t").render() == "42 seats"


def test_pages_are_drawn_where_nothing_can_be_saved(tmp_path):
    (tmp_path / "file").touch()
    assert templates(tmp_path / "file").get_template("t").render() == "42 seats"
