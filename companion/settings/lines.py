"""TOML as people save it, read line by line so that every mistake has a place."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from companion.messages import Message

DOUBLE_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"'))
SINGLE_QUOTES = str.maketrans(dict.fromkeys("\u2018\u2019\u201a", "'"))
UNSEEN = re.compile("[\ufeff\u200b\x1a]")
LINE_END = re.compile(r"\r*\n|\r")
HEADING = re.compile(r"\[([^\[\]]*)\]\s*(?:#.*)?")
QUOTED = re.compile(r"\"(?:\\.|[^\"\\])*\"|'[^']*'")
TEXT_OR_NOTE = re.compile(f"{QUOTED.pattern}|[\u201c\u201e\u00ab].*?[\u201c\u201d\u00bb]|#")


class Mistake(Exception):
    def __init__(self, line: int, advice: str, message: Message | None = None) -> None:
        """The advice is for whoever edits the file, and the message for the machine's page."""
        super().__init__(f"line {line}: {advice}")
        self.line, self.message = line, message


class Entry(Struct, frozen=True):
    line: int
    section: str
    key: str | None = None
    """None for the section's heading."""
    value: object = None
    last_line: int = 0
    """A list may run over several."""


def entries(text: str) -> Iterator[Entry]:
    section = ""
    lines = enumerate(map(str.strip, LINE_END.split(UNSEEN.sub("", text))), 1)
    for number, line in lines:
        if not line or line.startswith("#"):
            continue
        if heading := HEADING.fullmatch(line):
            section = word(heading[1])
            yield Entry(number, section)
            continue
        key, equals, written = (part.strip() for part in line.partition("="))
        if not (key and equals):
            raise Mistake(number, "write [section] or key = value, or start a note with #.")
        last = number
        while written.startswith("[") and "]" not in outline(written):
            if (following := next(lines, None)) is None or "=" in outline(following[1]):
                raise Mistake(number, "end the list with ].")
            last, written = following[0], f"{written[: len(outline(written))]} {following[1]}"
        dotted, _, key = word(key).rpartition(".")
        yield Entry(number, dotted or section, key, value_of(written, number), last)


def word(written: str) -> str:
    return re.sub(r"[\s_-]+", "_", straight(written).strip().strip("\"'").casefold())


def straight(written: str) -> str:
    return written.translate(DOUBLE_QUOTES).translate(SINGLE_QUOTES)


def outline(written: str) -> str:
    """Up to any comment, with quoted text blanked out."""
    return QUOTED.sub(lambda found: " " * len(found[0]), straight(written)).partition("#")[0]


def note_on(line: str) -> str:
    """Its comment, with the #. A curly quote inside straight ones belongs to the text."""
    starts = (found.start() for found in TEXT_OR_NOTE.finditer(line) if found[0] == "#")
    return line[next(starts, len(line)) :]


def value_of(written: str, line: int) -> object:
    # As written first: a curly quote inside straight ones belongs to the text.
    for attempt in (written, written.translate(DOUBLE_QUOTES), straight(written)):
        with suppress(ValueError, RecursionError):
            return tomllib.loads(f"value = {attempt}")["value"]
    bare = written[: len(outline(written))].strip()
    if not bare:
        raise Mistake(line, "write a value after the =, or start the line with #.")
    if listing := re.fullmatch(r"\[([^\[\]]*)\]", bare):
        return [value_of(item.strip(), line) for item in listing[1].split(",") if item.strip()]
    if re.search(r"[\"'\[\]{}]", straight(bare)) or re.match(r"#", written[len(bare) :]):
        raise Mistake(line, 'put text between two " marks, or two \' marks if it holds \\ or ".')
    return bare
