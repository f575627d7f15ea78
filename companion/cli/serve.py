"""`companion serve`."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from companion.appliance.systemd import keep_watchdog, notify_ready
from companion.cli import options
from companion.cli.application import Application, running_application, start, stop_on_signals
from companion.cli.options import RunConfig
from companion.messages import Message, msg, sentences
from companion.qr import qr_code
from companion.table import Table
from companion.table.cues import Aside, Notice
from companion.table.machine.controls import invitation_aloud
from companion.table.machine.state import Audio
from companion.table.seating.evenings import question_aloud
from companion.table.snapshot import Snapshot


@click.command()
@options.host_option
@options.port_option
@options.name_option
@options.advertise_option
@options.data_dir_option
@options.config_option
@click.option("--code", help="A five-letter join code of your own.")
@options.pace_option
@options.language_option
@options.audio_option
@click.option("--bench", is_flag=True, help="Put on-screen pads and a display at /bench.")
def serve(**flags: Any) -> None:
    """Run a table until stopped."""
    stop = stop_on_signals()
    with running_application(RunConfig(**flags)) as application:
        table = application.table
        offline = application.config.host == "0.0.0.0" and table.snapshot.machine.offline
        no_network = [msg("I cannot find a network yet.")] if offline else []
        # With no display, an installed machine has no other way to say where it is.
        installed = table.machine.fitted.shut_down is not None
        invite = installed and application.found["Display"] == "none"
        invitation = [] if offline or not invite else invitation_for(table.snapshot)
        announce_ready(table, [*application.missing.values(), *no_network, *invitation])
        if invite and offline:
            start("invitation", lambda: invite_once_online(table))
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


def open_browser(url: str) -> None:
    """Only on a desktop: elsewhere `webbrowser` would start a text browser in the terminal."""
    if sys.platform == "linux":
        desktop = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    else:
        desktop = sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
    if desktop:
        import webbrowser

        start("browser", lambda: webbrowser.open(url))


def announce_ready(table: Table, news: Sequence[Message]) -> None:
    """`news` has a sentence for each thing that should be here and is not, and any invitation."""
    with table.atomically() as now:
        if may_speak(now):
            ready = sentences(msg("The companion is ready."), *news, question_aloud(now))
            table.presenter.say(Aside(ready))


def invite_once_online(table: Table) -> None:
    """This wants a thread of its own."""
    now = table.snapshot
    while now.machine.offline and not table.closed:
        now = table.wait(now)
    if table.closed:
        return
    with table.atomically() as now:
        if may_speak(now) and (invitation := invitation_for(now)):
            table.presenter.say(Notice(sentences(*invitation), lasting=False))


def invitation_for(now: Snapshot) -> list[Message]:
    return [] if now.evening.players else [invitation_aloud(now)]


def may_speak(now: Snapshot) -> bool:
    return now.machine.audio is Audio.SPEAKER and not now.machine.muted and not now.pause
