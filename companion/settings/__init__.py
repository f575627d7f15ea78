"""The settings file. The commented one that ships here is also where the defaults are kept."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.messages import Language, Message, msg
from companion.narration.speech.renderer import SpeechRenderer, make_renderer
from companion.script import Refused
from companion.settings.clashes import check_clashes, spi_display_pins
from companion.settings.lines import Entry, Mistake, entries
from companion.settings.values import PADS, SECTIONS, Unfit, pins_key
from companion.table.machine.state import Hotspot
from companion.table.preferences import Preferences
from companion.text import decode
from hardware.taken_pins import Pads, around, taken_pins

if TYPE_CHECKING:
    from hardware.display import DisplaySettings

LARGEST_FILE = 256_000
HOMES = {key: section for section, keys in SECTIONS.items() for key in keys}


@dataclass(frozen=True)
class Settings:
    values: Mapping[str, Any] = field(repr=False)
    """For every key."""
    given: frozenset[str] = field(compare=False)
    """The keys that the file had."""

    def __getitem__(self, key: str) -> Any:
        return self.values[key]

    @property
    def preferences(self) -> Preferences:
        return Preferences(**{each.name: self[each.name] for each in fields(Preferences)})

    @property
    def wiring(self) -> dict[int, tuple[int, int]]:
        """Without the pads whose pins a sound board or a display has."""
        return dict(self._around_taken_pins()[0])

    @property
    def pads_left_out(self) -> Message | None:
        return self._around_taken_pins()[1]

    def _around_taken_pins(self) -> tuple[Pads, Message | None]:
        taken = taken_pins() | dict.fromkeys(spi_display_pins(self.values), msg("the display"))
        return around({pad: self[pins_key(pad)] for pad in self["wired"]}, taken)

    @property
    def asks_for_pins(self) -> bool:
        return bool(self.wiring) and not self.given.isdisjoint(["wired", *map(pins_key, PADS)])

    @property
    def asks_for_display(self) -> bool:
        return self["kind"] not in ("auto", "none")

    @property
    def pad_names(self) -> dict[int, str]:
        return {pad: name for pad in PADS[1:] if (name := self[f"pad{pad}_name"])}

    @property
    def card(self) -> str | None:
        return self["card"] or None

    @property
    def hotspot(self) -> Hotspot | None:
        name, password = self["hotspot_name"], self["hotspot_password"]
        return Hotspot(name, password) if name and password else None

    @property
    def display(self) -> "DisplaySettings":
        from hardware.display import DisplaySettings, Kind  # It brings luma and Pillow.

        given = {key: self[key] for key in SECTIONS["display"]}
        given["kind"] = Kind(given["kind"])
        return DisplaySettings(**given)

    def renderer(
        self, data_dir: Path, language: Language, voices_from: Path | None = None
    ) -> SpeechRenderer:
        voices = (voices_from or data_dir) / "voices"
        return make_renderer(data_dir / "clips", self["voice"], self["rate"], voices, language)


def template() -> str:
    return (files(__name__) / "settings.toml").read_text(encoding="utf-8")


def read_settings(path: Path | None) -> Settings:
    if path is None:
        return parse("")
    try:
        return parse(read_text(path))
    except Mistake as mistake:
        raise Refused(f"In {path}, {mistake}") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"Cannot read the settings in {path}: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Refused(f"{path} is too large to be a settings file.")
    try:
        return decode(content)
    except UnicodeError:
        raise Refused(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


@cache
def default_values() -> dict[str, Any]:
    return read_values(re.sub(r"(?m)^# ", "", template()))[0]


def parse(text: str) -> Settings:
    defaults = default_values()
    given, lines = read_values(text)
    check_clashes(defaults | given, lines)
    return Settings(defaults | given, frozenset(given))


def read_values(text: str) -> tuple[dict[str, Any], dict[str, int]]:
    """Each key's value, and its line."""
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for entry in entries(text):
        if entry.section not in SECTIONS and (entry.section or entry.key is None):
            advice = f"write [{nearest(entry.section, SECTIONS)}]"
            raise Mistake(entry.line, f"there is no section [{shown(entry.section)}]: {advice}.")
        if entry.key is None:
            continue
        key = known_key(entry, entry.key)
        if key in lines:
            raise Mistake(entry.line, f"{key} is already set on line {lines[key]}: keep only one.")
        try:
            values[key], lines[key] = SECTIONS[entry.section][key](entry.value), entry.line
        except Unfit as wanted:
            raise Mistake(entry.line, f"{key} must be {wanted}.") from None
    return values, lines


def known_key(entry: Entry, written: str) -> str:
    key = nearest(written, HOMES)
    if key.replace("_", "") != written.replace("_", ""):
        here = get_close_matches(written, SECTIONS.get(entry.section, {}), n=1)
        key = here[0] if here else key
        where = "" if HOMES[key] == entry.section else f", under [{HOMES[key]}]"
        raise Mistake(entry.line, f"there is no setting {shown(written)}: write {key}{where}.")
    if HOMES[key] != entry.section:
        raise Mistake(entry.line, f"write {key} under [{HOMES[key]}].")
    return key


def nearest(written: str, known: Iterable[str]) -> str:
    plain, wanted = {name.replace("_", ""): name for name in known}, written[:40].replace("_", "")
    return plain.get(wanted) or plain[get_close_matches(wanted, plain, n=1, cutoff=0)[0]]


def shown(written: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in written[:40])
