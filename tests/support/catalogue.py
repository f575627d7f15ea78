"""Finding every message in the source: python -m tests.support.catalogue prints a .pot file."""

import ast
import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po
from jinja2 import Environment, nodes

from companion.games.resistance.rulebook import AVALON

ROOT = Path(__file__).parents[2]
KEYWORDS = {"msg": None, "msg_in": ((1, "c"), 2), "plural": (1, 2)}
LITERALS = {"msg": 1, "msg_in": 2, "plural": 2}
"""How many of each function's first arguments are text to be extracted."""


class NotLiteral(Exception):
    pass


def python_calls(source):
    """Babel's own reader misses a message inside another's arguments, and takes f-strings."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            texts = [each.value if isinstance(each, ast.Constant) else None for each in node.args]
            yield node.lineno, node.func.id, texts


def template_calls(source):
    for node in Environment().parse(source).find_all(nodes.Call):
        if isinstance(node.node, nodes.Name):
            texts = [each.value if isinstance(each, nodes.Const) else None for each in node.args]
            yield node.lineno, node.node.name, texts


def messages_in(path):
    """Each as Babel gives it: its line, its text, its comments and its context."""

    def read(file, keywords, comment_tags, options):
        calls = python_calls if path.suffix == ".py" else template_calls
        for line, name, texts in calls(file.read().decode()):
            if name in keywords:
                texts = tuple(texts[: LITERALS[name]])
                if len(texts) < LITERALS[name] or not all(isinstance(at, str) for at in texts):
                    raise NotLiteral(f"{path.name}:{line}")
                yield line, name, texts, []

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
def catalogue():
    """With Avalon's wordings, which are translated like any other message."""
    found, wordings = Catalog(project="resistance-companion"), AVALON.wordings
    for message in filter(lambda message: message.id, in_the_source()):
        found.add(message.id, locations=message.locations, context=message.context)
    for message in in_the_source():
        forms = message.id if message.pluralizable else (message.id,)
        if forms[0] in wordings:
            text = tuple(map(wordings.get, forms)) if message.pluralizable else wordings[forms[0]]
            found.add(text, locations=[(AVALON.file, 0)], context=message.context)
    return found


if __name__ == "__main__":
    write_po(sys.stdout.buffer, catalogue(), width=100, include_lineno=False)
