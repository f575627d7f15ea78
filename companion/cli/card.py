"""`companion card`."""

from pathlib import Path

import click

from companion.appliance.card import partition
from companion.appliance.card.sheet import SHEET
from companion.appliance.card.writing import NOTE, is_in_use, write_card
from companion.languages import LANGUAGES, language
from companion.script import Refused


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--language",
    "tag",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="Of the install's progress and, on a new card, of the sheet and the table.",
)
def card(folder: Path | None, tag: str | None) -> None:
    """Ready a Raspberry Pi's card to install or update the companion.

    FOLDER is the card's boot partition. Without it, the card that is plugged in is found.
    """
    chosen = folder or found()
    check(chosen)
    try:
        is_update = is_in_use(chosen)
        if not folder:
            show_last_note(chosen)
            verb = "Update the companion" if is_update else "Install the companion"
            click.confirm(f"{verb} on the card at {chosen}?", default=True, abort=True)
        write_card(chosen, language(tag) if tag else None)
    except OSError as error:
        raise Refused(
            f"Cannot write to {chosen}: {error.strerror}."
            " Check that the card has room and that its adapter is not locked, then try again."
        ) from None
    click.echo(next_steps(chosen, is_update))
    if not folder and not is_update:
        click.launch(str(chosen / SHEET))


def found() -> Path:
    cards = partition.find()
    if not cards:
        raise Refused(
            "No Raspberry Pi card was found. The Imager ejects it, so take it out and plug it in"
            " again. If it is open in your file manager, name its folder: companion card FOLDER"
        )
    if len(cards) > 1:
        raise Refused(
            f"There are several cards: {', '.join(map(str, cards))}."
            " Unplug the others, or name one: companion card FOLDER"
        )
    return cards[0]


def check(folder: Path) -> None:
    if marked := partition.with_byte_order_mark(folder):
        raise Refused(
            f"{marked} was saved with a byte order mark, which a Pi cannot read, so nothing was"
            " written. Save it as plain UTF-8."
        )
    if not partition.is_boot_partition(folder):
        raise Refused(
            f"{folder} is not a Raspberry Pi's boot partition, so nothing was written."
            " That is the drive named bootfs, which holds config.txt and cmdline.txt."
        )
    if partition.is_32_bit(folder):
        raise Refused(
            "This card has the 32-bit system, so nothing was written."
            " In the Imager, choose Raspberry Pi OS Lite (64-bit)."
        )


def show_last_note(folder: Path) -> None:
    """Someone whose install has failed is likely to try this command again."""
    if lines := partition.lines_of(folder / NOTE):
        click.echo("\n  ".join(["The note on the card says:", *lines]).encode(errors="replace"))


def next_steps(folder: Path, is_update: bool) -> str:
    if is_update:
        steps = [
            "Eject the card, put it back in the Pi, and plug the Pi in where it has the internet.",
            "Games and settings are kept. The old release runs until the new one is ready.",
            f"The Pi leaves the owner's code and the hotspot's password on the card, in {SHEET}.",
        ]
    else:
        where = "within reach of your Wi-Fi"
        if not partition.has_wifi(folder):
            where = "with a network cable, since the Imager was given no Wi-Fi"
        steps = [
            f"Print {folder / SHEET}: it has the owner's code and the hotspot's password.",
            f"Eject the card, put it in the Pi, and plug the Pi in {where}.",
            "It installs by itself, and says when it is ready. That may take half an hour.",
        ]
    trouble = f"If anything goes wrong, {NOTE} on the card says what."
    return "\n".join(["The card is ready.", *steps, trouble])
