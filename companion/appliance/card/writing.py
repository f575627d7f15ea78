"""Puts on a boot partition all that its Pi needs to install this release."""

import re
import runpy
from pathlib import Path
from types import SimpleNamespace

from companion.appliance.card import partition, release, stages
from companion.appliance.card.sheet import keep_sheet
from companion.languages import language
from companion.messages import ENGLISH, Language
from companion.settings import read_settings, template

FOLDER = "companion-install"
"""On the partition, until the Pi has installed what it holds."""
NOTE = "companion-status.txt"
WAITING = "This card is ready, and has not been in a Pi since.\n"

configure = SimpleNamespace(**runpy.run_path(str(release.SYSTEMD / "configure.py")))
"""The installer's own edits, so that the card and the Pi make the same ones."""


def is_in_use(card: Path) -> bool:
    """Whether the companion has been installed on it, so that it has its secrets already."""
    is_half_installed = (card / FOLDER / "settings.toml").exists()
    return not is_half_installed and configure.has_our_block(card / "config.txt")


def write_card(card: Path, spoken: Language | None) -> None:
    """The line that starts the install is written last, so half a card still boots as before."""
    folder = card / FOLDER
    folder.mkdir(exist_ok=True)
    if not is_in_use(card):
        spoken = write_first_settings(folder, spoken)
        keep_sheet(folder / "settings.toml", folder / "owner-code", card)
        configure.i2c(card / "config.txt")
    for sound in folder.glob("*.wav"):
        sound.unlink()
    scripts = filter(Path.is_file, (release.SYSTEMD / "card").iterdir())
    for name, content in (
        *((script.name, release.for_linux(script)) for script in scripts),
        *stages.files(spoken or ENGLISH),
        ("release.tar.gz", release.packed()),
    ):
        configure.write_bytes(folder / name, content)
    configure.write(card / NOTE, WAITING)
    cmdline = card / "cmdline.txt"
    configure.write(cmdline, partition.running(f"{FOLDER}/hook.sh", configure.read(cmdline)))


def write_first_settings(folder: Path, spoken: Language | None) -> Language:
    """Secrets that are there already stay, since their sheet may have been printed."""
    configure.owner_code(folder / "owner-code")
    file = folder / "settings.toml"
    text = configure.with_hotspot(configure.read(file) if file.exists() else template())
    if spoken:
        text = re.sub(r"(?m)^(# )?language = .*", f'language = "{spoken.tag}"', text)
    configure.write(file, text)
    return language(read_settings(file)["language"])
