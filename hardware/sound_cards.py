"""Which outputs there are, and in what order to try them."""

import re

from miniaudio import Backend, ffi, lib
from msgspec import Struct

STAND_INS = ("Dummy Output", "Discard all samples")
"""What PulseAudio, PipeWire and ALSA offer when there is no card."""
PREFERRED = (
    r"usb",
    r"^(?!.*hdmi).*(i2s|hifi|snd_rpi|dac\b)",
    r"headphones|analog",
    r"^(?!.*hdmi|loopback|dummy).*, ",
    r"hdmi",
)
"""By name: USB, an I2S board, the jack, any other card (which ALSA calls "card, device"), HDMI."""


class Card(Struct, frozen=True):
    name: str
    id: object
    """None for the system's default, which a sound server may move."""


def alsa_number(card: Card) -> int | None:
    """miniaudio knows ALSA's card 1 as ":1,0". A default or a plug-in has no number."""
    address = bytes(ffi.buffer(card.id)) if isinstance(card.id, ffi.CData) else b""
    return int(found[1]) if (found := re.match(rb"(?:hw)?:(\d+)", address)) else None


def find(backend: Backend, wanted: str | None) -> list[Card]:
    context = ffi.new("ma_context*")
    if lib.ma_context_init([backend.value], 1, ffi.NULL, context) != lib.MA_SUCCESS:
        return []
    try:
        return in_order(outputs_of(context), backend, wanted)
    finally:
        lib.ma_context_uninit(context)


def outputs_of(context: object) -> list[tuple[Card, bool]]:
    """Each, and whether it is the default."""
    # miniaudio's own list does not say which is the default, and fails if any card is busy.
    found, count = ffi.new("ma_device_info**"), ffi.new("ma_uint32*")
    lib.ma_context_get_devices(context, found, count, ffi.NULL, ffi.NULL)
    outputs = []
    for output in (found[0][at] for at in range(count[0])):
        name = " ".join(ffi.string(output.name).decode(errors="replace").split())
        outputs.append((Card(name, ffi.new("ma_device_id*", output.id)), bool(output.isDefault)))
    return outputs


def in_order(outputs: list[tuple[Card, bool]], backend: Backend, wanted: str | None) -> list[Card]:
    """A desktop's default is its owner's choice, and comes first. ALSA's is only card 0."""
    real = [(card, default) for card, default in outputs if not card.name.startswith(STAND_INS)]
    cards = sorted((card for card, _ in real), key=preference)
    if wanted:
        return [card for card in cards if wanted.casefold() in card.name.casefold()]
    default = [Card(card.name, None) for card, is_default in real if is_default]
    if backend is not Backend.ALSA:
        return default + cards
    return [card for card in cards if preference(card) < len(PREFERRED)] + default


def preference(card: Card) -> int:
    matches = (at for at, kind in enumerate(PREFERRED) if re.search(kind, card.name, re.IGNORECASE))
    return next(matches, len(PREFERRED))
