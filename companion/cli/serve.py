"""`companion serve`."""

import io
from contextlib import suppress
from typing import Any

import click

from companion.appliance.systemd import keep_watchdog, notify_ready
from companion.cli.announcement import announce_ready
from companion.cli.application import (
    Application,
    running_application,
    start,
    stop_on_signals,
)
from companion.cli.browser import open_browser
from companion.cli.options import (
    advertise_option,
    audio_option,
    config_option,
    data_dir_option,
    host_option,
    language_option,
    name_option,
    pace_option,
    port_option,
)
from companion.cli.run_config import RunConfig
from companion.messages import msg
from companion.qr import qr_code


@click.command()
@host_option
@port_option
@name_option
@advertise_option
@data_dir_option
@config_option
@click.option("--code", help="A five-letter join code of your own.")
@pace_option
@language_option
@audio_option
@click.option("--bench", is_flag=True, help="Put on-screen pads and a display at /bench.")
def serve(**flags: Any) -> None:
    """Run a table until stopped."""
    stop = stop_on_signals()
    with running_application(RunConfig(**flags)) as application:
        table = application.table
        offline = application.config.host == "0.0.0.0" and table.snapshot.machine.offline
        no_network = [msg("I cannot find a network yet.")] if offline else []
        announce_ready(table, [*application.missing.values(), *no_network])
        notify_ready()
        start("watchdog", lambda: keep_watchdog(table, is_working=application.is_working))
        greet(application)
        open_browser(application.own_page)
        while not stop.wait(1):  # On Windows, Ctrl+C cannot end a wait with no timeout.
            pass


def greet(application: Application) -> None:
    now = application.table.snapshot
    address, code = now.machine.address, now.evening.code
    picture = io.StringIO()
    qr_code(now.join_link).terminal(picture, compact=True, border=2)
    with suppress(UnicodeEncodeError):
        click.echo(picture.getvalue())
    facts = {"Join at": address, "Code": code, "Table page": f"{address}/table?code={code}"}
    if now.machine.other_addresses:
        facts["Also at"] = ", ".join(now.machine.other_addresses)
    if application.config.bench:
        facts["Bench page"] = f"{address}/bench?code={code}"
    for label, fact in (facts | application.found).items():
        click.echo(f"{label + ':':12}{fact}")
    click.echo("Press Ctrl+C to stop.")
