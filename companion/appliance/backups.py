"""Backups for the machine's page. A restore is checked at once, and made at the next start."""

import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from companion.messages import Message, msg, sentences
from companion.script import Refused, WrongMoment
from companion.table import Table
from companion.table.faults import log_fault
from companion.table.machine.installation import LARGEST_BACKUP, TOO_LARGE, Outcome
from companion.table.storage import backups, copying
from companion.table.storage.database import FILE_NAME

NOT_RESTORED = msg("The backup could not be restored, so the table is as it was.")


class InstalledBackups:
    def __init__(self, folder: Path, restart: Callable[[], None]) -> None:
        self._folder = folder
        self._restart = restart
        self._received, self._checked = folder / "restore.part", folder / "restore.ready"
        self._outcome = Outcome(NOT_RESTORED, False)
        self._untold = False
        self._lock = threading.Lock()

    def make(self) -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            if copying.size(self._folder / FILE_NAME) > LARGEST_BACKUP:
                raise Refused(TOO_LARGE)
            backups.back_up(self._folder, copy := Path(scratch, "backup"), pairing(), False)
            return copy.read_bytes()

    def receive(self, at: int, piece: bytes) -> None:
        with self._lock:
            if at and at != copying.size(self._received):
                raise WrongMoment(msg("The file did not arrive whole. Try again."))
            try:
                with self._received.open("ab" if at else "wb") as file:
                    file.write(piece)
            except OSError as error:
                raise self._failed(error) from None

    def restore(self) -> None:
        with self._lock:
            try:
                with tempfile.TemporaryDirectory() as scratch, self._received.open("rb") as source:
                    backups.unpack(source, None, Path(scratch, FILE_NAME))
                self._received.replace(self._checked)
            except OSError as error:
                raise self._failed(error) from None
            finally:
                self._received.unlink(missing_ok=True)
        self._restart()

    def outcome(self) -> Outcome | None:
        self._untold = False
        return None if self._checked.exists() else self._outcome

    def is_untold(self) -> bool:
        return self._untold or self._checked.exists()

    def open_table(self, opener: Callable[[], Table]) -> Table:
        """On the backup that is waiting, if there is one and the table can open it."""
        if not self._checked.exists():
            self._received.unlink(missing_ok=True)
            return opener()
        # It is tried once, whatever happens.
        self._checked.replace(self._received)
        self._untold = True
        kept: list[Path] = []
        try:
            lost, kept = self._put_in_place(self._received)
            table = opener()
        except Exception as error:
            log_fault("Restoring a backup", error)
            if kept:
                self._put_back(kept)
            return opener()
        finally:
            self._received.unlink(missing_ok=True)
        done = msg("The backup is restored. What it replaced is kept on the machine.")
        self._outcome = Outcome(sentences(done, lost), True)
        return table

    def _put_in_place(self, backup: Path) -> tuple[Message | None, list[Path]]:
        with backup.open("rb") as source:
            log = copying.beside(backup, "-wal")
            losses, kept = backups.restore(source, log, self._folder, pairing(), overwrite=True)
        return losses.report() if losses else None, kept

    def _put_back(self, kept: list[Path]) -> None:
        journal, *files = kept
        self._put_in_place(journal)
        for file in files:
            file.replace(file.with_name(file.name.partition(".")[2]))

    def _failed(self, error: OSError) -> Refused:
        log_fault("Receiving a backup", error)
        self._received.unlink(missing_ok=True)
        return Refused(NOT_RESTORED)


def pairing() -> tuple[str, ...]:
    """The only files that a backup may put beside the journal."""
    from hardware.pads.usb.pairs import COPIES  # A machine with no pads never loads their code.

    return COPIES
