"""Settings that are fine one by one, but not together."""

from collections.abc import Mapping
from typing import Any

from companion.messages import Message, msg
from companion.settings.lines import Mistake
from companion.settings.values import PADS, PINS, pins_key
from companion.table.seating.names import name_key

OLEDS = ("auto", "ssd1306", "sh1106")
I2C_PINS = (2, 3)
SPI_PINS = {0: (7, 8, 9, 10, 11), 1: (17, 18, 19, 20, 21)}
"""With both chip selects, which the kernel holds whichever is used."""
DISPLAY_PINS = ("dc_pin", "reset_pin", "backlight_pin")


def pads_under_display(values: Mapping[str, Any], lines: Mapping[str, int]) -> list[int]:
    """Those that nobody asked for, on their usual pins, where an SPI display has one of those."""
    if "wired" in lines:
        return []
    usual = (pad for pad in values["wired"] if pins_key(pad) not in lines)
    return [pad for pad in usual if spi_display_pins(values) & set(values[pins_key(pad)])]


def spi_display_pins(values: Mapping[str, Any]) -> set[int]:
    bus, bus_pins = bus_of(values)
    return {*bus_pins, *filter(None, map(values.get, DISPLAY_PINS))} if bus == "SPI" else set()


def check_clashes(values: Mapping[str, Any], lines: Mapping[str, int]) -> None:
    """`lines` has the place of each key that the file gave."""
    if values["kind"] in OLEDS and values["rotate"] % 180:
        raise Mistake(
            lines["rotate"],
            "an OLED cannot stand on end: write rotate = 0 or 180.",
            msg("An OLED cannot stand on end. Turn it by 0 or 180 degrees."),
        )
    check_names(values, lines)
    check_pins(values, lines)


def check_names(values: Mapping[str, Any], lines: Mapping[str, int]) -> None:
    seen: dict[str, str] = {}
    for key in lines:
        is_name = key.startswith("pad") and key.endswith("_name") and values[key]
        if is_name and (first := seen.setdefault(name_key(values[key]), key)) != key:
            raise Mistake(
                lines[key],
                f"{key} is the same as {first}: write another name.",
                msg("Two pads cannot both be called {name}.", name=values[key]),
            )


def check_pins(values: Mapping[str, Any], lines: Mapping[str, int]) -> None:
    bus, bus_pins = bus_of(values)
    display = [(key, values[key]) for key in DISPLAY_PINS if bus == "SPI" and values[key]]
    kept = [pad for pad in values["wired"] if pad not in pads_under_display(values, lines)]
    pads = [(pins_key(pad), pin) for pad in kept for pin in values[pins_key(pad)]]
    uses = [(bus, pin) for pin in bus_pins] + display + pads
    # In the file's order, after the defaults, so that the later line takes the blame.
    uses.sort(key=lambda use: lines.get(use[0], 0))
    owners: dict[int, str] = {}
    for key, pin in uses:
        if pin not in owners:
            owners[pin] = key
            continue
        owner = f"the display's {bus} bus" if owners[pin] == bus else owners[pin]
        clash = f"{key} has GPIO {pin}" + (" twice" if owner == key else f", and so has {owner}")
        message = pin_clash(pin, owners[pin], key)
        if key in lines:
            raise Mistake(lines[key], f"{clash}: {free_pins({pin for _, pin in uses})}.", message)
        if key in DISPLAY_PINS:
            raise Mistake(lines["kind"], f"{clash}: write another {key}.", message)
        taken = {*bus_pins, *(pin for _, pin in display)}
        fitting = [pad for pad in values["wired"] if taken.isdisjoint(values[pins_key(pad)])]
        wired = ", ".join(str(pad or '"host"') for pad in fitting)
        advice = f"under [pads], write wired = [{wired}], or give the other pads other pins"
        raise Mistake(lines["kind"], f"{clash}: {advice}.", message)


def pin_clash(pin: int, *keys: str) -> Message:
    pads = [pad for pad in PADS if pins_key(pad) in keys]
    first, *others = [
        msg("pad {number}", number=pad) if pad else msg("the host pad") for pad in pads
    ] or [msg("the display")]
    if not pads or keys[0] == keys[1]:
        return msg("GPIO {pin} is given twice to {part}. Choose another pin.", pin=pin, part=first)
    return msg(
        "GPIO {pin} is given to both {part} and {other}. Choose another pin, or untick a pad.",
        pin=pin,
        part=first,
        other=others[0] if others else msg("the display"),
    )


def bus_of(values: Mapping[str, Any]) -> tuple[str, tuple[int, ...]]:
    if values["kind"] == "st7789":
        return "SPI", SPI_PINS[values["spi_port"]]
    if values["kind"] in OLEDS and values["i2c_port"] == 1:
        return "I2C", I2C_PINS
    return "", ()


def free_pins(taken: set[int]) -> str:
    free = ", ".join(str(pin) for pin in PINS if pin not in taken)
    advice = "list only the pads that you have under wired"
    return f"write a free pin ({free}), or {advice}" if free else advice
