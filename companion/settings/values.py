"""What each setting may be. A reader returns the value, or raises `Unfit`."""

import ipaddress
import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from companion.languages import LANGUAGES
from companion.script import Refused
from companion.table.preferences import Pace
from companion.table.seating.names import NAME_LENGTH, read_name

Reader: TypeAlias = Callable[[object], Any]

PADS = range(11)
PINS = range(2, 28)
"""GPIO 0 and 1 are kept for add-on boards to identify themselves."""
KINDS = ("auto", "ssd1306", "sh1106", "st7789", "framebuffer", "none")
HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*")


class Unfit(Exception):
    """Says what the value must be. It never repeats the value, which may be a password."""


def spelling(value: object) -> str:
    if not isinstance(value, str | int | float) or (isinstance(value, int) and abs(value) > 10**9):
        return "?"
    return unicodedata.normalize("NFKC", str(value)).strip().casefold()


def whole(low: int, high: int, wanted: str = "") -> Reader:
    def read(value: object) -> int:
        if found := re.fullmatch(r"(0x[\da-f]{1,4})|(\d{1,9})(?:\.0)?", spelling(value)):
            number = int(found[1], 16) if found[1] else int(found[2])
            if low <= number <= high:
                return number
        raise Unfit(wanted or f"a whole number from {low} to {high}")

    return read


def decimal(low: float, high: float) -> Reader:
    def read(value: object) -> float:
        with suppress(ValueError):
            if low <= (number := float(spelling(value).replace(",", "."))) <= high:
                return number
        raise Unfit(f"a number from {low} to {high}")

    return read


def one_of(choices: Mapping[str, object], wanted: str = "") -> Reader:
    def read(value: object) -> object:
        if spelling(value) not in choices:
            raise Unfit(wanted or f"one of: {', '.join(choices)}")
        return choices[spelling(value)]

    return read


def text(value: object) -> str:
    if not isinstance(value, str) or any(unicodedata.category(c) in ("Cc", "Cs") for c in value):
        raise Unfit('one line of text, between " marks')
    return value


def tidy(value: object) -> str:
    return unicodedata.normalize("NFC", " ".join(text(value).split()))


def voice(value: object) -> str | None:
    name = tidy(value)
    if found := re.fullmatch(r"([a-z]{2})_([a-z]{2})(-.+-(?:x_low|low|medium|high))", name, re.I):
        spelt = name.isupper() or name.islower() or name.istitle()
        return f"{found[1].lower()}_{found[2].upper()}{found[3].lower() if spelt else found[3]}"
    return {"": None, "auto": None, "system": "system"}.get(name.casefold(), name)


def pin(value: object) -> int:
    wanted = f"a GPIO (BCM) number from {PINS[0]} to {PINS[-1]}, such as 17 or GPIO17"
    number = re.sub(r"^(gpio|bcm)[\s_-]*", "", spelling(value))
    return int(whole(PINS[0], PINS[-1], wanted)(number))


def pin_or_none(value: object) -> int | None:
    return None if spelling(value) in ("", "none") else pin(value)


def items(value: object) -> list[object]:
    if isinstance(value, str):
        return [item for item in value.split(",") if item.strip()]
    return value if isinstance(value, list) else [value]


def pin_pair(value: object) -> tuple[int, int]:
    with suppress(Unfit, ValueError):
        yes, no = map(pin, items(value))
        return yes, no
    raise Unfit(f"two GPIO (BCM) numbers from {PINS[0]} to {PINS[-1]}, such as [27, 22]")


def pad_list(value: object) -> tuple[int, ...]:
    wanted = 'a list of pads, such as ["host", 1, 2, 3, 4, 5], or [] for none'
    if spelling(value) == "none":
        return ()
    # A lone 5 could be five pads, or the fifth.
    if not isinstance(value, list) and len(items(value)) == 1:
        raise Unfit(wanted)
    pad = whole(PADS[0], PADS[-1], wanted)
    return tuple(sorted({0 if spelling(item) == "host" else pad(item) for item in items(value)}))


def pad_name(value: object) -> str:
    try:
        return tidy(value) and read_name(text(value))
    except Refused:
        raise Unfit(f"a name of at most {NAME_LENGTH} characters") from None


def host(value: object) -> str:
    with suppress(ValueError):
        return str(ipaddress.ip_address(spelling(value) if isinstance(value, str) else ""))
    if not HOST_NAME.fullmatch(name := spelling(value)) or not re.search("[a-z]", name):
        raise Unfit('an address of this machine with no port, such as "0.0.0.0"')
    return name


def advertised(value: object) -> str:
    if spelling(value) in ("", "auto", "none"):
        return ""
    with suppress(Unfit):
        found = host(value)
        if found.isascii() and "%" not in found and found not in ("0.0.0.0", "::"):
            return found
    raise Unfit('an address or a name with no http:// or port, such as "192.168.1.20"')


def host_names(value: object) -> tuple[str, ...]:
    names = tuple(map(spelling, items(value)))
    if not all(map(HOST_NAME.fullmatch, names)):
        raise Unfit('a list of names with no http:// or port, such as ["table.home"]')
    return names


def hotspot_name(value: object) -> str:
    if len(text(value).encode()) > 32:
        raise Unfit("at most 32 letters long, or fewer with accents")
    return text(value)


def hotspot_password(value: object) -> str:
    if not re.fullmatch(r"([ -~]{8,63})?", text(value)):
        raise Unfit("8 to 63 characters, with no accents")
    return text(value)


def pins_key(pad: int) -> str:
    return f"pad{pad}_pins" if pad else "host_pins"


SWITCH = dict.fromkeys(["true", "yes", "on"], True) | dict.fromkeys(["false", "no", "off"], False)

SECTIONS: Mapping[str, Mapping[str, Reader]] = {
    "narrator": {
        "voice": voice,
        "rate": decimal(0.5, 2),
        "language": one_of({tag: tag for tag in LANGUAGES}),
        "volume": whole(0, 100),
        "pace": one_of({pace.value: pace for pace in Pace}),
        "night_seconds": whole(2, 30),
        "discussion_minutes": whole(0, 30),
        "window_seconds": whole(5, 120),
        "awake": one_of(SWITCH, "true or false"),
        "nudges": one_of(SWITCH, "true or false"),
    },
    "pads": {
        "wired": pad_list,
        **{pins_key(pad): pin_pair for pad in PADS},
        **{f"pad{pad}_name": pad_name for pad in PADS[1:]},
    },
    "display": {
        "kind": one_of({kind: kind for kind in KINDS}),
        "rotate": one_of({str(turn): turn for turn in (0, 90, 180, 270)}),
        "dim_minutes": decimal(0, 1440),
        "i2c_port": whole(0, 99),
        "i2c_address": whole(0x3C, 0x3D, "0x3C or 0x3D"),
        "spi_port": whole(0, 1),
        "spi_device": whole(0, 1),
        "dc_pin": pin,
        "reset_pin": pin,
        "backlight_pin": pin_or_none,
        "width": whole(128, 320),
        "height": whole(128, 320),
        "device": tidy,
    },
    "sound": {
        "card": tidy,
        **dict.fromkeys(["music", "pulse", "stings"], one_of(SWITCH, "true or false")),
    },
    "network": {
        "host": host,
        "port": whole(0, 65535),
        "names": host_names,
        "advertise": advertised,
        "hotspot_name": hotspot_name,
        "hotspot_password": hotspot_password,
    },
}
"""No key is in two sections."""
