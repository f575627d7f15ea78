"""`companion doctor`: what works, what does not, and how to mend it."""

from collections.abc import Iterator
from pathlib import Path

import click

from companion.appliance.doctor import devices, service
from companion.cli.options import config_option, data_dir_option, host_option, port_option
from companion.settings import Settings
from companion.table.machine.findings import Finding, State, broken


@click.command()
@click.option("--buttons", is_flag=True, help="Test the wiring: press each button when asked.")
@data_dir_option
@config_option
@host_option
@port_option
def doctor(buttons: bool, data_dir: Path, settings: Settings, host: str, port: int) -> int:
    """Check pins, display, speaker, voice, storage and network."""
    serving = service.holds_port(host, port)
    running = serving or service.holds_folder(data_dir)

    def examine() -> Iterator[tuple[str, Finding]]:
        if buttons:
            yield from (("Buttons", finding) for finding in wiring_test(settings, running))
            return
        yield "Pins", devices.check_pins(settings, running)
        yield "Display", devices.check_display(settings, running)
        yield "Speaker", devices.check_speaker(settings, running)
        yield "Voice", devices.check_voice(settings, data_dir, running)
        yield "Storage", service.check_storage(data_dir, running)
        yield "Network", service.check_network(settings, host, port, serving)

    faults = 0
    for subject, finding in examine():
        click.echo(f"{subject:9}{finding.state:8}{finding.text}")
        if finding.remedy:
            click.echo(f"{'':17}{finding.remedy!s}")
        faults += finding.state is State.BROKEN
    click.echo(f"To mend: {faults}." if faults else "Nothing is broken.")
    return 1 if faults else 0


def wiring_test(settings: Settings, running: bool) -> Iterator[Finding]:
    from companion.appliance.doctor.buttons import try_buttons
    from hardware.pads import find_pin_factory

    if running:
        yield broken("The running companion holds the pins.", devices.STOP_FIRST)
    elif not settings.wiring:
        yield broken("No pads are wired.", "List them under [pads], as wired.")
    elif factory := find_pin_factory():
        yield from try_buttons(factory, settings.wiring, click.echo)
    else:
        yield devices.NO_PINS
