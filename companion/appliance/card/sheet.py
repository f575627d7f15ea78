"""The sheet to print, with the hotspot's password and the owner's code.

`python -m companion.appliance.card.sheet SETTINGS OWNER_CODE BOOT_PARTITION` brings the one on a
Pi's card up to date. It is not a public command.
"""

import os
import sys
from html import escape
from pathlib import Path

from companion.languages import language
from companion.messages import Message, msg
from companion.qr import qr_code
from companion.settings import Settings, read_settings

SHEET = "companion-sheet.html"
HOTSPOT_PAGE = "http://10.42.0.1"
STYLE = """
body { font: 12pt/1.4 sans-serif; max-width: 16cm; margin: 1.5cm auto; padding: 0 1em; }
h1, h2 { font-family: "Avenir Next Condensed", Bahnschrift, "Roboto Condensed", sans-serif;
  text-transform: uppercase; letter-spacing: 0.04em; }
h1 { border-bottom: 4pt solid; }
svg { float: right; width: 5cm; margin-left: 1em; }
dd { font: bold 20pt monospace; margin: 0 0 0.5em; white-space: pre-wrap; overflow-wrap: anywhere; }
section + section { clear: both; border-top: 1.5pt dashed; margin-top: 2cm; padding-top: 1cm; }
"""


def sheet(settings: Settings, owner_code: str) -> str:
    spoken = language(settings["language"])

    def tag(name: str, text: Message | str) -> str:
        return f"<{name}>{escape(text if isinstance(text, str) else spoken.render(text))}</{name}>"

    def facts(*pairs: tuple[Message, str]) -> str:
        return f"<dl>{''.join(tag('dt', name) + tag('dd', value) for name, value in pairs)}</dl>"

    where = msg(
        "To play, scan the code on the companion's TV or display."
        " With neither, it says its address when it starts."
    )
    for_the_table = [tag("h1", msg("The Resistance", avalon="Avalon")), tag("p", where)]
    if hotspot := settings.hotspot:
        for_the_table += [
            tag("h2", msg("The companion's hotspot")),
            qr_code(hotspot.link).svg_inline(omitsize=True),
            tag("p", msg("Away from a Wi-Fi that it knows, the companion makes its own.")),
            facts(
                (msg("The network's name"), hotspot.name),
                (msg("Its password"), hotspot.password),
                (msg("Then open"), HOTSPOT_PAGE),
            ),
            tag("p", hotspot.advice),
        ]
    for_the_owner = [
        tag("h2", msg("Cut this off, and keep it to yourself")),
        facts((msg("Owner's code"), owner_code)),
        tag("p", msg("The machine's page asks for it before it changes settings or the Wi-Fi.")),
        facts((msg("That page, on the hotspot"), f"{HOTSPOT_PAGE}:{settings['port']}/machine")),
    ]
    lines = [
        f'<!doctype html><html lang="{spoken.tag}"><meta charset="utf-8">',
        tag("title", msg("The Resistance", avalon="Avalon")),
        f"<style>{STYLE}</style>",
        *("<section>", *for_the_table, "</section>"),
        *("<section>", *for_the_owner, "</section>"),
    ]
    return "\n".join(lines) + "\n"


def keep_sheet(settings: Path, owner_code: Path, partition: Path) -> None:
    wanted = sheet(read_settings(settings), owner_code.read_text("utf-8").strip()).encode()
    file = partition / SHEET
    if not file.exists() or file.read_bytes() != wanted:
        with file.open("wb", buffering=0) as opened:
            opened.write(wanted)
            os.fsync(opened.fileno())


if __name__ == "__main__":
    keep_sheet(*map(Path, sys.argv[1:4]))
