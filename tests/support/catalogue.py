"""Finding every message in the source: python -m tests.support.catalogue prints a .pot file."""

import ast
import re
import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po
from jinja2 import Environment, nodes

from companion.games.resistance import RULEBOOK
from companion.messages import Translatable

ROOT = Path(__file__).parents[2]
KEYWORDS = {"msg": None, "msg_in": ((1, "c"), 2), "plural": (1, 2)}
LITERALS = {"msg": 1, "msg_in": 2, "plural": 2}
"""How many of each function's first arguments are text to be extracted."""
NEVER_THEMED = re.compile(r"exploit|specter|bench|scores\.py|templates/table\.html")


class NotLiteral(Exception):
    pass


def python_calls(source):
    """Babel's own reader misses a message inside another's arguments, and takes f-strings."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            texts = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
            own = [ast.literal_eval(each.value) for each in node.keywords if each.arg == "avalon"]
            yield node.lineno, node.func.id, texts, own


def template_calls(source):
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name):
            texts = [each.value if isinstance(each, nodes.Const) else None for each in node.args]
            own = [each.value.as_const() for each in node.kwargs if each.key == "avalon"]
            yield node.lineno, node.node.name, texts, own


@cache
def messages_in(path):
    """Each as Babel gives it: its line, text, own Avalon wording if any, and context."""

    def read(file, keywords, comment_tags, options):
        calls = python_calls if path.suffix == ".py" else template_calls
        for line, name, texts, own in calls(file.read().decode()):
            if name in keywords:
                texts = tuple(texts[: LITERALS[name]])
                if len(texts) < LITERALS[name] or not all(isinstance(at, str) for at in texts):
                    raise NotLiteral(f"{path.name}:{line}")
                yield line, name, texts, own

    with path.open("rb") as file:
        return list(extract(read, file, KEYWORDS))


def sources():
    folders = (ROOT / name for name in ("companion", "hardware", "web"))
    return sorted(
        path for at in folders for path in at.rglob("*") if path.suffix in (".py", ".html")
    )


@cache
def in_the_source():
    found = Catalog(project="resistance-companion")
    for path in sources():
        for line, text, _, context in messages_in(path):
            found.add(text, locations=[(path.relative_to(ROOT).as_posix(), line)], context=context)
    return found


@cache
def avalon_wordings():
    """For each use of a message that can be themed: its context, forms, Avalon forms and file."""
    found = []
    for path in (each for each in sources() if not NEVER_THEMED.search(each.as_posix())):
        for _, text, own, context in messages_in(path):
            forms = text if isinstance(text, tuple) else (text, None)
            message = Translatable(forms[0], (), forms[1], context, *own)
            themed = RULEBOOK.avalon.forms(message)
            found.append((context, forms, themed, path.relative_to(ROOT).as_posix()))
    return found


@cache
def catalogue():
    """With Avalon's wordings, which are translated like any other message."""
    found = Catalog(project="resistance-companion")
    for message in filter(lambda message: message.id, in_the_source()):
        found.add(message.id, locations=message.locations, context=message.context)
    for context, _, forms, path in avalon_wordings():
        found.add(forms if forms[1] else forms[0], locations=[(path, 0)], context=context)
    return found


if __name__ == "__main__":
    write_po(sys.stdout.buffer, catalogue(), width=100, include_lineno=False)
