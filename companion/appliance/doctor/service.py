"""Checks of the data folder and the network, which a running companion may be using."""

import http.client
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from companion.appliance.network import listen, whereabouts
from companion.messages import msg
from companion.script import Refused
from companion.settings import Settings
from companion.table.machine.findings import Finding, broken, note, working
from companion.table.machine.state import is_offline
from companion.table.storage.copying import size
from companion.table.storage.database import FILE_NAME, copy_checked
from companion.table.storage.recovery import Damaged, Newer

LEAST_SPACE = 50_000_000
LOCKS = Path("/proc/locks")


def holds_folder(folder: Path) -> bool:
    """Read from the kernel's list: trying the lock could turn away a companion that is starting."""
    try:
        lock = (folder / "lock").stat()
        return f":{lock.st_ino} " in LOCKS.read_text()
    except OSError:
        return False


def holds_port(host: str, port: int) -> bool:
    """Whether it is a companion that has this port of this machine."""
    try:
        listen(host, port).close()
    except Refused as refusal:
        if "in use" in str(refusal):
            return is_healthy({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
    return False


def is_healthy(host: str, port: int) -> bool:
    try:
        with closing(http.client.HTTPConnection(host, port, timeout=2)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False


def check_storage(folder: Path, running: bool) -> Finding:
    elsewhere = msg("Give this user the folder, or choose another with {flag}.", flag="--data-dir")
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        journal = folder / FILE_NAME
        needed = [nearest, *([journal] if journal.exists() else [])]
        if not nearest.is_dir() or not all(os.access(path, os.W_OK) for path in needed):
            return broken(msg("Cannot write to {folder}.", folder=str(folder)), elsewhere)
        free = shutil.disk_usage(nearest).free
        if free < LEAST_SPACE:
            remedy = msg(
                "Make room. {folder} can be deleted: it is made again.",
                folder=str(folder / "clips"),
            )
            return broken(msg("Only {size} MB is free.", size=free // 10**6), remedy)
        if not running and size(journal) and (fault := journal_fault(journal)):
            return fault
    except OSError as error:
        return broken(
            msg("Cannot use {folder}: {reason}.", folder=str(folder), reason=str(error.strerror)),
            elsewhere,
        )
    return working(msg("{folder}, with {size} MB free.", folder=str(folder), size=free // 10**6))


def journal_fault(journal: Path) -> Finding | None:
    """Looks at a copy, since even a reader leaves SQLite's side files behind."""
    with tempfile.TemporaryDirectory() as scratch:
        for file in (journal, journal.with_name(f"{journal.name}-wal")):
            if file.exists():
                shutil.copy(file, scratch)
        try:
            copy_checked(Path(scratch, journal.name), Path(scratch, "checked"))
        except Newer:
            return broken("The games were saved by a newer release.", "Upgrade.")
        except (Damaged, sqlite3.Error):
            remedy = "Start the companion. It repairs the journal, and says what was lost."
            return broken("The journal is damaged.", remedy)
    return None


def check_network(settings: Settings, host: str, port: int, serving: bool) -> Finding:
    if not serving:
        try:
            listen(host, port).close()
        except Refused as refusal:
            return broken(str(refusal), "Or change host and port under [network].")
    address, hotspot, _ = whereabouts(host, port, settings.hotspot, settings["advertise"])
    held = f" The running companion holds port {port}." if serving else ""
    if bool(settings["hotspot_name"]) != bool(settings["hotspot_password"]):
        return broken("The hotspot is half set.", "Write both hotspot_name and hotspot_password.")
    if not is_offline(address):
        through = f", on the hotspot {hotspot.name}" if hotspot else ""
        text = f"Phones join at {address}{through}.{held}"
        return note(text, hotspot.limit) if hotspot and hotspot.limit else working(text)
    if settings.hotspot:
        remedy = "Set the Wi-Fi country, install iw, and see that nmcli connection lists it."
        return broken(f"The hotspot {settings.hotspot.name} is not up.{held}", remedy)
    remedy = 'For phones, join a Wi-Fi and leave host as "0.0.0.0". Pads need no network.'
    return note(f"Only this machine can reach {address}.{held}", remedy)
