"""Changing settings from the machine's page, and keeping all else that the file holds."""

import json
import re
from collections.abc import Mapping

from companion.messages import Message, msg
from companion.script import Refused
from companion.settings import HOMES, parse
from companion.settings.lines import LINE_END, UNSEEN, Mistake, entries, note_on
from companion.settings.values import PADS, SECTIONS, Unfit, pins_key
from companion.table.seating.names import NAME_LENGTH

HOTSPOT_KEYS = ("hotspot_name", "hotspot_password")
PAGE_KEYS = {*SECTIONS["pads"], *SECTIONS["display"], "card", *HOTSPOT_KEYS}
WANTED = {
    "hotspot_name": msg("A network's name is one line of 1 to 32 letters, or fewer with accents."),
    "hotspot_password": msg("The hotspot's password is 8 to 63 characters, with no accents."),
    "dim_minutes": msg("The time before dimming is a number of minutes, from 0 to 1440."),
    **dict.fromkeys(
        map(pins_key, PADS), msg("A pad takes two pins, each a GPIO number from 2 to 27.")
    ),
    **dict.fromkeys(
        (f"pad{pad}_name" for pad in PADS[1:]),
        msg("A pad's name is one line of at most {most} characters.", most=NAME_LENGTH),
    ),
}
"""For the keys that are typed. The page offers a list for each of the others."""


def edited(text: str, changes: Mapping[str, object]) -> str:
    """The file with these values in it. It is refused unless the companion would read it."""
    values = {key: read_change(key, value) for key, value in changes.items()}
    try:
        for key, value in values.items():
            text = with_line(text, key, f"{key} = {as_written(key, value)}")
        parse(text)
    except Mistake as mistake:
        raise Refused(mistake.message or in_the_file(mistake)) from None
    return text


def in_the_file(mistake: Mistake) -> Message:
    return msg("Line {line} of the settings file has a mistake. Mend it first.", line=mistake.line)


def read_change(key: str, value: object) -> object:
    if key not in PAGE_KEYS:
        raise Refused(msg("This page cannot change that setting."))
    try:
        read = SECTIONS[HOMES[key]][key](value)
        # An installed machine always has a hotspot, and the file's reader drops what is unseen.
        if key in HOTSPOT_KEYS and (not read.strip() or UNSEEN.search(read)):
            raise Unfit
    except Unfit:
        unlisted = msg("That is not one of the choices for {setting}.", setting=key)
        raise Refused(WANTED.get(key, unlisted)) from None
    return read


def as_written(key: str, value: object) -> str:
    match key, value:
        case "i2c_address", int():
            return f"0x{value:X}"
        case "wired", tuple(pads):
            value = [pad or "host" for pad in pads]
        case _, None:
            value = "auto" if key == "voice" else "none"
    return json.dumps(value, ensure_ascii=False)


def with_line(text: str, key: str, line: str) -> str:
    """It goes where the key is set, or else where it is commented out, or else in its section."""
    lines, section = LINE_END.split(text), HOMES[key]
    found = list(entries(text))
    headings = {entry.line: entry.section for entry in found if entry.key is None}
    old = next((e for e in found if e.key and e.key.replace("_", "") == key.replace("_", "")), None)
    if old:
        first, *others = map(note_on, lines[old.line - 1 : old.last_line])
        above = max((at for at in headings if at < old.line), default=0)
        dotted = "" if headings.get(above) == section else f"{section}."
        kept = [f"{dotted}{line}  {first}".rstrip(), *filter(None, others)]
        lines[old.line - 1 : old.last_line] = kept
    elif start := next((at for at, name in headings.items() if name == section), None):
        end = min((at - 1 for at in headings if at > start), default=len(lines))
        examples = (at for at in range(start, end) if re.match(rf"# {key} =", lines[at]))
        # The example stays, since it shows the default and may carry somebody's note.
        lines.insert(next(examples, start - 1) + 1, line)
    else:
        lines += [f"[{section}]", line, ""]
    return ("\r\n" if "\r\n" in text else "\n").join(lines)
